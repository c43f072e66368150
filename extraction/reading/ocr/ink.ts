import { areaOf, centreX, centreY, heightOf, overlapX, overlapY, widthOf } from "../../layout/geometry.ts";
import type { Box } from "../../layout/model.ts";
import { round } from "../../numbers.ts";
import { type Bitmap, type Blob, findBlobs, toPoints } from "./bitmap.ts";

// What the ink on a scan tells before any of it is read. Lengths are in points.
const LETTER = { smallest: 3, largest: 60 };
/** `piece` is the shortest run that can be part of one. `slenderness` is its least length, in thicknesses. */
const RULE = { shortest: 36, shortestUpright: 15, thickest: 4, piece: 9, slenderness: 14 };
/** An upright stroke shorter than this is a rule only where it meets a level one. Otherwise it is a large letter's. */
const SHORTEST_LONE_UPRIGHT = 60;
const SMALLEST_PICTURE = 40;
/** In degrees. */
const SKEW = { most: 8, step: 0.1, negligible: 0.15 };

/** A shape of a letter's size that has another like it close by, as a speck has not. */
export interface Letter extends Blob {
  /** Its nearest neighbour stands above or below it, and not beside it. */
  stacked: boolean;
}

export function findLetters(blobs: Blob[], { scale }: Bitmap): Letter[] {
  const extent = (blob: Blob): number => Math.max(widthOf(blob.box), heightOf(blob.box));
  const shapes = blobs
    .filter((blob) => extent(blob) >= LETTER.smallest * scale && extent(blob) <= LETTER.largest * scale)
    .sort((a, b) => centreY(a.box) - centreY(b.box));
  return shapes.flatMap((shape, index) => {
    let nearest = 1.6 * extent(shape);
    let stacked: boolean | undefined;
    for (const direction of [-1, 1]) {
      for (let at = index + direction; ; at += direction) {
        const other = shapes[at];
        if (!other) break;
        const down = Math.abs(centreY(other.box) - centreY(shape.box));
        if (down > nearest) break;
        const across = Math.abs(centreX(other.box) - centreX(shape.box));
        if (across > nearest || extent(other) < 0.5 * extent(shape) || extent(other) > 2 * extent(shape)) continue;
        const distance = Math.hypot(across, down);
        if (distance < nearest) {
          nearest = distance;
          stacked = down > across;
        }
      }
    }
    return stacked === undefined ? [] : [{ ...shape, stacked }];
  });
}

/** Letters are closer to each other than lines are, so their neighbours show which way the lines run. */
export function isSideways(letters: Letter[]): boolean {
  return letters.filter((letter) => letter.stacked).length > 0.6 * letters.length;
}

/** The degrees clockwise that level the lines: those at which the most letters' feet fall on the same rows. */
export function findSkew(letters: Letter[], bitmap: Bitmap): number {
  const rowHeight = 0.7 * bitmap.scale;
  let best = 0;
  let bestScore = 0;
  // From the middle outwards, so that a tie leaves the page as it is.
  for (let count = 0; count <= (2 * SKEW.most) / SKEW.step; count++) {
    const degrees = Math.ceil(count / 2) * SKEW.step * (count % 2 ? 1 : -1);
    const slope = Math.tan((degrees * Math.PI) / 180);
    const rows = new Uint32Array(Math.ceil((bitmap.height + 2 * bitmap.width) / rowHeight));
    for (const { box } of letters) rows[Math.floor((box.bottom + slope * centreX(box) + bitmap.width) / rowHeight)]!++;
    const score = rows.reduce((sum, feet, row) => sum + (feet + (rows[row + 1] ?? 0)) ** 2, 0);
    if (score > bestScore) {
      best = degrees;
      bestScore = score;
    }
  }
  return Math.abs(best) < SKEW.negligible ? 0 : round(best);
}

export interface Stroke extends Blob {
  along: "rows" | "columns";
}

export function findRules(bitmap: Bitmap): Stroke[] {
  const { scale } = bitmap;
  const strokes = (along: Stroke["along"], lengthOf: (box: Box) => number, shortest: number): Stroke[] =>
    findBlobs(bitmap, along, Math.ceil(RULE.piece * scale))
      .filter(({ box, ink }) => lengthOf(box) >= shortest * scale && ink / lengthOf(box) <= RULE.thickest * scale)
      .filter(({ box, ink }) => lengthOf(box) > (RULE.slenderness * ink) / lengthOf(box))
      .map((blob) => ({ ...blob, along }));
  const level = strokes("rows", widthOf, RULE.shortest);
  const meets = (a: Blob, b: Blob): boolean => overlapX(a.box, b.box) > -scale && overlapY(a.box, b.box) > -scale;
  const upright = strokes("columns", heightOf, RULE.shortestUpright).filter(
    (stroke) => heightOf(stroke.box) >= SHORTEST_LONE_UPRIGHT * scale || level.some((rule) => meets(rule, stroke)),
  );
  return [...level, ...upright];
}

/** Tesseract takes a form's rules for letters, or its cells for pictures. Strokes that cross a rule are kept. */
export function eraseRules(bitmap: Bitmap, rules: Stroke[]): Bitmap {
  const { width, threshold } = bitmap;
  const pixels = new Uint8Array(bitmap.pixels);
  for (const { along, runs, box, ink } of rules) {
    const trackStep = along === "rows" ? width : 1;
    const step = along === "rows" ? 1 : width;
    const thickness = Math.ceil(ink / Math.max(widthOf(box), heightOf(box))) + Math.ceil(bitmap.scale);
    for (const { track, start, end } of runs) {
      for (let at = track * trackStep + start * step; at < track * trackStep + end * step; at += step) {
        let before = 1;
        let after = 1;
        while (before <= thickness && (pixels[at - before * trackStep] ?? 255) < threshold) before++;
        while (after <= thickness && (pixels[at + after * trackStep] ?? 255) < threshold) after++;
        if (before + after - 1 > thickness) continue;
        // One pixel further, for the rule's grey edge.
        for (let across = -before; across <= after; across++) pixels[at + across * trackStep] = 255;
      }
    }
  }
  return { ...bitmap, pixels };
}

/** Logos, seals and photographs: large shapes with too much ink to be a frame. In points. */
export function findPictures(blobs: Blob[], bitmap: Bitmap): Box[] {
  return blobs
    .filter(({ box }) => Math.min(widthOf(box), heightOf(box)) >= SMALLEST_PICTURE * bitmap.scale)
    .filter(({ box, ink }) => ink > 0.15 * areaOf(box))
    .map(({ box }) => toPoints(box, bitmap));
}
