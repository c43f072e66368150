import { centreX, centreY, heightOf, widthOf } from "../../layout/geometry.ts";
import { toLine } from "../../layout/lines.ts";
import type { Box, Line, Page } from "../../layout/model.ts";
import { linesOf } from "../../layout/text.ts";
import { remembered } from "../../remembered.ts";
import { findLabels, type CellLabel, rowsOf } from "./labels.ts";
import { type Sequence, sequenceOfLines } from "./sequence.ts";

/*
 * A cell is worked out from the labels, because a scan has no rules that can be trusted.
 *
 *   4. TITLE ............ | 5. FUNDING     a label beside it ends a cell on the right
 *   6. AUTHOR ........... :                so does the column above, if no text crosses into it
 *   7. NOTES ...........................   a label under it, or a cell that spans it, ends it below
 */

/** Labels that start within this many type sizes of each other stand in one column. */
const COLUMN_SLACK = 6;
/** Text may start this many type sizes to the left of its label. */
const OUTDENT = 1.5;

const isRightOf = (other: CellLabel, label: CellLabel): boolean =>
  other.box.left > label.box.left + COLUMN_SLACK * label.size;
const isLevel = (other: CellLabel, label: CellLabel): boolean => Math.abs(other.box.top - label.box.top) <= label.size;
const isLower = (other: CellLabel, label: CellLabel): boolean => other.box.top > label.box.top + label.size;
const edgeOf = (label: CellLabel): number => label.box.left - OUTDENT * label.size;

const crosses = ({ box, size }: Line, x: number): boolean => box.left < x - 3 * size && box.right > x + 2 * size;

function bottomOf(label: CellLabel, labels: CellLabel[], page: Page): number {
  const closes = (other: CellLabel): boolean => {
    if (!isLower(other, label) || isRightOf(other, label)) return false;
    if (!isRightOf(label, other) || other.box.right > label.box.left) return true;
    const beside = labels.filter((next) => isLevel(next, other) && isRightOf(next, other));
    return beside.length > 0 && beside.every((next) => isRightOf(next, label));
  };
  const lowest = Math.max(...label.words.map(({ box }) => box.bottom));
  const spans = (rule: Box): boolean => rule.left <= label.box.left && rule.right >= label.box.right;
  const crossing = linesOf(page).filter((line) => line.box.top > lowest + label.size && crosses(line, edgeOf(label)));
  return Math.min(
    page.height,
    ...labels.filter(closes).map(({ box }) => box.top),
    ...page.rules.filter((rule) => rule.top > lowest + label.size && spans(rule)).map(({ top }) => top),
    ...crossing.map(({ box }) => box.top),
  );
}

function rightOf(label: CellLabel, labels: CellLabel[], page: Page, bottom: number): number {
  const toTheRight = labels.filter((other) => isRightOf(other, label));
  const beside = toTheRight.filter(
    (other) => isLevel(other, label) || (isLower(other, label) && centreY(other.box) < bottom),
  );
  const walls = page.rules.filter(
    (rule) =>
      heightOf(rule) > widthOf(rule) &&
      rule.left > label.box.right &&
      rule.top < centreY(label.box) &&
      rule.bottom > label.box.bottom,
  );
  if (beside.length + walls.length > 0) return Math.min(...beside.map(edgeOf), ...walls.map(({ left }) => left));
  const [above] = toTheRight.filter((other) => isLower(label, other)).sort((a, b) => b.box.top - a.box.top);
  const inside = linesOf(page).filter(({ box }) => centreY(box) > label.box.top && centreY(box) < bottom);
  return above && !inside.some((line) => crosses(line, edgeOf(above))) ? edgeOf(above) : page.width;
}

const labelsOn = remembered((page: Page) =>
  remembered((wordings: string[]): CellLabel[] => findLabels(page, wordings)),
);

/** What is written in the cell whose label has one of these wordings. `all` are the wordings of every label. */
export function cellOf(page: Page, wordings: string[], all: string[]): Sequence | undefined {
  const labels = labelsOn(page)(all);
  const [label] = wordings.flatMap((wanted) => labels.filter(({ wording }) => wording === wanted));
  if (!label) return undefined;
  const bottom = bottomOf(label, labels, page);
  const left = edgeOf(label);
  const right = rightOf(label, labels, page, bottom);
  const printed = new Set(labels.flatMap(({ words }) => words));
  const inside = (box: Box): boolean =>
    centreX(box) > left && centreX(box) < right && centreY(box) > label.box.top && centreY(box) < bottom;
  const lines = rowsOf(page)
    .map((row) => row.flatMap(({ words }) => words).filter((word) => inside(word.box) && !printed.has(word)))
    .filter((words) => words.some(({ text }) => /[\p{L}\p{N}]/u.test(text)))
    .map((words) => toLine(words));
  return sequenceOfLines(page, lines);
}
