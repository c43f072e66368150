import { baselineOf } from "../content.ts";
import { widthOf } from "../geometry.ts";
import type { Word } from "../model.ts";

const SPACE = 0.3;

/**
 * The text that an OCR program lays over a scan starts each word in its place, but often in a font that is too narrow
 * and whose weight is a guess. Left so, the gaps after long words would pass for the ends of columns.
 */
export function mendHiddenText(words: Word[]): Word[] {
  return words.map((word, at) => {
    const next = words[at + 1];
    const gap =
      next && Math.abs(baselineOf(next) - baselineOf(word)) < 0.4 * word.size ? next.box.left - word.box.right : 0;
    const fallsShort = gap > SPACE * word.size && gap < word.size + 0.6 * widthOf(word.box);
    const right = fallsShort ? word.box.right + gap - SPACE * word.size : word.box.right;
    return { ...word, bold: false, box: { ...word.box, right } };
  });
}
