import { foldedSimilarity } from "../values/text.ts";
import { echoes, shiftOf, wordLikeness } from "./fixed-words.ts";
import { gridLikeness } from "./grid.ts";
import { treeLikeness } from "./mxy-tree.ts";
import { blockLikeness, fontLikeness, settingLikeness } from "./setting.ts";
import type { Signature } from "./signature.ts";

/** From 0 to 1, as is each of the measures that it weighs. */
export function likeness(a: Signature, b: Signature): number {
  const found = echoes(a, b);
  const setting = settingLikeness(a, b, a.scanned || b.scanned ? shiftOf(found) : 0);
  const geometry =
    0.15 * treeLikeness(a.tree, b.tree) + 0.35 * gridLikeness(a.grid, b.grid) + 0.5 * blockLikeness(a, b, setting);
  const words = wordLikeness(found, setting);
  const fonts = fontLikeness(a, b);
  if (fonts === undefined) return 0.45 * geometry + 0.55 * words;
  const look = 0.4 * geometry + 0.15 * fonts + 0.45 * words * (0.6 + 0.4 * fonts);
  return areRivalSeries(a, b) ? look * OTHER_SERIES : look;
}

/** One publisher's series often share a design. They stay near classes, so that each can borrow the other's template. */
const OTHER_SERIES = 0.52;

function areRivalSeries({ series: a }: Signature, { series: b }: Signature): boolean {
  return !!a && !!b && !a.startsWith(b) && !b.startsWith(a) && foldedSimilarity(a, b) < 0.5;
}

/** From here up, two pages are of one class. */
export const ALIKE = 0.5;
/** From here up, one such match is enough to unite two classes. */
export const SURELY_ALIKE = 0.6;
/** From here up, the other page's template is worth trying. */
export const NEAR = 0.35;
