import { evenSample } from "../lists.ts";
import type { Tree } from "../metadata/models.ts";
import { directionOf } from "../metadata/witnesses/clues.ts";

/** The rows of a lesson, column by column, with each value replaced by the number of its bin. */
export interface BinnedTable {
  columns: { bins: Uint8Array; edges: number[]; direction: number }[];
  /** For each row: the first and second derivative of its loss. */
  slope: Float64Array;
  curve: Float64Array;
}

const BINS = 32;
const ROWS_FOR_BINS = 6000;
/** Pulls a leaf that rests on few rows towards 0. */
const CAUTION = 5;
/** The least curvature in a leaf, which is about a quarter of its doubtful rows. */
const SMALLEST_LEAF = 1;
const LEAST_GAIN = 0.1;
const LARGEST_STEP = 4;

export function tableOf(features: string[], rows: ArrayLike<number>[]): BinnedTable {
  const some = evenSample(rows, ROWS_FOR_BINS);
  const columns = features.map((name, at) => ({
    bins: new Uint8Array(rows.length),
    edges: edgesOf(Float64Array.from(some.map((row) => row[at]!)).sort()),
    direction: directionOf(name),
  }));
  rows.forEach((row, index) => {
    for (let at = 0; at < columns.length; at++) {
      const { bins, edges } = columns[at]!;
      let bin = 0;
      while (bin < edges.length && row[at]! > edges[bin]!) bin++;
      bins[index] = bin;
    }
  });
  return { columns, slope: new Float64Array(rows.length), curve: new Float64Array(rows.length) };
}

/** Adds its leaf of a tree to the score of each of some rows. Going by columns is several times as fast as by rows. */
export function addLeaves(table: BinnedTable, tree: Tree, rows: Int32Array, scores: Float64Array): void {
  if (typeof tree === "number") {
    for (let at = 0; at < rows.length; at++) scores[rows[at]!]! += tree;
    return;
  }
  const { bins, edges } = table.columns[tree[0]]!;
  const [yes, no] = parted(rows, bins, edges.indexOf(tree[1]));
  addLeaves(table, tree[2], yes, scores);
  addLeaves(table, tree[3], no, scores);
}

/** The rows up to a bin, and the rest. It reorders `rows`, whose two ends they are. */
function parted(rows: Int32Array, bins: Uint8Array, bin: number): [Int32Array, Int32Array] {
  let count = 0;
  for (let at = 0; at < rows.length; at++) {
    const row = rows[at]!;
    if (bins[row]! > bin) continue;
    rows[at] = rows[count]!;
    rows[count++] = row;
  }
  return [rows.subarray(0, count), rows.subarray(count)];
}

/** Cuts halfway between neighbouring values. They are spread over the distinct values, since the rare ones tell most. */
function edgesOf(sorted: Float64Array): number[] {
  const distinct = sorted.filter((value, at) => value !== sorted[at - 1]);
  const step = Math.max(1, (distinct.length - 1) / (BINS - 1));
  const edges = new Set<number>();
  for (let at = step / 2; at < distinct.length - 1; at += step) {
    edges.add(Number(((distinct[Math.floor(at)]! + distinct[Math.floor(at) + 1]!) / 2).toPrecision(4)));
  }
  return [...edges];
}

type Bounds = [least: number, most: number];

interface TreeSplit {
  feature: number;
  bin: number;
  gain: number;
  /** Halfway between the scores of its two sides. */
  middle: number;
}

function stepFor(slope: number, curve: number, [least, most]: Bounds): number {
  return Math.min(most, Math.max(least, -slope / (curve + CAUTION)));
}

const gainOf = (slope: number, curve: number, step: number): number =>
  -(2 * slope * step + (curve + CAUTION) * step * step);

/** `bounds` keep a clue in favour from ever lowering a score, and one against from raising it. */
export function growTree(
  table: BinnedTable,
  rows: Int32Array,
  features: number[],
  depth: number,
  bounds: Bounds = [-LARGEST_STEP, LARGEST_STEP],
): Tree {
  let slope = 0;
  let curve = 0;
  for (const row of rows) {
    slope += table.slope[row]!;
    curve += table.curve[row]!;
  }
  const split = depth > 0 ? bestSplit(table, rows, features, { slope, curve }, bounds) : undefined;
  if (!split) return stepFor(slope, curve, bounds);
  const { bins, edges, direction } = table.columns[split.feature]!;
  const lower: Bounds = [bounds[0], split.middle];
  const upper: Bounds = [split.middle, bounds[1]];
  const [yes, no] = parted(rows, bins, split.bin);
  const side = (own: Int32Array, ifRising: Bounds, ifFalling: Bounds): Tree =>
    growTree(table, own, features, depth - 1, direction === 0 ? bounds : direction > 0 ? ifRising : ifFalling);
  return [split.feature, edges[split.bin]!, side(yes, lower, upper), side(no, upper, lower)];
}

function bestSplit(
  table: BinnedTable,
  rows: Int32Array,
  features: number[],
  all: { slope: number; curve: number },
  bounds: Bounds,
): TreeSplit | undefined {
  const unsplit = gainOf(all.slope, all.curve, stepFor(all.slope, all.curve, bounds));
  const slopes = new Float64Array(BINS + 1);
  const curves = new Float64Array(BINS + 1);
  const rowSlopes = new Float64Array(rows.length);
  const rowCurves = new Float64Array(rows.length);
  rows.forEach((row, at) => {
    rowSlopes[at] = table.slope[row]!;
    rowCurves[at] = table.curve[row]!;
  });
  let best: TreeSplit | undefined;
  for (const feature of features) {
    const { bins, edges, direction } = table.columns[feature]!;
    slopes.fill(0);
    curves.fill(0);
    for (let at = 0; at < rows.length; at++) {
      const bin = bins[rows[at]!]!;
      slopes[bin]! += rowSlopes[at]!;
      curves[bin]! += rowCurves[at]!;
    }
    let slope = 0;
    let curve = 0;
    for (let bin = 0; bin < edges.length; bin++) {
      slope += slopes[bin]!;
      curve += curves[bin]!;
      if (Math.min(curve, all.curve - curve) < SMALLEST_LEAF) continue;
      const yes = stepFor(slope, curve, bounds);
      const no = stepFor(all.slope - slope, all.curve - curve, bounds);
      const gain = gainOf(slope, curve, yes) + gainOf(all.slope - slope, all.curve - curve, no) - unsplit;
      if (direction * (no - yes) >= 0 && gain > (best?.gain ?? LEAST_GAIN)) {
        best = { feature, bin, gain, middle: (yes + no) / 2 };
      }
    }
  }
  return best;
}
