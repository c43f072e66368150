import { boxAround, toRegion } from "../../layout/geometry.ts";
import type { Line, Page, Word } from "../../layout/model.ts";
import type { ParsedValue } from "../../values/house-form.ts";
import type { Field, Origin } from "../../values/model.ts";
import type { Qualifiers } from "../../values/qualifiers.ts";
import { fold } from "../../values/text.ts";
import type { Findings } from "./clues.ts";

/**
 * Who proposes a value. `clues` go by type and wording, and `labeller` by training. `lines` parses the lines that the
 * labeller marked, and `variant` is a line or a name more or less than another witness has.
 */
export type Witness = Reader | "running head" | "properties" | "form" | "near class" | "class";
type Reader = "clues" | "labeller" | "lines" | "variant";

export interface PlacedReading extends ParsedValue {
  /** Its own words, if they can be told from the rest of its lines. */
  words?: readonly Word[] | undefined;
  /** What a label or a rule says of it. */
  qualifiers?: Qualifiers | undefined;
}

/** One possible answer for a field: a title, a date, a whole list of creators. */
export interface Candidate extends Findings {
  field: Field;
  witness: Witness;
  readings: PlacedReading[];
  page?: Page | undefined;
  lines: readonly Line[];
  /** It is known to be incomplete, whatever a model makes of it. */
  isCut?: boolean;
}

/** A candidate that was read from some lines of a page. */
export function candidateOn(
  page: Page,
  lines: readonly Line[],
  field: Field,
  readings: readonly PlacedReading[],
  findings: Findings,
  witness: Witness = "clues",
): Candidate {
  return { field, witness, readings: placedAmong(lines, readings), page, lines, ...findings };
}

/** Readings come in printed order, so each is looked for from where the last one ended. */
export function placedAmong(lines: readonly Line[], readings: readonly PlacedReading[]): PlacedReading[] {
  const words = lines.flatMap((line) => line.words).filter((word) => !word.raised);
  const parts = words.map((word) => word.text);
  const letters = parts.join("");
  const starts = [0];
  for (const part of parts) starts.push(starts.at(-1)! + part.length);
  let from = 0;
  let first = 0;
  return readings.map(({ text, printed, words: own, qualifiers }) => {
    const wanted = printed.replace(/\s/g, "");
    const start = own || !fold(wanted) ? -1 : letters.indexOf(wanted, from);
    if (start < 0) return { text, printed, words: own, qualifiers };
    from = start + wanted.length;
    while (starts[first + 1]! <= start) first++;
    let last = first;
    while (starts[last + 1]! < from) last++;
    return { text, printed, words: words.slice(first, last + 1), qualifiers };
  });
}

export const textOf = ({ readings }: Pick<Candidate, "readings">): string => readings.map(({ text }) => text).join(" ");

export const wordsOf = ({ readings, lines }: Pick<Candidate, "readings" | "lines">): Word[] => [
  ...new Set(readings.flatMap(({ words }) => words ?? lines.flatMap((line) => line.words))),
];

export function originOf({ words }: PlacedReading, { rule, page, lines }: Candidate): Origin {
  return page && lines.length > 0
    ? { rule, page: page.number, box: toRegion(boxAround(words ?? lines), page) }
    : { rule };
}
