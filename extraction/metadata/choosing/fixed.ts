import { sumBy } from "es-toolkit";
import type { Line } from "../../layout/model.ts";
import { memoised } from "../../remembered.ts";
import { fold, foldedSimilarity } from "../../values/text.ts";
import type { Ranked } from "./rank.ts";

/** Two readings of one printed line are at least so similar. */
const SAME_LINE = 0.85;
/** So many letters do not recur by chance. */
const TELLING = 20;
/** What is kept of the chance of a title that is ruled out, since the others do not earn all of it. */
const LEFT_OVER = 0.1;

const folded = memoised(fold);

const isSameLine = (left: string, right: string): boolean =>
  Math.min(left.length, right.length) >= SAME_LINE * Math.max(left.length, right.length) &&
  foldedSimilarity(left, right) >= SAME_LINE;

/** Whether a line is one of those that stand on every cover of its class, be they broken in other places. */
export function isFixed({ text }: Pick<Line, "text">, fixed: string[]): boolean {
  const own = folded(text);
  const all = fixed.map(folded);
  return all.some((one) => isSameLine(own, one)) || (own.length >= TELLING && all.join("").includes(own));
}

/** The reader's titles without those that take in a fixed line. The others share what these had. */
export function withoutFixed(titles: Ranked[], fixed: string[]): Ranked[] {
  const kept = titles.filter(({ candidate }) => !candidate.lines.some((line) => isFixed(line, fixed)));
  if (kept.length === titles.length) return titles;
  if (kept.length === 0) return titles.map((one) => ({ ...one, chance: one.chance * LEFT_OVER }));
  const left = sumBy(kept, ({ chance }) => chance);
  const freed = sumBy(titles, ({ chance }) => chance) - left;
  const all = Math.max(left, 1 - freed) + LEFT_OVER * freed;
  return kept.map((one) => ({ ...one, chance: one.chance / all }));
}
