import { runsOf } from "../lists.ts";
import { boxAround, centreY, widthOf } from "./geometry.ts";
import { RIGHT_TO_LEFT } from "./glyphs/words.ts";
import type { Block, Box } from "./model.ts";

/** White space of this height, in points, across all columns ends them: what follows is a new part of the page. */
const SECTION_GAP = 20;
/** Boxes may overlap by this many points and still count as apart. */
const SLACK = 2;

/**
 * Cuts the page along its white space, again and again: into sections from top to bottom, and those into columns.
 *
 *     1111111111111
 *     22222   44444
 *                      a gap in both columns at once does not end them, unless it is a SECTION_GAP or is ruled
 *     33333   55555
 */
export function inReadingOrder(blocks: Block[], rules: Box[]): Block[] {
  if (blocks.length < 2) return blocks;
  const sections = findSections(blocks, rules);
  const parts = sections.length > 1 ? sections : findColumns(blocks);
  if (parts.length > 1) return parts.flatMap((part) => inReadingOrder(part, rules));
  // Blocks that interlock have no white space to cut along. The topmost goes first, which may free the rest.
  const [first, ...rest] = blocks.toSorted((a, b) => a.box.top - b.box.top || a.box.left - b.box.left);
  return first ? [first, ...inReadingOrder(rest, rules)] : rest;
}

function findSections(blocks: Block[], rules: Box[]): Block[][] {
  const bands = split(blocks, "top", "bottom");
  return runsOf(bands, (section, band) => continuesColumns(section.flat(), band, rules)).map((section) =>
    section.flat(),
  );
}

function continuesColumns(section: Block[], band: Block[], rules: Box[]): boolean {
  const above = boxAround(section);
  const below = boxAround(band);
  if (below.top - above.bottom > SECTION_GAP || section.every((block) => block.lines.length === 1)) return false;
  const ruled = rules.some(
    (rule) =>
      centreY(rule) > above.bottom - SLACK && centreY(rule) < below.top + SLACK && widthOf(rule) > 0.8 * widthOf(above),
  );
  return (
    !ruled && split(section, "left", "right").length > 1 && split([...section, ...band], "left", "right").length > 1
  );
}

function findColumns(blocks: Block[]): Block[][] {
  const columns = split(blocks, "left", "right");
  const fromRight = blocks.filter((block) => RIGHT_TO_LEFT.test(block.lines[0].text)).length > blocks.length / 2;
  return fromRight ? columns.reverse() : columns;
}

/** Groups of blocks that white space parts along one axis. */
function split(blocks: Block[], start: "top" | "left", end: "bottom" | "right"): Block[][] {
  const groups: Block[][] = [];
  let reached = -Infinity;
  for (const block of blocks.toSorted((a, b) => a.box[start] - b.box[start])) {
    if (block.box[start] > reached - SLACK) groups.push([]);
    groups.at(-1)?.push(block);
    reached = Math.max(reached, block.box[end]);
  }
  return groups;
}
