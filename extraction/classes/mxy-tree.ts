import { distance } from "fastest-levenshtein";
import type { Box } from "../layout/model.ts";
import { runsOf } from "../lists.ts";

/** A block or an image, with the letter that stands for it in the tree. */
export interface Leaf {
  box: Box;
  label: string;
}

type Axis = readonly ["top", "bottom"] | readonly ["left", "right"];
const DOWN: Axis = ["top", "bottom"];
const ACROSS: Axis = ["left", "right"];

/** Cuts below this depth only tell paragraphs apart. */
const MAX_DEPTH = 4;
/** Gaps nearly as wide as the widest are cut with it, so that a point more or less does not reshape the tree. */
const LIKE_THE_WIDEST = 0.4;
const MAX_LENGTH = 120;

/**
 * The page's MXY tree, written out: `(…)` holds parts from top to bottom, `[…]` parts from left to right, and `-` or
 * `|` stands where a rule made the cut. Equal neighbours are written once, so three authors look like one.
 *
 *      A Title
 *     ─────────        (C-[j])
 *     text  text
 */
export function mxyTree(leaves: Leaf[], rules: Box[]): string {
  return cut(leaves, rules, 0).slice(0, MAX_LENGTH);
}

function cut(leaves: Leaf[], rules: Box[], depth: number): string {
  if (leaves.length > 1 && depth < MAX_DEPTH) {
    for (const axis of [DOWN, ACROSS]) {
      const parts = split(leaves, rules, axis);
      if (parts.length < 2) continue;
      const [open, rule, close] = axis === DOWN ? "(-)" : "[|]";
      const children = parts.map((part) => (part.ruled ? rule : "") + cut(part.leaves, rules, depth + 1));
      return open + withoutRepeats(children) + close;
    }
  }
  return withoutRepeats(leaves.map((leaf) => leaf.label));
}

function split(leaves: Leaf[], rules: Box[], axis: Axis): { leaves: Leaf[]; ruled: boolean }[] {
  const [start, end] = axis;
  const [from, to] = axis === DOWN ? ACROSS : DOWN;
  const low = Math.min(...leaves.map(({ box }) => box[from]));
  const high = Math.max(...leaves.map(({ box }) => box[to]));
  const crossing = rules.filter((rule) => Math.min(rule[to], high) - Math.max(rule[from], low) > (high - low) / 2);

  const sorted = leaves.toSorted((a, b) => a.box[start] - b.box[start]);
  let reach = Math.min(...leaves.map(({ box }) => box[start]));
  const steps = sorted.map((leaf) => {
    const gap = leaf.box[start] - reach;
    const ruled = gap > 0 && crossing.some((rule) => rule[end] >= reach && rule[start] <= leaf.box[start]);
    reach = Math.max(reach, leaf.box[end]);
    return { leaf, gap, ruled };
  });
  const widest = Math.max(...steps.map(({ gap }) => gap));

  const parts = runsOf(steps, (_, { gap, ruled }) => !ruled && !(gap > 0 && gap >= widest * LIKE_THE_WIDEST));
  return parts.map((part) => ({ leaves: part.map(({ leaf }) => leaf), ruled: part[0].ruled }));
}

function withoutRepeats(parts: string[]): string {
  return parts.filter((part, index) => part !== parts[index - 1]).join("");
}

/** From 0 to 1, by the edit distance between the written trees. */
export function treeLikeness(a: string, b: string): number {
  return 1 - distance(a, b) / Math.max(a.length, b.length, 1);
}
