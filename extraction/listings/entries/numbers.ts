import { zip } from "es-toolkit";
import { shareOf } from "../../lists.ts";
import { lengthOf, shifted, type Span, spanAt, spanOf, within } from "../../spans.ts";
import { findIdentifiers } from "../../values/identifiers/identifiers.ts";
import { digitsOf } from "../../values/text.ts";
import { datesIn } from "../fields/dates.ts";
import { type Page, textOf } from "../page/page.ts";
import { announcing, bare, type Claimant, elect, type IndexEntry, placeIn } from "./entry.ts";

/** `whole` takes in the words that introduce it, such as "Working Paper No.". */
export interface Numbered extends Claimant {
  whole: Span;
}

const SIGN = String.raw`(?:(?:No|Nr|Num|Núm|Number|Nummer|N[°º])\b\.?:? ?|N[°º] ?|[#№] ?)`;
const PREFIX = String.raw`(?:\p{Lu}[\p{Lu}&]*\p{Ll}{0,2}\p{Lu}*[-–/_.]|\p{Lu}{2,}(?:/\p{Lu}+)? |\p{Lu}{1,6}(?=\d))`;
const FIGURES = String.raw`\d[\dA-Za-z]*(?:[-–/_.:][\dA-Z][\dA-Za-z]*)*(?: ?\(?Rev\.? ?\d+\)?)?`;
const OPENS = new RegExp(String.raw`^[[(]?(?<sign>${SIGN})?(?<code>${PREFIX}{0,4}${FIGURES})[\])]?`, "du");
const SIGNED = new RegExp(String.raw`(?<!\p{L})${SIGN}(?<code>${PREFIX}{0,4}${FIGURES})`, "gu");
const ABBREVIATION = String.raw`\p{Lu}\p{Ll}{2,4}\.`;
/** "Tech. Rep. 86-8". A journal's short name has a plain volume after it. */
const ABBREVIATED = new RegExp(
  String.raw`(?<!\p{L})(?:${ABBREVIATION} ){2}(?=\S+[-/]\d)(?<code>${PREFIX}{0,4}${FIGURES})`,
  "gu",
);
/** One word of letters and figures, in any case: "std0042", "HL-TN2011-tides-v2". */
const TOKEN = /^(?=.*\d{2})\p{L}[\p{L}\d./_-]{2,38}[\p{L}\d]$/u;
const FILE_NAME = /\.\p{L}\w{1,3}$/u;
const SIGN_FIRST = new RegExp(`^${SIGN}`, "u");
const CLOSES = new RegExp(String.raw`(?<![\p{L}\d])${PREFIX}{0,4}${FIGURES}$`, "u");
const YEAR = /^(?:1[89]|20)\d\d$/;
/** No line that is as long as an abstract is searched. */
export const LONGEST_CELL = 450;
const LEAST_MERIT = 0.5;

/** The code that a match of `SIGNED` or `ABBREVIATED` ends with, and all of that match. */
function codeIn(match: RegExpExecArray, by: number): { code: Span; whole: Span } {
  const whole = shifted(spanOf(match), by);
  return { whole, code: { start: whole.end - match.groups!.code!.length, end: whole.end } };
}

/** Whether nothing but marks, or the edges of its phrase, stand on both sides of a span. */
export function isSetOff({ page }: IndexEntry, span: Span): boolean {
  const first = spanAt(page.phrases, span.start);
  const last = spanAt(page.phrases, span.end - 1);
  const before = page.text.slice(Math.max(first?.start ?? 0, span.start - 3), span.start);
  const after = page.text.slice(span.end, Math.min(last?.end ?? 0, span.end + 3));
  return /(?:^|[.,;:|([)\]"”–—] ?|- )$/.test(before) && /^(?:$|[.,;:)\]]| [-–—|([])/.test(after);
}

function candidatesIn(entry: IndexEntry, cell: Span): Numbered[] {
  const { page } = entry;
  const text = textOf(page, cell);
  const all: Numbered[] = [];
  const add = (kind: string, merit: number, code: Span, whole: Span): void => {
    const printed = textOf(page, code);
    const isInLink = within(page.links, entry.span).some(
      ({ href }) => digitsOf(printed).length > 1 && digitsOf(href).includes(digitsOf(printed)),
    );
    const said = announcing(entry, code, "number");
    // A title may well open with its number.
    const isInTitle = announcing(entry, code, "title") > 0 && whole.start === cell.start;
    const sum = merit + (isInLink && !YEAR.test(printed) ? 0.3 : 0) + (isInTitle ? 0 : said);
    all.push({ ...code, whole, merit: sum, key: `${kind} ${kind === "code" ? "" : placeIn(entry, whole)}` });
  };
  for (const label of within(entry.announced, cell)) {
    const printed = textOf(page, label);
    if (label.role !== "number" || label.loose || !/^(?=.*\d)[^\n\t]{1,40}$/.test(printed) || printed.includes(": "))
      continue;
    const sign = SIGN_FIRST.exec(printed)?.[0] ?? "";
    add("labelled", 1, bare(page, { start: label.start + sign.length, end: label.end }), label);
  }
  for (const phrase of within(page.phrases, cell).slice(0, 2)) {
    const opening = OPENS.exec(page.text.slice(phrase.start, cell.end));
    const word = textOf(page, phrase);
    const isToken = TOKEN.test(word) && !FILE_NAME.test(word);
    if (isToken && (opening?.[0].length ?? 0) < word.length && phrase.start === cell.start) {
      const span = { start: phrase.start, end: phrase.end };
      add("opening", 0.6, span, span);
      continue;
    }
    const place = opening?.indices?.groups?.code;
    if (!opening || !place) continue;
    const isSigned = Boolean(opening.groups?.sign);
    const code = shifted({ start: place[0], end: place[1] }, phrase.start);
    const whole = { start: phrase.start, end: phrase.start + opening[0].length };
    const printed = textOf(page, code);
    const rest = page.text.slice(whole.end, Math.min(cell.end, whole.end + 5));
    const isDate = datesIn(page.text, cell).some((date) => date.start === code.start && lengthOf(date) > 7);
    if (isDate || /^ ?(?:[kKMG]i?[bB]|p\b|pp|page|%|\p{Ll})/u.test(rest) || /^\d+(?:\.\d+)?[kKMG][bB]?$/.test(printed))
      continue;
    const isCode = isSigned || /^\p{Lu}|\d[-–/]\d/u.test(printed);
    const merit = YEAR.test(printed) && !isSigned ? 0 : isCode ? 0.8 : whole.start === entry.span.start ? 0.6 : 0.3;
    add("opening", phrase.start === cell.start || isSetOff(entry, whole) ? merit : merit - 0.4, code, whole);
  }
  for (const found of findIdentifiers(text).filter(({ kind }) => kind === "series" || kind === "code")) {
    // The name of a series is known by its capitals, which the end of a title has too.
    const lead = /^.*\p{Ll}{4}\. /u.exec(found.printed)?.[0].length ?? 0;
    const whole = shifted({ start: found.start + lead, end: found.end }, cell.start);
    const code = (found.kind === "series" ? CLOSES.exec(found.printed)?.[0] : undefined) ?? found.printed;
    const merit = (found.kind === "series" ? 0.6 : 0.35) + (isSetOff(entry, whole) ? 0.35 : 0);
    add("code", merit, { start: whole.end - code.length, end: whole.end }, whole);
  }
  for (const match of text.matchAll(SIGNED)) {
    const { code, whole } = codeIn(match, cell.start);
    add("signed", /\bvol\b/i.test(text) ? 0 : 0.65, code, whole);
  }
  for (const match of text.matchAll(ABBREVIATED)) {
    const { code, whole } = codeIn(match, cell.start);
    // It outbids the same code without the name of its series, which would leave that name to the title.
    if (datesIn(page.text, whole).every((date) => lengthOf(date) <= 4)) add("code", 0.95, code, whole);
  }
  return all;
}

/** Each entry's number in its series. Numbers that merely count the entries are given apart. */
export function numbersOf(
  page: Page,
  entries: IndexEntry[],
): { numbers: (Numbered | undefined)[]; ordinals: (Span | undefined)[] } {
  const all = entries.map((entry) =>
    entry.cells.filter((cell) => lengthOf(cell) < LONGEST_CELL).flatMap((cell) => candidatesIn(entry, cell)),
  );
  const printed = (one: Span | undefined): string => (one ? textOf(page, one) : "");
  const openers = zip(entries, all).map(([{ span }, own]) => own.find(({ whole }) => whole.start === span.start));
  const counts = (one: Numbered | undefined, at: number): boolean =>
    one !== undefined &&
    one.merit < 0.8 &&
    (printed(one) === "1" || Number(printed(one)) === Number(printed(openers[at - 1])) + 1);
  const areOrdinals = shareOf(openers, counts) > 0.8;
  const rest = all.map((own, at) => own.filter((one) => !areOrdinals || one.start !== openers[at]?.start));
  const numbers = elect(rest, LEAST_MERIT);
  const found = numbers.filter(Boolean).map(printed);
  // What many entries share, or few have, is a word of their subject.
  const isSeries = new Set(found).size > found.length / 2;
  return {
    numbers: numbers.map((one) =>
      isSeries && (found.length > entries.length / 4 || (one?.merit ?? 0) > 0.9) ? one : undefined,
    ),
    ordinals: openers.map((one) => (areOrdinals ? one?.whole : undefined)),
  };
}
