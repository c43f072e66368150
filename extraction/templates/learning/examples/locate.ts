import { maxBy } from "es-toolkit";
import type { Line, Word } from "../../../layout/model.ts";
import { remembered } from "../../../remembered.ts";
import { findDates } from "../../../values/dates/dates.ts";
import { houseForm } from "../../../values/house-form.ts";
import { findLicences } from "../../../values/licence-notices.ts";
import { COUNT_FIELDS, NAME_FIELDS } from "../../../values/model.ts";
import { parseName } from "../../../values/names/names.ts";
import { digitsOf, firstWord, fold, foldedSimilarity, foldWords, joinTexts, lastWord } from "../../../values/text.ts";
import { joinLines } from "../../../words/english.ts";
import { isUnder } from "../../running/sequence.ts";
import { countIn } from "../proposals/counts.ts";

/** The first and last of the lines on which a field's values stand. */
export interface LineRange {
  begin: number;
  end: number;
}

/** How like its value a stretch of lines must be. OCR garbles some of it, and a label may stand before it. */
const FOUND = 0.8;
/** A byline's names are never further apart than this many lines. */
const BYLINE_REACH = 12;

/** So many letters tell where a passage starts. */
const OPENING = 16;
/** A label and its code have no more words than this. */
const LONGEST_LEAD = 5;

const folded = remembered((line: Line): string => fold(line.text));

/** Where a line's first few words start in its folded text. */
const wordStarts = remembered(({ text }: Line): number[] =>
  text.split(" ", LONGEST_LEAD + 1).map((_, at, words) => fold(words.slice(0, at).join("")).length),
);

/** Every place among some lines where a field has the values that a person gave. A passage may keep to its column. */
export function placesOf(field: string, values: string[], lines: Line[], inColumn = false): LineRange[] {
  const [first = ""] = values;
  const where = (holds: (line: Line) => boolean): LineRange[] =>
    lines.flatMap((line, at) => (holds(line) ? { begin: at, end: at } : []));
  if (field === "date") {
    const date = houseForm(field, first) ?? first;
    return where((line) => findDates(line.text).some(({ text }) => text.startsWith(date)));
  }
  if (field === "identifier" && digitsOf(first)) {
    const number = new RegExp(String.raw`(?<!\d)${[...digitsOf(first)].join(String.raw`\D{0,8}`)}(?!\d)`);
    return where((line) => number.test(line.text));
  }
  if (COUNT_FIELDS.has(field)) return where((line) => countIn(line.text, houseForm(field, first) ?? first).length > 0);
  if (field === "licence") return noticesOf(houseForm(field, first), lines);
  return NAME_FIELDS.has(field) ? bylinesOf(values, lines) : passagesOf(fold(values.join(" ")), lines, inColumn);
}

/** A licence is stored as a code, and printed as a name or an address that may run on into the next line. */
function noticesOf(code: string | undefined, lines: Line[]): LineRange[] {
  const states = (begin: number, end: number): boolean =>
    findLicences(joinLines(lines.slice(begin, end + 1).map(({ text }) => text)))[0]?.text === code;
  return [...lines.keys()].flatMap((begin) => {
    if (!code || states(begin + 1, begin + 1)) return [];
    const end = [begin, begin + 1].find((at) => at < lines.length && states(begin, at));
    return end === undefined ? [] : { begin, end };
  });
}

/** Which word of a place's first line is the value's own first. A label or a code may stand before it. */
export function firstWordOf(field: string, values: string[], { words }: Line): number {
  return Math.max(0, findFirstWord(field, values, words));
}

function findFirstWord(field: string, values: string[], words: Word[]): number {
  const [first = ""] = values;
  const texts = words.map(({ text }) => fold(text));
  const from = (at: number): string => texts.slice(at).join("");
  if (field === "date") {
    const date = houseForm(field, first) ?? first;
    const startsAt = (at: number): boolean =>
      findDates(joinTexts(words.slice(at))).some((one) => one.start === 0 && one.text.startsWith(date));
    return words.findIndex((_, at) => startsAt(at));
  }
  if (field === "identifier") {
    const figures = texts.findIndex((text, at) => /\d/.test(text) && digitsOf(from(at)).startsWith(digitsOf(first)));
    const isOwn = ({ text }: Word): boolean =>
      fold(text) !== "" && fold(first).includes(fold(text)) && !text.endsWith(":");
    return figures < 0 ? -1 : words.slice(0, figures).findLastIndex((word) => !isOwn(word)) + 1;
  }
  if (COUNT_FIELDS.has(field)) {
    const [opening = ""] = foldWords(houseForm(field, first) ?? first).split(" ");
    return words.findIndex(({ text }) => countIn(text, opening).length > 0);
  }
  if (NAME_FIELDS.has(field)) {
    const parts = values.flatMap((name) => foldWords(name).split(" "));
    const isPart = (text: string): boolean =>
      parts.some((part) => part[0] === text || foldedSimilarity(text, part) > 0.7);
    return words.findIndex(({ text }) => isPart(firstWord(foldWords(text))));
  }
  const opening = fold(values.join(" ")).slice(0, OPENING);
  const likeness = texts.map((text, at) =>
    text
      ? foldedSimilarity(from(at).slice(0, OPENING), opening.slice(0, from(at).length)) *
        Math.min(1, from(at).length / 4)
      : 0,
  );
  return likeness.indexOf(Math.max(...likeness));
}

function bylinesOf(names: string[], lines: Line[]): LineRange[] {
  const mentions = names.map((name) => {
    const family = lastWord(foldWords(parseName(name)?.family ?? name));
    const mentioned = (line: Line): boolean =>
      foldWords(line.text)
        .split(" ")
        .some((word) => foldedSimilarity(word, family) > 0.75);
    return lines.flatMap((line, at) => (mentioned(line) ? at : []));
  });
  // A name may have been misread past finding. The others still show where the byline is.
  const found = mentions.filter((places) => places.length > 0);
  if (found.length <= names.length / 2) return [];
  return [...new Set(found.flat())]
    .sort((a, b) => a - b)
    .flatMap((begin) => {
      const nearest = found.map((places) => places.find((at) => at >= begin) ?? Infinity);
      const end = Math.max(...nearest);
      return end - begin <= BYLINE_REACH * found.length ? { begin, end } : [];
    });
}

function passagesOf(wanted: string, lines: Line[], inColumn: boolean): LineRange[] {
  const opening = wanted.slice(0, 10);
  return lines.flatMap((line, begin) => {
    const own = folded(line);
    const opensAt = (at: number): boolean => {
      const start = own.slice(at, at + Math.min(wanted.length, 3 * OPENING));
      return foldedSimilarity(start, wanted.slice(0, start.length)) >= 0.7;
    };
    const likeness = (at: number): number => foldedSimilarity(own.slice(at, at + opening.length), opening);
    const leads = [own.indexOf(opening), ...wordStarts(line)].filter((at) => at >= 0 && opensAt(at));
    const lead = maxBy(leads, likeness);
    if (lead === undefined) return [];
    let text = own.slice(lead);
    let end = begin;
    for (const [steps, next] of lines.slice(begin + 1).entries()) {
      if (inColumn && !isUnder(next, line)) continue;
      if (text.length + folded(next).length / 2 >= wanted.length) break;
      text += folded(next);
      end = begin + 1 + steps;
    }
    return foldedSimilarity(text.slice(0, wanted.length), wanted) >= FOUND ? { begin, end } : [];
  });
}
