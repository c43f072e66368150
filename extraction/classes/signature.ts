import { isNonEmpty } from "../../common/non-empty.ts";
import { areaOf, centreX } from "../layout/geometry.ts";
import type { Block, Box, Layout, Line, Page } from "../layout/model.ts";
import { titlePageOf } from "../layout/text.ts";
import { findIdentifiers } from "../values/identifiers/identifiers.ts";
import { plausibility } from "../values/plausibility.ts";
import { countOf, fold, joinTexts, wordCount } from "../values/text.ts";
import { SIGNATURE_VERSION } from "../versions.ts";
import { type Grid, gridOf } from "./grid.ts";
import { mxyTree } from "./mxy-tree.ts";

/** Where and how text is set. Positions are in thousandths of the page, so that scans of any size compare. */
export interface TextSetting {
  left: number;
  right: number;
  top: number;
  /** In points, as if the page were `SCAN_WIDTH` wide if it is a scan. */
  size: number;
  bold: boolean;
  /** An index into the signature's `fonts`. */
  font?: number;
}

export interface SignatureLine extends TextSetting {
  text: string;
  /** Running text or people's names, which a publisher's other series and an author's other works repeat too. */
  minor?: true;
}

export interface SignatureBlock extends TextSetting {
  prose: boolean;
}

/** What a title page looks like, in a few kilobytes of JSON. Classes are decided from signatures alone. */
export interface Signature {
  /** The `SIGNATURE_VERSION` that made it. */
  version?: number;
  scanned: boolean;
  tree: string;
  grid: Grid;
  blocks: SignatureBlock[];
  /** The lines that could be the same in every document of a series: all but the run of each paragraph. */
  lines: SignatureLine[];
  fonts: string[];
  /** The words before the number in a line such as "Working Paper 12", where the text is exact enough to compare. */
  series?: string;
}

/** In points. A scan states any size, so its type is measured as if it were this wide. */
const SCAN_WIDTH = 600;
const MAX_LINES = 36;
const MAX_BLOCKS = 24;
export const MAX_LINE_LENGTH = 90;
const PROSE = { leastLines: 3, leastWordsALine: 5, leastInLowerCase: 0.55 };
const SURELY_NAMES = 0.8;
/** An image that covers this much is the scan itself, or a background. */
const WHOLE_PAGE = 0.8;

export function signatureOf(layout: Layout): Signature {
  const page = titlePageOf(layout);
  const fonts: string[] = [];
  const scanned = page.readFrom !== "text";
  const setting = (box: Box, line: Line): TextSetting => {
    const { left, right, top } = relative(box, page);
    const size = Math.round(line.size * (scanned ? (10 * SCAN_WIDTH) / page.width : 10)) / 10;
    if (scanned || !line.font) return { left, right, top, size, bold: line.bold };
    const typeface = typefaceOf(line.font);
    if (!fonts.includes(typeface)) fonts.push(typeface);
    return { left, right, top, size, bold: line.bold, font: fonts.indexOf(typeface) };
  };

  const blocks = page.blocks.flatMap((block) => {
    const lines = block.lines.filter(isLegible);
    return isNonEmpty(lines) ? { ...block, lines, prose: isProse(lines) } : [];
  });
  // Of a paragraph, only the opening is kept: enough to know a standing notice by.
  const lines = blocks.flatMap(({ lines, prose }) =>
    (prose ? lines.slice(0, 1) : lines).map((line) => ({ ...line, prose })),
  );
  const images = page.images.map((box) => relative(box, page)).filter((box) => areaOf(box) < WHOLE_PAGE * 1e6);
  const largest = Math.max(...lines.map((line) => line.size));
  const leaves = [
    ...blocks.map((block) => ({ box: relative(block.box, page), label: labelOf(block, page, largest) })),
    ...images.map((box) => ({ box, label: "i" })),
  ];
  const rules = page.rules.map((box) => relative(box, page));
  const textBoxes = blocks.flatMap((block) => block.lines.map((line) => relative(line.box, page)));

  return {
    version: SIGNATURE_VERSION,
    scanned,
    tree: mxyTree(leaves, rules),
    grid: gridOf(textBoxes, images),
    blocks: headAndFoot(blocks, MAX_BLOCKS).map((block) => ({
      ...setting(block.box, block.lines[0]),
      prose: block.prose,
    })),
    lines: headAndFoot(lines, MAX_LINES).map((line) => ({
      ...setting(line.box, line),
      text: [...line.text].slice(0, MAX_LINE_LENGTH).join(""),
      ...((line.prose || plausibility("creator", line.text) >= SURELY_NAMES) && { minor: true }),
    })),
    fonts,
    series: scanned ? undefined : seriesIn(lines),
  };
}

function seriesIn(lines: Line[]): string | undefined {
  const numbered = lines
    .slice(0, MAX_LINES)
    .find(({ text }) =>
      findIdentifiers(text).some(
        ({ kind, start, printed }) =>
          (kind === "series" || kind === "code") && start === 0 && printed.length > 0.6 * text.length,
      ),
    );
  return numbered && fold(numbered.text.replace(/\d.*/, ""));
}

function relative({ left, top, right, bottom }: Box, { width, height }: Page): Box {
  const part = (length: number, whole: number): number => Math.round((1000 * length) / whole);
  return { left: part(left, width), top: part(top, height), right: part(right, width), bottom: part(bottom, height) };
}

/** Specks and handwriting on a scan come out as stray marks. */
function isLegible(line: Line): boolean {
  return /[\p{L}\p{N}]{2}/u.test(line.text);
}

function isProse(lines: Line[]): boolean {
  if (lines.length < PROSE.leastLines) return false;
  const text = joinTexts(lines);
  const words = wordCount(text);
  const inLowerCase = 1 - countOf(text, /(^| )\p{Lu}/gu) / words;
  return words >= lines.length * PROSE.leastWordsALine && inLowerCase >= PROSE.leastInLowerCase;
}

/** Enough of a font's name to tell its family: "Times-BoldItalic" and "TimesNewRomanPSMT" both give "time". */
function typefaceOf(font: string): string {
  return (/^[A-Za-z]{1,4}/.exec(font)?.[0] ?? "").toLowerCase();
}

/** `p` for prose; else `l`, `c` or `r` for where the block stands, as a capital if its type is the largest. */
function labelOf(block: Block & { prose: boolean }, page: Page, largest: number): string {
  if (block.prose) return "p";
  const offCentre = centreX(block.box) / page.width - 0.5;
  const place = Math.abs(offCentre) < 0.04 && block.alignment !== "left" ? "c" : offCentre < 0.04 ? "l" : "r";
  return block.lines[0].size >= 0.9 * largest ? place.toUpperCase() : place;
}

/** From top to bottom, without the middle of a crowded page: a series shows at the head and the foot. */
function headAndFoot<Item extends { box: Box }>(items: Item[], most: number): Item[] {
  const sorted = items.toSorted((a, b) => a.box.top - b.box.top || a.box.left - b.box.left);
  const foot = Math.floor(most / 4);
  return sorted.length <= most ? sorted : [...sorted.slice(0, most - foot), ...sorted.slice(-foot)];
}
