import { lastOf, mapNonEmpty, type NonEmpty } from "../../../common/non-empty.ts";
import type { Box } from "../../layout/model.ts";
import { groupBy } from "../../lists.ts";

/** A page in shades of grey, a byte to a pixel. Whatever is darker than `threshold` is ink. */
export interface Bitmap {
  pixels: Uint8Array;
  width: number;
  height: number;
  threshold: number;
  /** Pixels to the point. */
  scale: number;
}

/** An unbroken stretch of ink along one row or column, from `start` up to `end`. */
export interface InkRun {
  track: number;
  start: number;
  end: number;
}

/** Runs that touch: a letter, a speck, a rule. In pixels. */
export interface Blob {
  box: Box;
  ink: number;
  runs: InkRun[];
}

/** The darkest grey that is ever taken for paper, and the lightest for ink. Otsu's method alone finds ink in any noise. */
const THRESHOLDS = { least: 60, most: 215 };

/** Every seventh pixel tells as much of the greys as all of them. */
const SAMPLE_STEP = 7;

export function toBitmap(pixels: Uint8Array, width: number, height: number, scale: number): Bitmap {
  const counts = new Float64Array(256);
  for (let at = 0; at < pixels.length; at += SAMPLE_STEP) counts[pixels[at]!]!++;
  const threshold = Math.min(THRESHOLDS.most, Math.max(THRESHOLDS.least, otsu(counts)));
  return { pixels, width, height, threshold, scale };
}

/** Otsu's threshold: the cut that leaves the two sides' mean greys furthest apart, weighed by their sizes. */
function otsu(counts: Float64Array): number {
  const total = counts.reduce((sum, count) => sum + count, 0);
  const totalGrey = counts.reduce((sum, count, grey) => sum + count * grey, 0);
  let dark = 0;
  let darkGrey = 0;
  // Every cut through a range of greys that no pixel has is as good as the next, so the middle one is taken.
  const best = { spread: 0, first: 0, last: 0 };
  counts.forEach((count, grey) => {
    dark += count;
    darkGrey += count * grey;
    const spread = dark * (total - dark) * (darkGrey / dark - (totalGrey - darkGrey) / (total - dark)) ** 2;
    if (spread > best.spread) Object.assign(best, { spread, first: grey });
    if (spread === best.spread) best.last = grey;
  });
  return (best.first + best.last) / 2 + 1;
}

export function inkShare({ pixels, threshold }: Bitmap): number {
  let ink = 0;
  for (let at = 0; at < pixels.length; at += SAMPLE_STEP) if (pixels[at]! < threshold) ink++;
  return (SAMPLE_STEP * ink) / pixels.length;
}

/** A photograph can have millions of runs. Past this many, the rest of the page is left unmeasured. */
const MOST_RUNS = 1_000_000;

/** The shapes made of runs at least `shortest` pixels long, along rows or along columns. */
export function findBlobs(bitmap: Bitmap, along: "rows" | "columns", shortest = 1): Blob[] {
  const runs = findRuns(bitmap, along, shortest);
  const parents = Int32Array.from(runs.keys());
  const rootOf = (start: number): number => {
    let index = start;
    while (parents[index] !== index) {
      const grandparent = parents[parents[index]!]!;
      parents[index] = grandparent;
      index = grandparent;
    }
    return index;
  };
  let behind = 0;
  runs.forEach((run, index) => {
    const isPast = (other: InkRun): boolean =>
      other.track < run.track - 1 || (other.track === run.track - 1 && other.end < run.start);
    while (isPast(runs[behind]!)) behind++;
    for (let at = behind; runs[at]!.track < run.track && runs[at]!.start <= run.end; at++) {
      parents[rootOf(index)] = rootOf(at);
    }
  });
  const touching = [...groupBy(runs.entries(), ([index]) => rootOf(index)).values()];
  return touching.map((group) => mapNonEmpty(group, ([, run]) => run)).map((own) => toBlob(own, along));
}

function findRuns({ pixels, width, height, threshold }: Bitmap, along: "rows" | "columns", shortest: number): InkRun[] {
  const { tracks, length, trackStep, step } =
    along === "rows"
      ? { tracks: height, length: width, trackStep: width, step: 1 }
      : { tracks: width, length: height, trackStep: 1, step: width };
  const runs: InkRun[] = [];
  for (let track = 0; track < tracks && runs.length < MOST_RUNS; track++) {
    const first = track * trackStep;
    // A run that is long enough cannot hide between two looks.
    for (let at = 0; at < length; at += shortest) {
      if (pixels[first + at * step]! >= threshold) continue;
      let start = at;
      while (start > 0 && pixels[first + (start - 1) * step]! < threshold) start--;
      while (at < length && pixels[first + at * step]! < threshold) at++;
      if (at - start >= shortest) runs.push({ track, start, end: at });
    }
  }
  return runs;
}

function toBlob(runs: NonEmpty<InkRun>, along: "rows" | "columns"): Blob {
  let start = Infinity;
  let end = 0;
  let ink = 0;
  for (const run of runs) {
    start = Math.min(start, run.start);
    end = Math.max(end, run.end);
    ink += run.end - run.start;
  }
  const first = runs[0].track;
  const last = lastOf(runs).track + 1;
  const box =
    along === "rows"
      ? { left: start, top: first, right: end, bottom: last }
      : { left: first, top: start, right: last, bottom: end };
  return { box, ink, runs };
}

export function toPoints(box: Box, { scale }: Pick<Bitmap, "scale">): Box {
  return { left: box.left / scale, top: box.top / scale, right: box.right / scale, bottom: box.bottom / scale };
}

/** As a binary PGM file, which Tesseract reads and which takes no time to write. */
export function toPgm({ pixels, width, height }: Bitmap): Buffer {
  return Buffer.concat([Buffer.from(`P5\n${width} ${height}\n255\n`), pixels]);
}
