import { isNonEmpty, lastOf } from "../../../common/non-empty.ts";
import { centreX } from "../../layout/geometry.ts";
import type { Front } from "../front.ts";
import { depthOf, type PreparedPage, type PageLine } from "../prepared-page.ts";
import type { Measure } from "./clues.ts";

/** A page with the title and byline that the labeller found on it, by which other values are placed. */
export interface Landmarks {
  front: Front;
  page: PreparedPage;
  title: readonly PageLine[];
  byline: readonly PageLine[];
  /** The title of the first page that has one. */
  titleText: string;
}

/** Something that is printed on a line. */
export interface OnLine extends Landmarks {
  line: PageLine;
}

/** Stands for the distance to something that the page lacks. */
const FAR = 99;

/** Where a line stands and how it is set. */
export const PLACING: Record<string, Measure<OnLine>> = {
  depth: ({ line, page }) => depthOf(line, page),
  "off centre": ({ line, page }) => Math.abs(centreX(line.box) / page.layout.width - 0.5),
  "size to the page's": ({ line, page }) => line.size / page.usualSize,
  "words on its line": ({ line }) => line.words.length,
  "lines in its block": ({ line }) => line.block.lines.length,
  "prose above": ({ line }) => line.proseAbove,
  "lines after the title": ({ line, title }) => (title[0] ? line.linesAbove - title[0].linesAbove : FAR),
  "lines after the byline": ({ line, byline }) =>
    isNonEmpty(byline) ? line.linesAbove - lastOf(byline).linesAbove : FAR,
};
