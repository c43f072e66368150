import { lastOf } from "../../../common/non-empty.ts";
import type { Doubt } from "../../values/doubts/doubts.ts";
import { type Field, NAME_FIELDS } from "../../values/model.ts";
import { fold, textsOf } from "../../values/text.ts";
import type { Front } from "../front.ts";
import { type Candidate, textOf } from "../witnesses/candidate.ts";
import { likeliestSlip } from "./misreading.ts";
import type { Ranked } from "./rank.ts";

/** A rival is worth naming when it accounts for this share of a value's doubt. */
const WORTH_NAMING = 0.15;
const LONGEST_QUOTE = 80;
const OFTEN_INSIDE = ["abstract", "subject", "rights", "licence"];
/** The fields whose own names would not do in a sentence. */
const IN_WORDS: Partial<Record<Field, string>> = { source: "journal, meeting or book", seriesNumber: "series number" };

/** What a person should check about a value. `rival` is the likeliest other one. */
export function doubtsAbout({ candidate, chance }: Ranked, rival: Ranked | undefined, front: Front): Doubt[] {
  const slip = likeliestSlip(candidate, front);
  const page = candidate.page?.number;
  const doubts = [...candidate.doubts];
  if (rival && rival.chance >= WORTH_NAMING * (1 - chance)) doubts.push(differenceFrom(candidate, rival.candidate));
  if (slip?.otherReading) doubts.push({ code: "two-readings", text: quote(`${slip.text}" or "${slip.otherReading}`) });
  else if (slip) doubts.push({ code: "misread-word", text: quote(slip.text) });
  const belongsOnTitlePage = candidate.witness !== "form" && !OFTEN_INSIDE.includes(candidate.field);
  if (page && page > front.layout.titlePage && belongsOnTitlePage) doubts.push({ code: "later-page", page });
  return doubts.length > 0 ? doubts : [whatToCheck(candidate)];
}

/** Of two lists of names, or a text and a longer one, only the part in dispute is quoted. */
function differenceFrom(candidate: Candidate, rival: Candidate): Doubt {
  if (NAME_FIELDS.has(candidate.field)) {
    const extra = namesOnlyIn(candidate, rival);
    const missing = namesOnlyIn(rival, candidate);
    if (extra && !missing) return { code: "may-be-no-author", text: quote(extra) };
    if (missing && !extra) return { code: "may-be-an-author-too", text: quote(missing) };
    return { code: "rival", text: quote(missing) };
  }
  const own = textOf(candidate);
  const other = textOf(rival);
  const isText = candidate.field === "title" || candidate.field === "abstract";
  const rest = (long: string, short: string): string => quote(long.slice(short.length).replace(/^\W+/, ""));
  if (isText && other.startsWith(own)) return { code: "may-go-on-with", text: rest(other, own) };
  if (isText && own.startsWith(other)) return { code: "may-end-before", text: rest(own, other) };
  return { code: "rival", text: quote(other) };
}

function namesOnlyIn(candidate: Candidate, other: Candidate): string {
  const theirs = new Set(other.readings.map(({ text }) => fold(text)));
  return candidate.readings.flatMap(({ text, printed }) => (theirs.has(fold(text)) ? [] : printed)).join("; ");
}

/** Where no clue speaks against a value, what most often turns out wrong with its field. */
function whatToCheck({ field, lines, readings, evidence }: Candidate): Doubt {
  const first = quote(lines[0]?.text ?? readings[0].printed);
  const last = quote(lines.at(-1)?.text ?? lastOf(readings).printed);
  if (field === "title" || field === "abstract") return { code: "check-the-end", text: last };
  if (field === "creator") return { code: "check-the-names", text: quote(lastOf(readings).printed) };
  const name = IN_WORDS[field] ?? field;
  const isPrinted = lines.length > 0 && !evidence["for: from the layout of the title page"];
  return isPrinted ? { code: "check-the-line", field: name, text: first } : { code: "not-printed", field: name };
}

export const quoteOf = ({ readings }: Candidate): string => quote(textsOf(readings).join("; "));

const quote = (text: string): string => (text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE - 1)}…` : text);
