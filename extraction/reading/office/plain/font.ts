import { createRequire } from "node:module";
import { createCanvas, GlobalFonts } from "@napi-rs/canvas";
import type { Style } from "../../../layout/model.ts";
import { memoised } from "../../../remembered.ts";
import { UNSPACED_SCRIPT } from "../../../values/text.ts";

// Under one name, the canvas would draw all four faces with the last.
const familyOf = (face: string): string => `Recto ${face}`;
for (const face of ["Regular", "Bold", "Italic", "BoldItalic"]) {
  const file = createRequire(import.meta.url).resolve(`pdfjs-dist/standard_fonts/LiberationSans-${face}.ttf`);
  GlobalFonts.registerFromPath(file, familyOf(face));
}

/** Scripts that the font lacks are drawn with the machine's own fonts, if it has any for them. */
export function fontOf({ size, bold, italic }: Style, withOthers = false): string {
  const face = `${bold ? "Bold" : ""}${italic ? "Italic" : ""}` || "Regular";
  const families = [familyOf(face), ...(withOthers ? GlobalFonts.families.map(({ family }) => family) : [])];
  return `${size}px ${families.map((name) => `"${name}"`).join(", ")}`;
}

export const IN_FONT = /^[ -\u017f\u0386-\u03ce\u0400-\u045f\u2010-\u2026]*$/;
const MEASURED_AT = 100;
const context = createCanvas(1, 1).getContext("2d");

/** In ems. Letters that the font lacks get a fixed width, so that the pages are the same on every machine. */
const widthsIn = (bold: boolean): ((letter: string) => number) =>
  memoised((letter) => {
    if (/\p{M}/u.test(letter)) return 0;
    if (!IN_FONT.test(letter)) return UNSPACED_SCRIPT.test(letter) || /\p{sc=Hangul}/u.test(letter) ? 1 : 0.55;
    context.font = fontOf({ size: MEASURED_AT, bold, italic: false });
    return context.measureText(letter).width / MEASURED_AT;
  });
const regularWidthOf = widthsIn(false);
const boldWidthOf = widthsIn(true);

export function widthOfText(text: string, { size, bold }: Style): number {
  let width = 0;
  for (const letter of text) width += (bold ? boldWidthOf : regularWidthOf)(letter);
  return width * size;
}
