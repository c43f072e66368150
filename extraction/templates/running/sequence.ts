import { centreY, isSameRow, overlapX } from "../../layout/geometry.ts";
import type { Block, Box, Line, Page } from "../../layout/model.ts";
import { linesInBlocks } from "../../layout/text.ts";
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
  const rows: Item[][] = [];
  for (const item of items.toSorted((a, b) => centreY(boxOf(a)) - centreY(boxOf(b)))) {
    const row = rows.at(-1);
    if (row?.[0] && isSameRow(boxOf(row[0]), boxOf(item))) row.push(item);
    else rows.push([item]);
  }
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
