import { lastOf, type NonEmpty } from "../../common/non-empty.ts";
import { centreX, isSameRow, overlapX } from "../layout/geometry.ts";
import type { Block, Line, Page } from "../layout/model.ts";
import { linesInBlocks } from "../layout/text.ts";
import { runsOf, shareOf } from "../lists.ts";
import { median } from "../numbers.ts";
import { countOf, firstWord, foldWords, isCapitals, lastWord, UNSPACED_SCRIPT } from "../values/text.ts";
import { ABSTRACT_FIRST } from "../words/cues.ts";
import { isFunctionWord } from "../words/language.ts";
import { type Role, roleOf } from "./roles.ts";

/** A line with its neighbours, and what kind of thing it says. */
export interface PageLine extends Line {
  /** Small letters without accents, as the cues expect. */
  folded: string;
  capitals: boolean;
  role: Role;
  block: Block;
  /** How many lines start higher on the page, and how many of prose stand over it in its column. */
  linesAbove: number;
  proseAbove: number;
  above?: PageLine;
  below?: PageLine;
  /** The nearest on the same row. */
  left?: PageLine;
  right?: PageLine;
}

/** A page, prepared for the questions that every field asks of it. */
export interface PreparedPage {
  layout: Page;
  /** In reading order, without OCR's debris. */
  lines: PageLine[];
  /** The size of most of its text. */
  usualSize: number;
  /** Of its lines that have a word. */
  largestSize: number;
  /** Where the heading of its abstract is, if it has one. */
  abstractTop: number | undefined;
  /** All that is not prose, folded. */
  displayed: string;
  /** Whether it is mostly running text, as an article's first page is and a cover is not. */
  isDense: boolean;
  isScan: boolean;
}

/** A page with more lines is a table or a map, and its first lines are all that could matter. */
const MAX_LINES = 300;
const DENSE_PROSE_LINES = 8;
/** The spaced dots that lead to a page number, in a list of contents. */
const LEADER = /(?:\. ){6}/;

export function preparePage(layout: Page): PreparedPage {
  const lines = linesInBlocks(layout)
    .slice(0, MAX_LINES)
    .map(({ line, block }): PageLine => {
      const wording = { folded: foldWords(line.text), capitals: isCapitals(line.text) };
      return { ...line, ...wording, block, role: "text", linesAbove: 0, proseAbove: 0 };
    })
    .filter((line) => !isDebris(line) && !LEADER.test(line.text));
  linkNeighbours(lines);
  markProse(lines);
  for (const line of lines) if (line.role !== "prose") line.role = roleOf(line);
  countLinesAbove(lines);
  return {
    layout,
    lines,
    usualSize: median(lines.flatMap((line) => line.words.map(() => line.size))),
    largestSize: Math.max(1, ...lines.filter(({ text }) => /\p{L}{3}|\p{Lo}/u.test(text)).map(({ size }) => size)),
    abstractTop: lines.find(({ folded }) => ABSTRACT_FIRST.test(folded))?.box.top,
    displayed: lines.flatMap(({ role, folded }) => (role === "prose" ? [] : folded)).join(" "),
    isDense: lines.filter((line) => line.role === "prose").length >= DENSE_PROSE_LINES,
    isScan: layout.readFrom !== "text",
  };
}

function countLinesAbove(lines: PageLine[]): void {
  inPrintedOrder(lines).forEach((line, at) => {
    const { above } = line;
    line.linesAbove = at;
    line.proseAbove = above ? above.proseAbove + Number(above.role === "prose") : 0;
  });
}

/** Row by row, as titles and bylines are read, whatever columns the page has. */
export function inPrintedOrder(lines: readonly PageLine[]): PageLine[] {
  const downwards = lines.toSorted((a, b) => a.box.top - b.box.top);
  const rows = runsOf(downwards, ([first], line) => isSameRow(first.box, line.box));
  return rows.flatMap((row) => row.sort((a, b) => a.box.left - b.box.left));
}

function isDebris({ folded, text }: PageLine): boolean {
  return !/\S\S|\d \d \d \d/.test(folded) && !/^&$|\p{L}\.\s?\p{L}\./u.test(text) && !UNSPACED_SCRIPT.test(text);
}

function linkNeighbours(lines: PageLine[]): void {
  const downwards = lines.toSorted((a, b) => a.box.top - b.box.top);
  const isStacked = (one: PageLine, other: PageLine): boolean =>
    !isSameRow(one.box, other.box) && overlapX(one.box, other.box) > 0;
  for (const [at, line] of downwards.entries()) {
    line.above = downwards.slice(0, at).findLast((other) => isStacked(line, other));
    for (const other of downwards.slice(at + 1)) {
      if (isSameRow(line.box, other.box)) linkSideways(line, other);
      else if (isStacked(line, other)) line.below = other;
      if (line.below) break;
    }
  }
}

function linkSideways(one: PageLine, other: PageLine): void {
  const left = one.box.left < other.box.left ? one : other;
  const right = left === one ? other : one;
  if (!left.right || right.box.left < left.right.box.left) left.right = right;
  if (!right.left || left.box.right > right.left.box.right) right.left = left;
}

/** From one baseline to the next, in type sizes: about 1.2 when set close, and 2.3 when double spaced. */
export function pitch(upper: Line, lower: Line): number {
  return (lower.box.bottom - upper.box.bottom) / Math.max(upper.size, lower.size);
}

/** The smaller size over the larger. */
export function sizeRatio(a: Line, b: Line): number {
  return Math.min(a.size, b.size) / Math.max(a.size, b.size);
}

/** Whether two lines share a left edge, a centre or a right edge. */
export function isAligned(a: Line, b: Line): boolean {
  const offsets = [a.box.left - b.box.left, centreX(a.box) - centreX(b.box), a.box.right - b.box.right];
  return offsets.some((offset) => Math.abs(offset) < 1.5 * a.size);
}

/** How far down its page a line starts, from 0 to 1. */
export function depthOf(line: Line, { layout }: PreparedPage): number {
  return line.box.top / layout.height;
}

/** Whether a line is where running heads and feet go. */
export function isInMargin(line: Line, page: PreparedPage): boolean {
  return depthOf(line, page) < 0.1 || depthOf(line, page) > 0.86;
}

/** Or else in small type low on the page, as a footnote is. */
export const isInMarginOrNote = (line: Line, page: PreparedPage): boolean =>
  isInMargin(line, page) || (depthOf(line, page) > 0.6 && line.size < 0.95 * page.usualSize);

/** The line and those under or over it, nearest first. */
export function linesFrom(line: PageLine | undefined, way: "above" | "below", count: number): PageLine[] {
  const lines: PageLine[] = [];
  for (let next = line; next && lines.length < count; next = next[way]) lines.push(next);
  return lines;
}

/** The line and those under or over it, nearest first, for as long as each continues the last. */
export function linesWhile(
  first: PageLine,
  way: "above" | "below",
  continues: (last: PageLine, next: PageLine) => boolean,
  most = Infinity,
): NonEmpty<PageLine> {
  const lines: NonEmpty<PageLine> = [first];
  for (let next = first[way]; next && lines.length < most && continues(lastOf(lines), next); next = next[way])
    lines.push(next);
  return lines;
}

/** The label of a value that stands in a cell of its own: "Published:" beside or over it. */
export function labelOf(line: PageLine): PageLine | undefined {
  const { left, above } = line;
  if (left && (/[:：]$/.test(left.text) || (left.words.length <= 3 && left.role === "text"))) return left;
  return above && /[:：]$/.test(above.text) && !above.right && pitch(above, line) < 3 ? above : undefined;
}

/** A word or two set close over a value, as a label is in a margin, where it has no colon. */
export function captionOver(line: PageLine): PageLine | undefined {
  const { above } = line;
  return above && above.words.length <= 3 && !/\d/.test(above.text) && pitch(above, line) < 1.7 ? above : undefined;
}

/** Prose is three or more wordy lines of one size under each other, with a sentence's end among them. */
function markProse(lines: PageLine[]): void {
  const wordy = new Set(lines.filter(isWordy));
  const continues = (line: PageLine, below: PageLine): boolean =>
    wordy.has(below) && sizeRatio(line, below) > 0.85 && pitch(line, below) < 2.7;
  for (const first of wordy) {
    if (first.role === "prose") continue;
    const run = linesWhile(first, "below", continues);
    const isSentences = run.length > 4 || run.some((line) => /\p{Ll}{2}\.(?: |$)|。/u.test(line.text));
    const startsSentence = run.some((line) => /\p{Ll}{3}\. +\p{Lu}\p{Ll}+ \p{Ll}/u.test(line.text));
    if (isSentences && run.length >= (startsSentence ? 2 : 3)) for (const line of run) line.role = "prose";
  }
  // A line full of names or figures, and a paragraph's short last line, are prose like their neighbours.
  for (const line of lines) {
    const { above } = line;
    if (above?.role !== "prose" || above.block !== line.block || sizeRatio(above, line) < 0.9) continue;
    if (pitch(above, line) < 1.6 && (wordy.has(line) || !/[.:]$/.test(above.text))) line.role = "prose";
  }
}

function isWordy({ text, words }: PageLine): boolean {
  if (UNSPACED_SCRIPT.test(text)) return text.length > 24 && countOf(text, /[，。、]/g) > 0;
  return words.length >= 5 && shareOf(words, (word) => /^\p{Ll}/u.test(word.text)) >= 0.5;
}

const hasExactType = ({ font, words }: Line): boolean => font !== undefined && words[0].confidence === undefined;

export function hasSameType(line: Line & { capitals: boolean }, other: Line & { capitals: boolean }): boolean {
  // A scan's sizes are estimates, and its faces unknown.
  const isScanned = !hasExactType(line) || !hasExactType(other);
  const isSameFace = isScanned || (line.font === other.font && line.bold === other.bold);
  return isSameFace && sizeRatio(line, other) > (isScanned ? 0.87 : 0.97) && line.capitals === other.capitals;
}

/** Whether two lines under each other are set as one: in one type, with no more than a blank line between them. */
export const isSetAsOne = (upper: PageLine, lower: PageLine): boolean =>
  hasSameType(upper, lower) && pitch(upper, lower) < 2.7;

/** Whether the wording runs from one line into the next: "a study of / tides", "tides / in harbours". */
export function runsOn(upper: PageLine, lower: PageLine): boolean {
  if (lower.role === "by" || lower.role === "circumstance") return false;
  const end = lastWord(upper.text);
  const start = firstWord(lower.text);
  const isLink = (word: string): boolean => word.length > 1 && isFunctionWord(word);
  return (
    /[:,–—-]$/.test(end) ||
    isLink(end) ||
    /^\p{Ll}/u.test(start) ||
    (lower.capitals && start !== "THE" && isLink(start))
  );
}
