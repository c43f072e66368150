import type { Glyph } from "../../layout/content.ts";
import type { Style } from "../../layout/model.ts";
import { remembered } from "../../remembered.ts";
import { faceOf, type PdfFont } from "./fonts.ts";

export type Matrix = readonly [number, number, number, number, number, number];
export const IDENTITY: Matrix = [1, 0, 0, 1, 0, 0];

/** `inner` is applied first. */
export function multiply([a, b, c, d, e, f]: Matrix, inner: Matrix): Matrix {
  return [
    a * inner[0] + c * inner[1],
    b * inner[0] + d * inner[1],
    a * inner[2] + c * inner[3],
    b * inner[2] + d * inner[3],
    a * inner[4] + c * inner[5] + e,
    b * inner[4] + d * inner[5] + f,
  ];
}

/** The graphics state of the PDF standard (ISO 32000, 8.4 and 9.3), as far as it places and hides text. */
export interface Pen {
  /** From the content's space to the displayed page. */
  matrix: Matrix;
  /** Where the current line starts, and how far text has moved on from there. */
  lineMatrix: Matrix;
  advance: number;
  font: PdfFont;
  fontSize: number;
  charSpacing: number;
  wordSpacing: number;
  stretch: number;
  leading: number;
  rise: number;
  mode: number;
  fillsWhite: boolean;
  fillAlpha: number;
}

export function newPen(matrix: Matrix): Pen {
  const spacing = { charSpacing: 0, wordSpacing: 0, stretch: 1, leading: 0, rise: 0 };
  return {
    matrix,
    lineMatrix: IDENTITY,
    advance: 0,
    font: {},
    fontSize: 0,
    mode: 0,
    fillsWhite: false,
    fillAlpha: 1,
    ...spacing,
  };
}

/** A glyph as pdfjs gives it, or a move back in thousandths of an em. */
export type ShownGlyph =
  | { unicode: string; originalCharCode: number; width: number; isSpace: boolean; vmetric?: number[] }
  | number;

const FILL_AND_STROKE = 2;
/** Text further than this from a right angle, in degrees, is set on a slant. A skewed scan stays below it. */
const SLANT = 10;

/** TeX's bitmap fonts name no characters, and keep these among the control codes: in its old encoding, and in Cork's. */
const TEX_SIGNS = new Map(
  Object.entries({ 11: "ff fi fl ffi ffl “ ”", 21: "– —", 27: "ff fi fl ffi ffl" }).flatMap(([first, signs]) =>
    signs.split(" ").map((sign, at) => [String.fromCharCode(Number(first) + at), sign]),
  ),
);

/** A control code may also stand for a plain letter, whose glyph has a name that reads as a number: "c" as 13. */
function texSign({ unicode, originalCharCode }: Exclude<ShownGlyph, number>): string | undefined {
  const own = String.fromCharCode(originalCharCode);
  return TEX_SIGNS.has(unicode) && /[a-z]/i.test(own) ? own : TEX_SIGNS.get(unicode);
}

const rememberedFace = remembered(faceOf);

/** Places the glyphs of one text operator on the page, and moves the pen past them. */
export function write(pen: Pen, shown: ShownGlyph[]): Glyph[] {
  const { font, fontSize, stretch } = pen;
  const [a, b, c, d, e, f] = multiply(pen.matrix, pen.lineMatrix);
  const vertical = font.vertical === true;
  const unit = (font.fontMatrix?.[0] ?? 0.001) * fontSize;
  // The way that the text runs on the page, for each unit that the pen advances.
  const dx = vertical ? -c : a * stretch;
  const dy = vertical ? -d : b * stretch;
  const scale = Math.hypot(dx, dy);
  const angle = (Math.atan2(-dy * fontSize, dx * fontSize) * 180) / Math.PI;
  const quarters = Math.round(angle / 90);
  const turn = (((quarters + 4) % 4) * 90) as Glyph["turn"];
  const slanted = Math.abs(angle - quarters * 90) > SLANT;
  const size = (Math.abs(a * d - b * c) / Math.hypot(a, b)) * Math.abs(fontSize);
  const style = styleOf(pen, size);

  const glyphs: Glyph[] = [];
  for (const item of shown) {
    if (typeof item === "number") {
      pen.advance += ((vertical ? item : -item) * fontSize) / 1000;
      continue;
    }
    const width = (vertical ? -(item.vmetric?.[0] ?? -item.width) : item.width) * unit;
    const x = e + dx * pen.advance + c * pen.rise;
    const y = f + dy * pen.advance + d * pen.rise;
    const text = (font.isType3Font && texSign(item)) || clean(item.unicode);
    glyphs.push({ text, x, y, width: Math.abs(width) * scale, turn, slanted, style });
    pen.advance += width + (vertical ? -1 : 1) * (pen.charSpacing + (item.isSpace ? pen.wordSpacing : 0));
  }
  return glyphs;
}

function styleOf({ font, mode }: Pen, size: number): Style {
  const face = rememberedFace(font);
  // Stroking the outline is how a word processor makes bold from a font that has none.
  return { size, ...face, bold: face.bold || mode === FILL_AND_STROKE };
}

/** What no database would store, or nobody could read, becomes the sign for an unknown character. */
function clean(text: string): string {
  if (/^\s+$/.test(text)) return " ";
  return text
    .replaceAll("\u00ad", "-")
    .replace(/\p{Cf}/gu, "")
    .replace(/[\p{Cc}\p{Cs}]/gu, "\ufffd");
}
