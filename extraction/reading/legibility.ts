import { sumBy } from "es-toolkit";
import type { Content } from "../layout/content.ts";
import { areaOf } from "../layout/geometry.ts";
import type { Page } from "../layout/model.ts";
import { linesOf } from "../layout/text.ts";
import { shareOf } from "../lists.ts";
import { legibility } from "../values/plausibility.ts";
import { countOf, joinTexts } from "../values/text.ts";
import { isEnglishWord } from "../words/english.ts";
import { functionWordsIn } from "../words/language.ts";

/** A scan with fewer letters than this carries only a stamp or a page number that was added later. */
const FEWEST_LETTERS = 40;
/** From this many curves on, a page without text may have had its letters turned into outlines. */
const OUTLINED_SHAPES = 40;

const plainText = (page: Page): string =>
  joinTexts(linesOf(page))
    // Leaders and ruled lines that were typed.
    .replace(/([^\p{L}\p{N}\s\uFFFD])(?: ?\1){2,}/gu, " ");

/** Whether a page must be read from its picture: it has no text of its own, or what it has is garbage. */
export function needsOcr(page: Page, content: Content): boolean {
  const text = plainText(page);
  const pictured = sumBy(content.images, areaOf) / (content.width * content.height);
  if (countOf(text, /\p{L}/gu) < FEWEST_LETTERS) {
    if (pictured > 0.3 || content.shapes > OUTLINED_SHAPES) return true;
    if (content.glyphs.length < FEWEST_LETTERS) return false;
  }
  return isGarbage(text, page.readFrom === "hidden-text");
}

/** A font without a usable encoding gives signs, or letters that spell nothing. Bad OCR gives some of both. */
function isGarbage(text: string, fromOcr: boolean): boolean {
  const characters = text.replace(/\s+/g, "").length;
  if (countOf(text, /[\uFFFD\p{Co}]/gu) > 0.2 * characters) return true;
  // Formulas, code and diagrams are full of signs too, but have sentences among them.
  if (!fromOcr && functionWordsIn(text.replace(/(?<!\S)\S(?!\S)/g, "")) >= 5) return false;
  if (countOf(text, /[\p{L}\p{N}.,]/gu) < 0.6 * characters || legibility(text) < (fromOcr ? 0.75 : 0.5)) return true;
  const words = text.match(/\b[A-Za-z]{4,}\b/g) ?? [];
  if (words.length < 12 || words.join("").length < 0.4 * characters || functionWordsIn(text) >= 3) return false;
  const pronounceable = (word: string): boolean => /[aeiouy]/i.test(word) && !/[^aeiouy]{5}|[a-z][A-Z]/.test(word);
  return shareOf(words, isEnglishWord) < 0.1 && shareOf(words, pronounceable) < 0.75;
}
