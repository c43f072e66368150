import { groupBy, pairsOf } from "../lists.ts";
import type { Word } from "./model.ts";

/** Fewer figures in a column are the numbers of a list. */
const FEWEST = 8;
/** In points: how far the edges of one column's figures may differ. */
const COLUMN = 14;
/** Manuscripts number every line, or every fifth. */
const STEPS = [1, 5];

/** The figures that count a manuscript's lines in its left or right margin. */
export function findLineNumbers(words: Word[]): Set<Word> {
  const figures = words.filter(({ text }) => /^\d{1,4}$/.test(text));
  if (figures.length < FEWEST) return new Set();
  const others = words.filter(({ text }) => /\p{L}/u.test(text));
  const inMargin = figures.filter(
    ({ box }) => others.every((word) => word.box.left > box.right) || others.every((word) => word.box.right < box.left),
  );
  const leftmost = Math.min(...inMargin.map(({ box }) => box.right));
  const columns = groupBy(inMargin, ({ box }) => box.right - leftmost < COLUMN);
  return new Set([...columns.values()].filter(countsUp).flat());
}

function countsUp(column: Word[]): boolean {
  const numbers = column.toSorted((a, b) => a.box.top - b.box.top).map(({ text }) => Number(text));
  const steps = pairsOf(numbers).filter(([above, below]) => STEPS.includes(below - above));
  return steps.length >= Math.max(FEWEST - 1, 0.8 * numbers.length);
}
