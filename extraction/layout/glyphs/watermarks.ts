import { lastOf } from "../../../common/non-empty.ts";
import { pairsOf, runsOf } from "../../lists.ts";
import { round } from "../../numbers.ts";
import { tidy } from "../../values/text.ts";
import type { Content, Glyph } from "../content.ts";
import { roundBox, turnBox, union } from "../geometry.ts";
import type { Line, Page } from "../model.ts";

/** In ems, between the end of a letter and the start of the next. */
const SPACE = 0.15;
const WIDEST_SPACE = 2;
/** In points. The slanted labels of a chart are smaller. */
const SMALLEST = 14;

const gapBetween = (last: Glyph, next: Glyph): number =>
  (Math.hypot(next.x - last.x, next.y - last.y) - last.width) / last.style.size;

/** Text that is set on a slant across the page, such as "Confidential". Each phrase is one word of one line. */
export function watermarksIn(content: Content, turn: Page["turn"]): Line[] {
  const slanted = content.glyphs.filter((glyph) => glyph.slanted && glyph.style.size >= SMALLEST);
  const phrases = runsOf(slanted, (phrase, glyph) => gapBetween(lastOf(phrase), glyph) <= WIDEST_SPACE);
  return phrases.map((glyphs): Line => {
    const rest = pairsOf(glyphs).map(([last, next]) => (gapBetween(last, next) > SPACE ? ` ${next.text}` : next.text));
    const spaced = ` ${glyphs[0].text}${rest.join("")}`;
    const around = union(glyphs.map(({ x, y }) => ({ left: x, top: y, right: x, bottom: y })));
    // Letters that are all spaced out are one word.
    const text = tidy(/^(?: +\S)+$/.test(spaced) ? spaced.replace(/ (?! )/g, "") : spaced);
    const word = {
      text,
      box: roundBox(turnBox(around, turn, content)),
      size: round(glyphs[0].style.size),
      bold: false,
      italic: false,
    };
    return { ...word, words: [word] };
  });
}
