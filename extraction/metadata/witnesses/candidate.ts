import { mapNonEmpty, type NonEmpty } from "../../../common/non-empty.ts";
import { boxAround, toRegion } from "../../layout/geometry.ts";
import type { Line, Page, Word } from "../../layout/model.ts";
import { firstFrom, type Span } from "../../spans.ts";
import type { ParsedValue } from "../../values/house-form.ts";
import type { Field, Origin } from "../../values/model.ts";
import type { Qualifiers } from "../../values/qualifiers.ts";
import { fold, joinTexts } from "../../values/text.ts";
import type { Grounds } from "./clues.ts";

/**
 * Who proposes a value. `clues` go by type and wording, and `labeller` by training. `lines` parses the lines that the
 * labeller marked, and `variant` is a line or a name more or less than another witness has.
 */
export type Witness = Reader | "running head" | "properties" | "form" | "near class" | "class";
type Reader = "clues" | "labeller" | "lines" | "variant";

export interface PlacedReading extends ParsedValue {
  /** Its own words, if they can be told from the rest of its lines. */
  words?: readonly Word[];
  /** What a label or a rule says of it. */
  qualifiers?: Qualifiers;
}

/** One possible answer for a field: a title, a date, a whole list of creators. */
export interface Candidate extends Grounds {
  field: Field;
  witness: Witness;
  readings: NonEmpty<PlacedReading>;
  page?: Page;
  lines: readonly Line[];
  /** It is known to be incomplete, whatever a model makes of it. */
  isCut?: boolean;
}

/** A candidate that was read from some lines of a page. */
export function candidateOn(
  page: Page,
  lines: readonly Line[],
  field: Field,
  readings: Readonly<NonEmpty<PlacedReading>>,
  findings: Grounds,
  witness: Witness = "clues",
): Candidate {
  return { field, witness, readings: placedAmong(lines, readings), page, lines, ...findings };
}

/** Readings come in printed order, so each is looked for from where the last one ended. */
export function placedAmong(
  lines: readonly Line[],
  readings: Readonly<NonEmpty<PlacedReading>>,
): NonEmpty<PlacedReading> {
  const spans: (Span & { word: Word })[] = [];
  let letters = "";
  for (const word of lines.flatMap((line) => line.words).filter(({ raised }) => !raised)) {
    spans.push({ word, start: letters.length, end: letters.length + word.text.length });
    letters += word.text;
  }
  let from = 0;
  return mapNonEmpty(readings, ({ text, printed, words: own, qualifiers }) => {
    const wanted = printed.replace(/\s/g, "");
    const start = own || !fold(wanted) ? -1 : letters.indexOf(wanted, from);
    if (start < 0) return { text, printed, words: own, qualifiers };
    from = start + wanted.length;
    const taken = spans.slice(firstFrom(spans, start + 1) - 1, firstFrom(spans, from));
    return { text, printed, words: taken.map(({ word }) => word), qualifiers };
  });
}

export const textOf = ({ readings }: Pick<Candidate, "readings">): string => joinTexts(readings);

export const wordsOf = ({ readings, lines }: Pick<Candidate, "readings" | "lines">): Word[] => [
  ...new Set(readings.flatMap(({ words }) => words ?? lines.flatMap((line) => line.words))),
];

export function originOf({ words }: PlacedReading, { rule, page, lines }: Candidate): Origin {
  return page && lines.length > 0
    ? { rule, page: page.number, box: toRegion(boxAround(words ?? lines), page) }
    : { rule };
}
