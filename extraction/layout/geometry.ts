import { round } from "../numbers.ts";
import type { Region } from "../values/model.ts";
import type { Box, Page } from "./model.ts";

export type Size = Pick<Page, "width" | "height">;

export const widthOf = (box: Box): number => box.right - box.left;
export const heightOf = (box: Box): number => box.bottom - box.top;
export const areaOf = (box: Box): number => widthOf(box) * heightOf(box);
export const centreX = (box: Box): number => (box.left + box.right) / 2;
export const centreY = (box: Box): number => (box.top + box.bottom) / 2;

/** The smallest box around one or more boxes. */
export function union(boxes: readonly Box[]): Box {
  const around = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
  for (const box of boxes) {
    around.left = Math.min(around.left, box.left);
    around.top = Math.min(around.top, box.top);
    around.right = Math.max(around.right, box.right);
    around.bottom = Math.max(around.bottom, box.bottom);
  }
  return around;
}

export const boxAround = (items: readonly { box: Box }[]): Box => union(items.map((item) => item.box));

/** The width that two boxes share. Negative when they share none: it is then the gap between them. */
export const overlapX = (a: Box, b: Box): number => Math.min(a.right, b.right) - Math.max(a.left, b.left);

/** The height that two boxes share. Negative when they share none: it is then the gap between them. */
export const overlapY = (a: Box, b: Box): number => Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);

/** Whether the shorter of two boxes has its middle beside the other. */
export const isSameRow = (a: Box, b: Box): boolean => overlapY(a, b) > Math.min(heightOf(a), heightOf(b)) / 2;

/** The share of `box` that lies within `area`, from 0 to 1. */
export function shareWithin(box: Box, area: Box): number {
  return (Math.max(0, overlapX(box, area)) * Math.max(0, overlapY(box, area))) / (areaOf(box) || 1);
}

/** Where a box lies on the page's image, which is turned but not levelled. */
export function toRegion(levelled: Box, page: Size & Pick<Page, "skew">): Region {
  const box = tilt(levelled, -(page.skew ?? 0), page);
  const fraction = (value: number, whole: number): number => Math.min(1, Math.max(0, value / whole));
  const x = fraction(box.left, page.width);
  const y = fraction(box.top, page.height);
  return {
    x: round(x, 4),
    y: round(y, 4),
    width: round(fraction(box.right, page.width) - x, 4),
    height: round(fraction(box.bottom, page.height) - y, 4),
  };
}

/** Moves a box to where its centre goes when the page is turned a little, clockwise about its own centre. */
function tilt(box: Box, degrees: number, page: Size): Box {
  const sin = Math.sin((degrees * Math.PI) / 180);
  const cos = Math.cos((degrees * Math.PI) / 180);
  const x = centreX(box) - page.width / 2;
  const y = centreY(box) - page.height / 2;
  const dx = x * cos - y * sin - x;
  const dy = x * sin + y * cos - y;
  return { left: box.left + dx, top: box.top + dy, right: box.right + dx, bottom: box.bottom + dy };
}

/** Where a point lands when its page, of the size given, is turned clockwise. */
export function turnPoint(x: number, y: number, turn: Page["turn"], { width, height }: Size): [number, number] {
  if (turn === 90) return [height - y, x];
  if (turn === 180) return [width - x, height - y];
  return turn === 270 ? [y, width - x] : [x, y];
}

export function turnBox(box: Box, turn: Page["turn"], page: Size): Box {
  const [x1, y1] = turnPoint(box.left, box.top, turn, page);
  const [x2, y2] = turnPoint(box.right, box.bottom, turn, page);
  return { left: Math.min(x1, x2), top: Math.min(y1, y2), right: Math.max(x1, x2), bottom: Math.max(y1, y2) };
}

export function turnSize({ width, height }: Size, turn: Page["turn"]): Size {
  return turn % 180 === 0 ? { width, height } : { width: height, height: width };
}

export function roundBox(box: Box): Box {
  return { left: round(box.left), top: round(box.top), right: round(box.right), bottom: round(box.bottom) };
}
