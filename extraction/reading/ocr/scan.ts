import sharp, { type Sharp } from "sharp";
import type { Page } from "../../layout/model.ts";
import type { Original } from "../original.ts";
import { type Bitmap, type Blob, findBlobs, inkShare, toBitmap } from "./bitmap.ts";
import { findLetters, findSkew, isSideways, type Letter } from "./ink.ts";

/** A page's picture, with its lines level. It may still be upside down. */
export interface Scan {
  bitmap: Bitmap;
  turn: Page["turn"];
  skew: number;
  blobs: Blob[];
  letters: Letter[];
}

/** A page with fewer letters than this is blank. */
const FEWEST_LETTERS = 8;

export const isBlank = (scan: Scan): boolean => scan.letters.length < FEWEST_LETTERS;

export async function scanPage(original: Original, number: number, dpi: number): Promise<Scan> {
  let points = 0;
  const picture = await original.picture(number, ({ width }) => {
    points = width;
    return dpi / 72;
  });
  const { data, info } = await greys(picture);
  let bitmap = toBitmap(data, info.width, info.height, info.width / points);
  // Light letters on a dark cover, or a negative from microfilm.
  if (inkShare(bitmap) > 0.6) bitmap = await redraw(bitmap, (image) => image.negate());

  let scan = survey(bitmap, 0, 0);
  if (isBlank(scan)) return scan;
  if (isSideways(scan.letters)) scan = await turnScan(scan, 90);
  const skew = findSkew(scan.letters, scan.bitmap);
  return skew === 0 ? scan : survey(await level(scan.bitmap, skew), scan.turn, skew);
}

export async function turnScan({ bitmap, turn, skew }: Scan, by: 90 | 180): Promise<Scan> {
  return survey(await redraw(bitmap, (image) => image.rotate(by)), ((turn + by) % 360) as Page["turn"], skew);
}

function survey(bitmap: Bitmap, turn: Page["turn"], skew: number): Scan {
  const blobs = findBlobs(bitmap, "rows");
  return { bitmap, turn, skew, blobs, letters: findLetters(blobs, bitmap) };
}

/** Turns the picture about its centre, and keeps its size. */
export async function level(bitmap: Bitmap, degrees: number): Promise<Bitmap> {
  const { width, height } = bitmap;
  const turned = await redraw(bitmap, (image) => image.rotate(degrees, { background: "white" }));
  return redraw(turned, (image) => {
    const left = (turned.width - width) >> 1;
    const top = (turned.height - height) >> 1;
    return Math.min(left, top) < 0 ? image : image.extract({ left, top, width, height });
  });
}

async function redraw({ pixels, width, height, scale }: Bitmap, change: (image: Sharp) => Sharp): Promise<Bitmap> {
  const { data, info } = await greys(change(sharp(pixels, { raw: { width, height, channels: 1 } })));
  return toBitmap(data, info.width, info.height, scale);
}

export function greys(image: Sharp): Promise<{ data: Buffer; info: { width: number; height: number } }> {
  // Green alone is close to how light a colour looks, and far quicker than a true conversion.
  return image.extractChannel("green").raw().toBuffer({ resolveWithObject: true });
}
