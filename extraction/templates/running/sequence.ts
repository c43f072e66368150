import { isNonEmpty } from "../../../common/non-empty.ts";
import { toBlock } from "../../layout/blocks.ts";
import { centreY, isSameRow, overlapX } from "../../layout/geometry.ts";
import type { Block, Box, Line, Page } from "../../layout/model.ts";
import { linesInBlocks } from "../../layout/text.ts";
import { runsOf } from "../../lists.ts";
import { remembered } from "../../remembered.ts";
import type { Order } from "../model.ts";
import { tokensOf } from "./phrase.ts";

export interface LineInBlock {
  line: Line;
  block: Block;
}

/** The lines that a rule sees, in the order in which it sees them. */
export interface Sequence {
  page: Page;
  entries: LineInBlock[];
}

export const lineTokens = remembered((line: Line): string[] => tokensOf(line.text));

/** From the top down, and from the left within a row. */
export function inRows<Item>(items: Item[], boxOf: (item: Item) => Box): Item[][] {
  const downwards = items.toSorted((a, b) => centreY(boxOf(a)) - centreY(boxOf(b)));
  const rows = runsOf(downwards, ([first], item) => isSameRow(boxOf(first), boxOf(item)));
  return rows.map((row) => row.sort((a, b) => boxOf(a).left - boxOf(b).left));
}

const inReadingOrder = remembered((page: Page): Sequence => ({
  page,
  entries: linesInBlocks(page).filter(({ line }) => line.text.trim() !== ""),
}));

const inRowOrder = remembered((page: Page): Sequence => ({
  page,
  entries: inRows(inReadingOrder(page).entries, ({ line }) => line.box).flat(),
}));

export function sequenceOf(page: Page, order: Order = "reading"): Sequence {
  return order === "reading" ? inReadingOrder(page) : inRowOrder(page);
}

/** The lines of one cell or row, as one block. */
export function sequenceOfLines(page: Page, lines: Line[]): Sequence {
  if (!isNonEmpty(lines)) return { page, entries: [] };
  const block = toBlock(lines, page.width);
  return { page, entries: lines.map((line) => ({ line, block })) };
}

export const isUnder = ({ box }: Line, upper: Line): boolean =>
  centreY(box) > upper.box.bottom && overlapX(box, upper.box) > 0;

/**
 * A sequence in which a line and those under it come first, and how many these are. The others stay in sight, so that
 * a condition can still ask what stands beside a line.
 */
export function fromColumnOf(begin: number, { page, entries }: Sequence): { sequence: Sequence; count: number } {
  const first = entries[begin]!.line;
  const isInColumn = ({ line }: LineInBlock): boolean => line === first || isUnder(line, first);
  const column = entries.filter(isInColumn);
  const others = entries.filter((entry) => !isInColumn(entry));
  return { sequence: { page, entries: [...column, ...others] }, count: column.length };
}
