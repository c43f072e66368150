import type { Box } from "../layout/model.ts";
import type { Region } from "../values/model.ts";
import { warpedLikeness } from "./warp.ts";

const ROWS = 20;
const COLUMNS = 15;

/** A number for each row: a bit for each of its text cells, and above those a bit for each image cell. */
export type Grid = number[];

/** Boxes are in thousandths of the page. */
export function gridOf(text: Box[], images: Box[]): Grid {
  return Array.from({ length: ROWS }, (_, row) => {
    const textCells = cellsUnder(text, row);
    return textCells | ((cellsUnder(images, row) & ~textCells) << COLUMNS);
  });
}

/** A cell counts when a box covers the middle of its width. By area, a cover's single lines would count for nothing. */
function cellsUnder(boxes: Box[], row: number): number {
  let cells = 0;
  for (const { left, top, right, bottom } of boxes) {
    if (bottom * ROWS <= row * 1000 || top * ROWS >= (row + 1) * 1000) continue;
    const end = Math.min(COLUMNS, Math.round((right * COLUMNS) / 1000));
    for (let column = Math.max(0, Math.round((left * COLUMNS) / 1000)); column < end; column++) cells |= 1 << column;
  }
  return cells;
}

/** From 0 to 1. Rows may slide up and down. */
export function gridLikeness(a: Grid, b: Grid): number {
  return warpedLikeness(a, b, (one, other) => (one === other ? 1 : countBits(one & other) / countBits(one | other)));
}

function countBits(bits: number): number {
  let count = 0;
  for (let rest = bits; rest !== 0; rest &= rest - 1) count++;
  return count;
}

/** The cells that hold text or an image, in fractions of the page. */
export function filledCells(grid: Grid): Region[] {
  return grid.flatMap((bits, row) =>
    Array.from({ length: COLUMNS }, (_, column) => column)
      .filter((column) => ((bits | (bits >> COLUMNS)) >> column) & 1)
      .map((column) => ({ x: column / COLUMNS, y: row / ROWS, width: 1 / COLUMNS, height: 1 / ROWS })),
  );
}
