import { lastOf, type NonEmpty } from "../../../common/non-empty.ts";
import { centreY, isSameRow } from "../../layout/geometry.ts";
import { toLine } from "../../layout/lines.ts";
import type { Line, Page } from "../../layout/model.ts";
import { memoised, remembered } from "../../remembered.ts";
import { fold } from "../../values/text.ts";
import { CODE, endsLabel, findRowLabel, type RowLabel } from "./row-label.ts";
import { type Sequence, sequenceOf, sequenceOfLines } from "./sequence.ts";

/*
 * OCR puts a label and its value in one line or in two, as it pleases, so a row is worked out from where its words stand.
 *
 *   Title:    Tides of the Lower      another column, which starts to the right of the value's first line,
 *             Estuary                 is no part of the row
 *   Author:   Ada Quill               the next label ends it, and so does white space
 */

/** In type sizes: what ends a row under its last line, how far a value may be from its label, and when two edges differ. */
const REACH = { down: 1.6, across: 16, edge: 1.5 };
const MOST_LABEL_WORDS = 4;

const hasLetters = ({ text }: { text: string }): boolean => fold(text) !== "";
const isSpeck = ({ text }: Line): boolean => fold(text).length < 2 && !CODE.test(text);

function looksLikeLabel({ words }: Line): boolean {
  const [first] = words.filter(hasLetters);
  return CODE.test(first?.text ?? "") || words.slice(0, MOST_LABEL_WORDS).some(endsLabel);
}

/** The lines under one that reach into the span from `left` to its own right end, from the top. */
function linesUnder(top: Line, left: number, lines: Line[]): Line[] {
  return lines.filter(
    ({ box }) =>
      centreY(box) > centreY(top.box) && !isSameRow(box, top.box) && box.right > left && box.left < top.box.right,
  );
}

const isNear = (upper: Line, lower: Line): boolean => lower.box.top - upper.box.bottom <= REACH.down * lower.size;

/** The rest of the label's line, or else the line beside it, or else the one under it. */
function firstLineAfter({ line, end }: RowLabel, lines: Line[]): Line | undefined {
  const start = line.words.findIndex((word, at) => at >= end && hasLetters(word));
  if (start >= 0) return toLine(line.words.slice(start));
  const beside = lines.find(({ box }) => isSameRow(box, line.box) && box.left > line.box.left);
  const isBeside = beside && beside.box.left - line.box.right <= REACH.across * line.size;
  if (isBeside && !endsLabel(beside.words.at(-1))) return beside;
  const [under] = linesUnder(line, line.box.left, lines);
  return under && isNear(line, under) && !looksLikeLabel(under) ? under : undefined;
}

function linesOfRow(label: RowLabel, page: Page): Line[] {
  const lines = sequenceOf(page, "rows").entries.flatMap(({ line }) => (isSpeck(line) ? [] : line));
  const first = firstLineAfter(label, lines);
  if (!first) return [];
  const edge = REACH.edge * first.size;
  const labelWord = label.line.words[label.first]!;
  // Only a value that runs on from its label, as in a sentence, may go on under that label.
  let mayWrap = first.box.left - label.line.words[label.end - 1]!.box.right < first.size;
  const row: NonEmpty<Line> = [first];
  for (const line of linesUnder(first, labelWord.box.left, lines)) {
    const isOutdented = line.box.left < first.box.left - edge;
    const isUnderLabel = line.box.left < labelWord.box.left + edge;
    const isNextLabel = looksLikeLabel(line) || (labelWord.bold && !first.bold && line.words[0].bold);
    if (!isNear(lastOf(row), line) || (isOutdented && !mayWrap) || ((isOutdented || isUnderLabel) && isNextLabel))
      break;
    if (!isUnderLabel) mayWrap = false;
    row.push(line);
  }
  return row;
}

const rowsOn = remembered((page: Page) =>
  memoised((wordings: string): Sequence | undefined => {
    const label = findRowLabel(page, wordings.split("\n"));
    return label && sequenceOfLines(page, linesOfRow(label, page));
  }),
);

const labelsOn = remembered((page: Page) => memoised((wording: string) => findRowLabel(page, [wording])));

/** What follows the label that has one of these wordings, down to the next label. The `others` end it even without a colon. */
export function rowOf(page: Page, wordings: string[], others: string[] = []): Sequence | undefined {
  const row = rowsOn(page)(wordings.join("\n"));
  const labelled = others.filter((other) => !wordings.includes(other)).map((other) => labelsOn(page)(other)?.line);
  if (!row) return undefined;
  const next = row.entries.findIndex(({ line }, at) => at > 0 && labelled.includes(line));
  return next < 0 ? row : { page, entries: row.entries.slice(0, next) };
}
