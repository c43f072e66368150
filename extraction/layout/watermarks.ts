import { round } from "../numbers.ts";
import { tidy } from "../values/text.ts";
import type { Content, Glyph } from "./content.ts";
import { roundBox, turnBox, union } from "./geometry.ts";
import type { Line, Page } from "./model.ts";

/** In ems, between the end of a letter and the start of the next. */
const SPACE = 0.15;
const WIDEST_SPACE = 2;
/** In points. The slanted labels of a chart are smaller. */
const SMALLEST = 14;

/** Text that is set on a slant across the page, such as "Confidential". Each phrase is one word of one line. */
export function watermarksIn(content: Content, turn: Page["turn"]): Line[] {
  const phrases: { text: string; glyphs: Glyph[] }[] = [];
  for (const glyph of content.glyphs.filter(({ slanted, style }) => slanted && style.size >= SMALLEST)) {
    const last = phrases.at(-1)?.glyphs.at(-1);
    const gap = last ? (Math.hypot(glyph.x - last.x, glyph.y - last.y) - last.width) / last.style.size : Infinity;
    if (gap > WIDEST_SPACE) phrases.push({ text: "", glyphs: [] });
    const phrase = phrases.at(-1)!;
    phrase.text += (gap > SPACE ? " " : "") + glyph.text;
    phrase.glyphs.push(glyph);
  }
  return phrases.map(({ text: spaced, glyphs }) => {
    const around = union(glyphs.map(({ x, y }) => ({ left: x, top: y, right: x, bottom: y })));
    // Letters that are all spaced out are one word.
    const text = tidy(/^(?: +\S)+$/.test(spaced) ? spaced.replace(/ (?! )/g, "") : spaced);
    const word = {
      text,
      box: roundBox(turnBox(around, turn, content)),
      size: round(glyphs[0]!.style.size),
      bold: false,
      italic: false,
    };
    return { ...word, words: [word] };
  });
}
