import { foldedSimilarity } from "../values/text.ts";
import { echoes, shiftOf, wordLikeness } from "./fixed-words.ts";
import { gridLikeness } from "./grid.ts";
import { treeLikeness } from "./mxy-tree.ts";
import { blockLikeness, fontLikeness, settingLikeness } from "./setting.ts";
import type { Signature } from "./signature.ts";

/** Each from 0 to 1. */
export interface Measures {
  tree: number;
  grid: number;
  blocks: number;
  words: number;
  fonts: number | undefined;
}

export function measure(a: Signature, b: Signature): Measures {
  const found = echoes(a, b);
  const setting = settingLikeness(a, b, a.scanned || b.scanned ? shiftOf(found) : 0);
  return {
    tree: treeLikeness(a.tree, b.tree),
    grid: gridLikeness(a.grid, b.grid),
    blocks: blockLikeness(a, b, setting),
    words: wordLikeness(found, setting),
    fonts: fontLikeness(a, b),
  };
}

export function likeness(a: Signature, b: Signature): number {
  const { tree, grid, blocks, words, fonts } = measure(a, b);
  const geometry = 0.15 * tree + 0.35 * grid + 0.5 * blocks;
  if (fonts === undefined) return 0.45 * geometry + 0.55 * words;
  return (
    (0.4 * geometry + 0.15 * fonts + 0.45 * words * (0.6 + 0.4 * fonts)) * (areRivalSeries(a, b) ? OTHER_SERIES : 1)
  );
}

/** One publisher's series often share a design. They stay near classes, so that each can borrow the other's template. */
const OTHER_SERIES = 0.52;

function areRivalSeries({ series: a }: Signature, { series: b }: Signature): boolean {
  return !!a && !!b && !a.startsWith(b) && !b.startsWith(a) && foldedSimilarity(a, b) < 0.5;
}

export const ALIKE = 0.5;
export const SURELY_ALIKE = 0.6;
export const NEAR = 0.35;
