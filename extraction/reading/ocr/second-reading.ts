import { lastOf, mapNonEmpty } from "../../../common/non-empty.ts";
import { boxAround, centreX, centreY, widthOf } from "../../layout/geometry.ts";
import type { Box, Line, Page, Word } from "../../layout/model.ts";
import { linesOf } from "../../layout/text.ts";
import { shareOf } from "../../lists.ts";
import type { Cache } from "../cache.ts";
import type { Original } from "../original.ts";
import { type Bitmap, toBitmap, toPoints } from "./bitmap.ts";
import { recognise } from "./recognise.ts";
import { reconcile } from "./reconcile.ts";
import { greys, level } from "./scan.ts";

/** Titles and names are set large, and the time to draw and read a page grows with its pixels. */
const DPI = 200;
/** About as much as Tesseract reads in half a second. */
const MOST_CHARACTERS = 450;
/** From this many words on, a line that is mostly in small letters is running text. */
const SENTENCE_WORDS = 9;

/**
 * Reads again the lines of a scan that may carry values, and keeps the better of each two readings. At another
 * resolution, even Tesseract makes other slips than it did.
 */
export async function withSecondReading(original: Original, page: Page, cache: Cache): Promise<Page> {
  const lines = displayedLines(page);
  if (lines.length === 0) return page;
  const picture = await original.picture(page.number, () => DPI / 72);
  const { data, info } = await greys(picture.rotate(page.turn));
  const drawn = toBitmap(data, info.width, info.height, info.width / page.width);
  const { bitmap, top } = keepLines(lines, page.skew ? await level(drawn, page.skew) : drawn);
  const words = (await recognise(bitmap, "block", cache)).flat().map(({ text, confidence, box }) => ({
    text,
    confidence,
    box: toPoints({ ...box, top: box.top + top, bottom: box.bottom + top }, bitmap),
  }));
  const readAgain = (line: Line): Line => {
    const own = words.filter((word) => liesIn(word, areaOf(line)));
    return lines.includes(line) && own.length > 0 ? reconcile(line, own) : line;
  };
  return { ...page, blocks: page.blocks.map((block) => ({ ...block, lines: mapNonEmpty(block.lines, readAgain) })) };
}

/** From the top down, the lines that are not running text. This asks no model, so that a layout outlasts them. */
function displayedLines(page: Page): Line[] {
  const isRunning = ({ words }: Line): boolean =>
    words.length >= SENTENCE_WORDS && shareOf(words, ({ text }) => /^\p{Ll}/u.test(text)) > 0.6;
  const lines = linesOf(page)
    .filter((line) => /[\p{L}\d]{3}/u.test(line.text) && !isRunning(line))
    .sort((a, b) => a.box.top - b.box.top);
  let characters = 0;
  for (const [at, line] of lines.entries()) {
    characters += line.text.length;
    if (characters > MOST_CHARACTERS) return lines.slice(0, at);
  }
  return lines;
}

/** A text layer's boxes fit the ink only roughly, and its last word may be set far too narrow. */
const areaOf = ({ box, size, words }: Line): Box => ({
  left: box.left - size / 2,
  right: box.right + size / 2 + 0.7 * widthOf(lastOf(words).box),
  top: box.top - size / 5,
  bottom: box.bottom + size / 5,
});

const liesIn = ({ box }: Pick<Word, "box">, area: Box): boolean =>
  centreX(box) > area.left && centreX(box) < area.right && centreY(box) > area.top && centreY(box) < area.bottom;

/** A white band with only these lines on it, and the row of the page at which it starts. */
function keepLines(lines: Line[], bitmap: Bitmap): { bitmap: Bitmap; top: number } {
  const { width, scale } = bitmap;
  const column = (points: number): number => Math.min(width, Math.max(0, Math.round(points * scale)));
  const row = (points: number): number => Math.min(bitmap.height, Math.max(0, Math.round(points * scale)));
  const around = boxAround(lines);
  const top = row(around.top - 20);
  const bottom = row(around.bottom + 20);
  const pixels = new Uint8Array(width * (bottom - top)).fill(255);
  for (const area of lines.map(areaOf)) {
    const left = column(area.left);
    const right = column(area.right);
    for (let y = Math.max(top, row(area.top)); y < Math.min(bottom, row(area.bottom)); y++) {
      pixels.set(bitmap.pixels.subarray(y * width + left, y * width + right), (y - top) * width + left);
    }
  }
  return { bitmap: { ...bitmap, pixels, height: bottom - top }, top };
}
