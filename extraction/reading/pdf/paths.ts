import { heightOf, union, widthOf } from "../../layout/geometry.ts";
import type { Box } from "../../layout/model.ts";
import type { Matrix } from "./pen.ts";

// pdfjs writes a path as one list: each step's code, then its coordinates.
const MOVE = 0;
const LINE = 1;
const CLOSE = 4;

/** In points. */
const THICKEST_RULE = 5;
const SHORTEST_RULE = 10;

export function hasCurves(path: Float32Array): boolean {
  for (let at = 0; at < path.length; at += path[at] === CLOSE ? 1 : 3) {
    if (path[at] !== MOVE && path[at] !== LINE && path[at] !== CLOSE) return true;
  }
  return false;
}

/** The box on the page around points that are given as x, y, x, y... */
export function boxOf(points: number[], [a, b, c, d, e, f]: Matrix): Box {
  const corners: Box[] = [];
  for (let at = 0; at < points.length; at += 2) {
    const x = points[at] ?? 0;
    const y = points[at + 1] ?? 0;
    const left = a * x + c * y + e;
    const top = b * x + d * y + f;
    corners.push({ left, top, right: left, bottom: top });
  }
  return union(corners);
}

/** The level and upright strokes of a path without curves, or its thin filled shapes. */
export function rulesOf(path: Float32Array, matrix: Matrix, stroked: boolean): Box[] {
  const shapes: number[][] = [];
  for (let at = 0; at < path.length; at += path[at] === CLOSE ? 1 : 3) {
    if (path[at] === MOVE) shapes.push([]);
    const shape = shapes.at(-1) ?? [];
    shape.push(...(path[at] === CLOSE ? shape.slice(0, 2) : path.subarray(at + 1, at + 3)));
  }
  return (stroked ? shapes.flatMap(sidesOf) : shapes).map((points) => boxOf(points, matrix)).filter(isRule);
}

function sidesOf(points: number[]): number[][] {
  return Array.from({ length: Math.max(0, points.length / 2 - 1) }, (_, side) => points.slice(2 * side, 2 * side + 4));
}

function isRule(box: Box): boolean {
  const thickness = Math.min(widthOf(box), heightOf(box));
  const length = Math.max(widthOf(box), heightOf(box));
  return thickness <= THICKEST_RULE && length >= Math.max(SHORTEST_RULE, 8 * thickness);
}
