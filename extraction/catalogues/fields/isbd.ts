import { wordSet } from "../../values/text.ts";
import type { EntryBuilder } from "../entry.ts";
import { statedDate } from "./dates.ts";

const ABBREVIATIONS = wordSet(`
  al aufl ausg bros cie co corp dept dr ed éd eds etc govt hrsg inc jr ltd mrs no pp pub rev sr st univ vol vols
`);
const LEADING_ON = /(?:\s+[:;/=+]|[,:;،؛：／])\s*$/;

function endsInAbbreviation(text: string): boolean {
  const [before = "", last = ""] = ` ${text.slice(-40)}`.split(" ").slice(-2);
  const word = last.slice(0, -1).normalize("NFD").replace(/\p{M}/gu, "");
  // "A.", "U.S.", "J.-P.", "...", and the "Vē." of "Ca. Vē.".
  if (/(?:^|[.-])[\p{Lu}\p{Ll}]$|\.$/u.test(word) || ABBREVIATIONS.has(word.toLowerCase())) return true;
  return /^\p{Lu}\p{Ll}$/u.test(word) && /^\p{Lu}\p{Ll}\.$/u.test(before);
}

/** A part of a description without the marks that cataloguers put before the next part, and at the end of the last. */
export function withoutIsbd(given: string): string {
  const text = given
    .trim()
    .replace(LEADING_ON, "")
    .replace(LEADING_ON, "")
    .replace(/(?<!\.)\.\.$/, ".")
    .trimEnd();
  const plain = text.endsWith(".") && !endsInAbbreviation(text) ? text.slice(0, -1).trimEnd() : text;
  // A bracket may open in one subfield and close in another.
  if (plain.includes("[") === plain.includes("]")) return plain;
  return plain.replace(/^\[|\]$/, "");
}

const YEAR = /(?<!\d)[1l2]\d{3}(?!\d)/g;
const FIRST_PRINTED = 1450;

/** The year in "c1984-", "[1961?]", "l983", "1380 [2001]" or "1984 [i.e. 1985]". `coded` is the one that the record codes. */
function yearOfImprint(text: string, coded?: string): string | undefined {
  const yearsIn = (part: string): string[] => (part.match(YEAR) ?? []).map((year) => year.replace("l", "1"));
  const years = [...yearsIn(/\[[^\]]*/.exec(text)?.[0] ?? ""), ...yearsIn(text)];
  if (coded && years.includes(coded)) return coded;
  // Any other is of another calendar.
  return years.find((year) => Number(year) >= FIRST_PRINTED && Number(year) < 2100) ?? coded;
}

/** A date as a cataloguer transcribed it. What it says beyond a date is left over. */
export function addImprintDate(entry: EntryBuilder, given: string | undefined, from: string, coded?: string): void {
  const text = withoutIsbd(given ?? "");
  const [, start, end] = (coded && /^(\d{4})-(\d\d?)$/.exec(text)) || [];
  // To a cataloguer, "1901-02" is two years.
  const isRange = start !== undefined && end !== undefined && end > start.slice(-end.length);
  const stated = isRange ? undefined : statedDate(text);
  if (stated && (stated.text.length > 4 || (stated.text === text && !coded))) return entry.add("date", text, from);
  const year = yearOfImprint(text, coded);
  entry.add("date", year, from);
  if (text !== year) entry.leave(from, text);
}
