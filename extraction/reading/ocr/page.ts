import { sumBy } from "es-toolkit";
import { boxAround, shareWithin } from "../../layout/geometry.ts";
import type { Box, Page } from "../../layout/model.ts";
import { composePage } from "../../layout/page.ts";
import { tidyRules } from "../../layout/rules.ts";
import type { Cache } from "../cache.ts";
import type { Original } from "../original.ts";
import { type Bitmap, type Blob, findBlobs, toPoints } from "./bitmap.ts";
import type { OcrWord } from "./hocr.ts";
import { eraseRules, findLetters, findPictures, findRules, type Letter } from "./ink.ts";
import { recognise } from "./recognise.ts";
import { isBlank, type Scan, scanPage, turnScan } from "./scan.ts";
import { confidenceOf, holds, toWords } from "./words.ts";

const OCR_DPI = 300;
/** Enough to tell letters from specks and to find rules, at a sixth of the pixels. */
const GLANCE_DPI = 120;
/** Tesseract's confidence in a page that is upside down stays well below this. */
const DOUBTFUL = 0.6;
/** Letters that Tesseract passed over are worth a second look from this many on. */
const FEWEST_MISSED = 6;

/** What a quick look at a page's picture tells, without OCR: its rules, on the page as levelled. */
export async function glanceAt(original: Original, number: number): Promise<Box[]> {
  const { bitmap } = await scanPage(original, number, GLANCE_DPI);
  return inPoints(findRules(bitmap), bitmap);
}

const inPoints = (rules: Blob[], bitmap: Bitmap): Box[] => tidyRules(rules.map((rule) => toPoints(rule.box, bitmap)));

/** Reads a page from its picture. */
export async function ocrPage(original: Original, number: number, cache: Cache): Promise<Page> {
  const found = await scanPage(original, number, OCR_DPI);
  let reading = await read(found, cache);
  if (!isBlank(found) && confidenceOf(reading.lines.flat()) < DOUBTFUL) {
    const turned = await read(await turnScan(found, 180), cache);
    if (sureCharacters(turned.lines) > 1.5 * sureCharacters(reading.lines) + 5) reading = turned;
  }
  const { scan, rules } = reading;
  const { bitmap, turn, skew } = scan;
  const width = bitmap.width / bitmap.scale;
  const height = bitmap.height / bitmap.scale;
  const { words, stamps } = toWords(await withMissed(reading, cache), scan);
  const pictures = findPictures(scan.blobs, bitmap).filter(
    (box) => !words.some((word) => shareWithin(box, word.box) > 0.5),
  );
  const images = [{ left: 0, top: 0, right: width, bottom: height }, ...pictures];
  const page = { number, width, height, turn, ...(skew && { skew }) };
  return composePage({ ...page, readFrom: "ocr", words, stamps, images, rules });
}

interface RecognisedScan {
  /** Without its rules. */
  scan: Scan;
  rules: Box[];
  lines: OcrWord[][];
}

async function read(ruled: Scan, cache: Cache): Promise<RecognisedScan> {
  const rules = findRules(ruled.bitmap);
  let scan = ruled;
  if (rules.length > 0) {
    const bitmap = eraseRules(ruled.bitmap, rules);
    const blobs = findBlobs(bitmap, "rows");
    scan = { ...ruled, bitmap, blobs, letters: findLetters(blobs, bitmap) };
  }
  const lines = isBlank(scan) ? [] : await recognise(scan.bitmap, "page", cache);
  return { scan, rules: inPoints(rules, scan.bitmap), lines };
}

function sureCharacters(lines: OcrWord[][]): number {
  const sure = lines.flat().filter(({ text, confidence }) => confidence > 0.8 && text.length > 2);
  return sumBy(sure, ({ text }) => text.length);
}

/** Tesseract's own layout analysis drops a lone number, a large title or a form's cell. Those are shown to it alone. */
async function withMissed({ scan, lines }: RecognisedScan, cache: Cache): Promise<OcrWord[][]> {
  const seen = lines.map((line) => ({ box: boxAround(line), line }));
  const isSeen = (letter: Letter): boolean =>
    seen.some(({ box, line }) => holds(box, letter) && line.some((word) => holds(word.box, letter)));
  const unseen = scan.letters.filter((letter) => !isSeen(letter));
  const missed = findLetters(unseen, scan.bitmap).filter((letter) => !letter.stacked);
  if (isBlank(scan) || missed.length < FEWEST_MISSED) return lines;
  const more = await recognise(keepAround(missed, scan.bitmap), "sparse", cache);
  const isNew = (word: OcrWord): boolean =>
    !word.upright && !seen.some(({ line }) => line.some((other) => shareWithin(word.box, other.box) > 0.3));
  return [...lines, ...more.map((line) => line.filter(isNew)).filter((line) => confidenceOf(line) > DOUBTFUL)];
}

/** A white page with only these letters, and the dots and commas around them. */
function keepAround(letters: Letter[], bitmap: Bitmap): Bitmap {
  const { width, height } = bitmap;
  const pixels = new Uint8Array(width * height).fill(255);
  for (const { box } of letters) {
    const reach = box.bottom - box.top;
    const left = Math.max(0, box.left - reach);
    const right = Math.min(width, box.right + reach);
    for (let y = Math.max(0, box.top - (reach >> 1)); y < Math.min(height, box.bottom + (reach >> 2)); y++) {
      pixels.set(bitmap.pixels.subarray(y * width + left, y * width + right), y * width + left);
    }
  }
  return { ...bitmap, pixels };
}
