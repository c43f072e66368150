import type { Box, Page, Style, Word } from "./model.ts";

/** One character as it is drawn, in points from the top left corner of the page. */
export interface Glyph {
  text: string;
  /** Where it starts, on its baseline. */
  x: number;
  y: number;
  width: number;
  /** The turn of the page that would make it stand upright. */
  turn: Page["turn"];
  /** Set on a slant, as a watermark is. */
  slanted: boolean;
  style: Style;
}

/** What is drawn on a page, before any of it is understood. */
export interface Content {
  width: number;
  height: number;
  /** In the order in which they are drawn. */
  glyphs: Glyph[];
  /** The text is invisible or lies under a picture of the page, as OCR programs leave it. */
  hidden: boolean;
  images: Box[];
  rules: Box[];
  /** The number of curved shapes and tiny pictures. Many, and no text, mean that letters were drawn as those. */
  shapes: number;
}

/** A word's box reaches this far above and below its baseline, in ems, whatever its letters. */
export const ASCENT = 0.8;
const DESCENT = 0.2;

export const baselineOf = (item: Pick<Word, "box" | "size">): number => item.box.bottom - DESCENT * item.size;

export function boxOnBaseline(left: number, right: number, baseline: number, size: number): Box {
  return { left, top: baseline - ASCENT * size, right, bottom: baseline + DESCENT * size };
}
