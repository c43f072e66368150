import { lastOf, type NonEmpty } from "../../common/non-empty.ts";
import { pairsOf, runsOf } from "../lists.ts";
import { median } from "../numbers.ts";
import { baselineOf } from "./content.ts";
import { boxAround, centreX, centreY, overlapX, widthOf } from "./geometry.ts";
import type { Alignment, Block, Box, Line } from "./model.ts";

// The pitch is the distance from one baseline to the next, in ems.
/** Up to this pitch, lines belong together unless something parts them. */
const SINGLE_SPACING = 1.6;
/** Up to this pitch, they belong together where the text runs on from one to the next. */
const DOUBLE_SPACING = 2.7;
/** A pitch this many times that of the lines around it is the space between paragraphs. */
const PARAGRAPH_SPACING = 1.22;

export interface PageFrame {
  pageWidth: number;
  rules: Box[];
  /** Sizes and weights are estimates. */
  scanned: boolean;
}

/** Groups lines into blocks: first into stacks of like lines, which are then cut into paragraphs. */
export function findBlocks(lines: Line[], frame: PageFrame): Block[] {
  return findStacks(lines, frame)
    .flatMap((stack) => cutStack(stack, frame))
    .map((group) => toBlock(group, frame.pageWidth));
}

export function toBlock(lines: NonEmpty<Line>, pageWidth: number): Block {
  return { box: boxAround(lines), alignment: alignmentOf(lines, pageWidth), lines };
}

const pitchOf = (above: Line, below: Line): number =>
  (baselineOf(below) - baselineOf(above)) / Math.max(above.size, below.size);

function findStacks(lines: Line[], frame: PageFrame): Line[][] {
  const sorted = lines.toSorted((a, b) => baselineOf(a) - baselineOf(b) || a.box.left - b.box.left);
  const stacks: Line[][] = [];
  const stackOf = new Map<Line, Line[]>();
  sorted.forEach((line, index) => {
    const over = neighbours(sorted, index, -1);
    const [above] = over;
    // A line over two columns, or under two, belongs to neither.
    const stack =
      above && over.length === 1 && neighbours(sorted, sorted.lastIndexOf(above, index), 1).length === 1
        ? stackOf.get(above)
        : undefined;
    if (above && stack?.at(-1) === above && areAlike(above, line, frame)) {
      stack.push(line);
      stackOf.set(line, stack);
    } else {
      const started = [line];
      stacks.push(started);
      stackOf.set(line, started);
    }
  });
  return stacks;
}

/** The lines of the nearest row straight above (-1) or below (1) a line. */
function neighbours(sorted: Line[], index: number, direction: 1 | -1): Line[] {
  const found: Line[] = [];
  const line = sorted[index];
  if (!line) return found;
  let reach = DOUBLE_SPACING * line.size;
  for (let at = index + direction; ; at += direction) {
    const other = sorted[at];
    if (!other) break;
    const distance = Math.abs(baselineOf(other) - baselineOf(line));
    if (distance > reach) break;
    if (distance < 0.5 * line.size || overlapX(line.box, other.box) <= 0) continue;
    if (found.length === 0) reach = distance + 0.4 * line.size;
    found.push(other);
  }
  return found;
}

function areAlike(above: Line, below: Line, { rules, scanned }: PageFrame): boolean {
  const ratio = Math.max(above.size, below.size) / Math.min(above.size, below.size);
  if (ratio > (scanned ? 1.25 : 1.08)) return false;
  // A bold word or two do not end a paragraph; a change from one line to the next does.
  const weightChanges = above.bold !== below.bold && lastOf(above.words).bold !== below.words[0].bold;
  const hasOneWeight = (line: Line): boolean => line.words.every((word) => word.raised || word.bold === line.bold);
  if (weightChanges && hasOneWeight(above) && hasOneWeight(below)) return false;
  return !rules.some((rule) => liesBetween(rule, above, below));
}

function liesBetween(rule: Box, above: Line, below: Line): boolean {
  const y = centreY(rule);
  if (y < baselineOf(above) || y > centreY(below.box) || overlapX(rule, below.box) < 0.5 * widthOf(below.box))
    return false;
  const underlines = y < above.box.bottom + 0.1 * above.size && widthOf(rule) < widthOf(above.box) + above.size;
  return !underlines;
}

function cutStack(stack: Line[], { scanned }: PageFrame): NonEmpty<Line>[] {
  const pitches = pairsOf(stack).map(([above, below]) => pitchOf(above, below));
  return runsOf(stack, (paragraph, line, at) => {
    const above = lastOf(paragraph);
    const pitch = pitchOf(above, line);
    const around = Math.min(pitches[at - 2] ?? Infinity, pitches[at] ?? Infinity);
    const ends =
      pitch > Math.max(1, around) * PARAGRAPH_SPACING + (scanned ? 0.15 : 0) ||
      (pitch > SINGLE_SPACING && !runsOn(above, line, stack)) ||
      startsParagraph(above, line, stack[at + 1]);
    return !ends;
  });
}

/** The upper line is long, and so full that the next word would not have fitted. */
function runsOn(above: Line, below: Line, stack: Line[]): boolean {
  const measure = Math.max(...stack.map((line) => widthOf(line.box)));
  const next = widthOf(below.words[0].box);
  const inLine =
    Math.abs(centreX(above.box) - centreX(below.box)) < 1.5 * above.size ||
    Math.abs(above.box.left - below.box.left) < 5 * above.size;
  return inLine && widthOf(above.box) > 18 * above.size && widthOf(above.box) + next > 0.85 * measure;
}

/**
 *     the end of a paragraph.
 *         An indented line that fills
 *     the measure, and one that is not indented
 */
function startsParagraph(above: Line, line: Line, below: Line | undefined): boolean {
  if (!below) return false;
  const indent = (line.box.left - above.box.left) / line.size;
  const returns = Math.abs(below.box.left - above.box.left) < 0.3 * line.size;
  return indent > 0.7 && indent < 6 && returns && /[.:?!”")]$/.test(above.text) && line.box.right > above.box.right - 1;
}

function alignmentOf(lines: Line[], pageWidth: number): Alignment {
  const box = boxAround(lines);
  const em = median(lines.map((line) => line.size));
  const agree = (some: Line[], edge: (box: Box) => number, tolerance: number): boolean => {
    const usual = median(some.map((line) => edge(line.box)));
    return some.filter((line) => Math.abs(edge(line.box) - usual) <= tolerance * em).length > 0.75 * some.length;
  };
  // The first line may be indented, and the last may fall short.
  const left = agree(lines.length > 2 ? lines.slice(1) : lines, (each) => each.left, 0.4);
  const right = agree(lines, (each) => each.right, 0.4);
  if (lines.length > 2 && left && agree(lines.slice(0, -1), (each) => each.right, 0.25)) {
    if (lines.length > 3 || widthOf(box) > 15 * em) return "justified";
  }
  if (left && right) return alignmentOnPage(box, pageWidth);
  if (agree(lines, centreX, 0.8) && !agree(lines, (each) => each.left, 0.1)) return "centre";
  return right && !left ? "right" : "left";
}

/** Lines of one length say nothing about each other, so their place on the page decides. */
function alignmentOnPage(box: Box, pageWidth: number): Alignment {
  if (Math.abs(centreX(box) - pageWidth / 2) < 0.04 * pageWidth) return "centre";
  return box.left > 0.4 * pageWidth && box.right > 0.8 * pageWidth ? "right" : "left";
}
