import type { Line } from "../layout/model.ts";
import { remembered } from "../remembered.ts";
import { findDates } from "../values/dates.ts";
import { houseForm } from "../values/house-form.ts";
import { NAME_FIELDS } from "../values/model.ts";
import { parseName } from "../values/names.ts";
import { digitsOf, fold, foldedSimilarity, foldWords } from "../values/text.ts";

/** The first and last of the lines on which a field's values stand. */
export interface Place {
  begin: number;
  end: number;
}

/** How like its value a stretch of lines must be. OCR garbles some of it, and a label may stand before it. */
const FOUND = 0.8;
/** A byline's names are never further apart than this many lines. */
const BYLINE_REACH = 12;

const folded = remembered((line: Line): string => fold(line.text));

/** Every place among some lines where a field has the values that a person gave. */
export function placesOf(field: string, values: string[], lines: Line[]): Place[] {
  const [first = ""] = values;
  const where = (holds: (line: Line) => boolean): Place[] =>
    lines.flatMap((line, at) => (holds(line) ? { begin: at, end: at } : []));
  if (field === "date") {
    const date = houseForm(field, first) ?? first;
    return where((line) => findDates(line.text).some(({ text }) => text.startsWith(date)));
  }
  if (field === "identifier" && digitsOf(first)) {
    const number = new RegExp(String.raw`(?<!\d)${[...digitsOf(first)].join(String.raw`\D{0,8}`)}(?!\d)`);
    return where((line) => number.test(line.text));
  }
  return NAME_FIELDS.has(field) ? bylinesOf(values, lines) : passagesOf(fold(values.join(" ")), lines);
}

function bylinesOf(names: string[], lines: Line[]): Place[] {
  const mentions = names.map((name) => {
    const family =
      foldWords(parseName(name)?.family ?? name)
        .split(" ")
        .at(-1) ?? "";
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

function passagesOf(wanted: string, lines: Line[]): Place[] {
  const opening = wanted.slice(0, 10);
  return lines.flatMap((line, begin) => {
    const own = folded(line);
    const lead = Math.max(0, own.indexOf(opening));
    const start = own.slice(lead, lead + wanted.length);
    if (foldedSimilarity(start, wanted.slice(0, start.length)) < 0.7) return [];
    let text = own.slice(lead);
    let end = begin;
    for (const next of lines.slice(begin + 1)) {
      if (text.length + folded(next).length / 2 >= wanted.length) break;
      text += folded(next);
      end++;
    }
    return foldedSimilarity(text.slice(0, wanted.length), wanted) >= FOUND ? { begin, end } : [];
  });
}
