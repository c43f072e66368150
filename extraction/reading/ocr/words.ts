import { sumBy } from "es-toolkit";
import { isNonEmpty, lastOf, mapNonEmpty, type NonEmpty } from "../../../common/non-empty.ts";
import { boxOnBaseline } from "../../layout/content.ts";
import { boxAround, centreX, centreY, heightOf, roundBox, widthOf } from "../../layout/geometry.ts";
import type { Box, Line, Word } from "../../layout/model.ts";
import { meanOf, runsOf } from "../../lists.ts";
import { median, round } from "../../numbers.ts";
import { joinTexts, textsOf } from "../../values/text.ts";
import { toPoints } from "./bitmap.ts";
import type { OcrWord } from "./hocr.ts";
import type { Letter } from "./ink.ts";
import type { Scan } from "./scan.ts";

// In ems, for a typeface of usual proportions.
const CAPITAL_HEIGHT = 0.69;
const X_HEIGHT = 0.47;
/** Strokes this many times thicker than the page's usual ones, for their size, are bold. */
const BOLD_STROKE = 1.28;

/** Words of one line and one size: Tesseract's line, cut at wide gaps, which may part a label from its value. */
type OcrPhrase = OcrWord[];

export const holds = (box: Box, letter: Letter): boolean =>
  centreX(letter.box) >= box.left &&
  centreX(letter.box) <= box.right &&
  centreY(letter.box) >= box.top &&
  centreY(letter.box) <= box.bottom;

/** Turns what Tesseract saw into the layout's words. It tells neither size nor weight, so those come from the ink. */
export function toWords(lines: OcrWord[][], scan: Scan): { words: Word[]; stamps: Line[] } {
  const phrases = lines
    .filter((line) => !line[0]?.upright)
    .flatMap(cutLine)
    .map(trimDebris)
    .filter(isText);
  const measured = phrases.map((phrase) => ({ phrase, ...measure(phrase, scan.letters) }));
  const usualWeight = median(measured.flatMap(({ phrase, weight }) => phrase.map(() => weight)));
  const words = measured.flatMap(({ phrase, size, weight }) =>
    phrase.map(({ text, box, baseline, confidence }) => ({
      // A sans-serif I is a plain bar.
      text: text.replace(/^\|(?=\p{L})|(?<=\p{Lu})[|!](?=\p{Lu})/gu, "I"),
      box: toPoints(boxOnBaseline(box.left, box.right, baseline, size), scan.bitmap),
      size: size / scan.bitmap.scale,
      bold: weight > BOLD_STROKE * usualWeight,
      italic: false,
      confidence: round(confidence, 2),
    })),
  );
  const stamps = lines
    .filter(isNonEmpty)
    .filter((line) => line[0].upright && isText(line))
    .map((line) => toStamp(line, scan));
  return { words, stamps };
}

function cutLine(line: OcrWord[]): OcrPhrase[] {
  const height = median(line.map((word) => heightOf(word.box)));
  return runsOf(line, (phrase, word) => Math.abs(word.box.left - lastOf(phrase).box.right) < 2.5 * height);
}

/** A speck or the stump of a rule, read as a sign at either end of a line. */
function trimDebris(phrase: OcrPhrase): OcrPhrase {
  const isDebris = ({ text, confidence }: OcrWord): boolean =>
    /^[|_~=‘’'`,.:;!¦\\]+$/.test(text) || (confidence < 0.5 && text.length < 3 && !/\d|\p{Lu}\./u.test(text));
  const first = phrase.findIndex((word) => !isDebris(word));
  return first < 0 ? [] : phrase.slice(first, phrase.findLastIndex((word) => !isDebris(word)) + 1);
}

/** Signatures, seals and scripts that Tesseract was not given come out as short words that it doubts. */
function isText(phrase: OcrPhrase): boolean {
  const text = textsOf(phrase).join("");
  const characters = text.replace(/[^\p{L}\p{N}]/gu, "").length;
  const confidence = confidenceOf(phrase);
  if (characters < 4) return characters > 0 && confidence > 0.7;
  // It also doubts every code, rare name and word with a mark, so a long word in good shape is kept whatever it thinks.
  const isShapely = ({ text }: OcrWord): boolean =>
    /^(\p{Lu}\p{Ll}{5,}|[\p{Lu}\d][\p{Lu}\d/.-]{5,})[^\p{L}\d]{0,3}$/u.test(text);
  const isSure = (word: OcrWord): boolean => word.confidence > 0.9 && /^\p{L}{3,}/u.test(word.text);
  return confidence > 0.5 || phrase.some((word) => isShapely(word) || isSure(word));
}

/** The mean over characters. */
export function confidenceOf(words: OcrWord[]): number {
  const characters = sumBy(words, (word) => word.text.length);
  return sumBy(words, (word) => word.confidence * word.text.length) / (characters || 1);
}

/** The type size in pixels, and the thickness of strokes in ems. */
function measure(phrase: OcrPhrase, letters: Letter[]): { size: number; weight: number } {
  const around = boxAround(phrase);
  const own = letters.filter((letter) => holds(around, letter));
  const sizes = phrase.flatMap(({ text, box, baseline }) => {
    const tops = own.filter((letter) => holds(box, letter)).map((letter) => letter.box.top);
    const height = baseline - (tops.length > 0 ? Math.min(...tops) : box.top);
    if (/[\p{Lu}\p{Lo}\dbdfhkl]/u.test(text)) return Array<number>(text.length).fill(height / CAPITAL_HEIGHT);
    return /^[acegmnopqrsuvwxyz,.]+$/.test(text) ? [height / X_HEIGHT] : [];
  });
  const size = median(sizes.filter((each) => each > 0)) || heightOf(around);
  // Most runs cross a stem. The longest follow a bar, and are left out.
  const runs = own.flatMap((letter) => letter.runs.map((run) => run.end - run.start)).sort((a, b) => a - b);
  const stems = runs.slice(0, Math.ceil(0.7 * runs.length));
  return { size, weight: meanOf(stems, Number) / size };
}

function toStamp(line: NonEmpty<OcrWord>, { bitmap }: Scan): Line {
  const inPoints = (box: Box): Box => roundBox(toPoints(box, bitmap));
  const box = inPoints(boxAround(line));
  const style = { size: round(widthOf(box)), bold: false, italic: false };
  const words = mapNonEmpty(line, ({ text, box, confidence }) => ({ text, box: inPoints(box), ...style, confidence }));
  return { text: joinTexts(words), box, ...style, words };
}
