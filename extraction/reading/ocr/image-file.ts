import sharp, { type Metadata, type Sharp } from "sharp";
import { InputError } from "../../input-error.ts";
import type { Layout } from "../../layout/model.ts";
import { type Original, pixelsFor } from "../original.ts";
import { pixelShape } from "./pixel-shape.ts";

type Size = { width: number; height: number };

/** The long side of A4, in points. */
const USUAL_PAGE = 842;
const MOST_PIXELS = 16_383 ** 2;

/** A TIFF, PNG or JPEG scan: pages that are each one image, with no text. */
export async function openImage(file: string, mediaType: Layout["mediaType"]): Promise<Original> {
  // libvips would keep files open and pictures in memory, for a second use that never comes.
  sharp.cache(false);
  const isTiff = mediaType === "image/tiff";
  // libtiff would refuse a strip of over 50 MB. The limits on pixels and on the process's memory still hold.
  const load = (page: number): Sharp =>
    sharp(file, { page: page - 1, failOn: "truncated", autoOrient: true, unlimited: isTiff, limitInputPixels: false });
  async function headerOf(page: number): Promise<Metadata> {
    const header = await load(page).metadata().catch(refuseDamaged);
    if (header.width * header.height > MOST_PIXELS)
      throw new InputError("IMAGE_TOO_LARGE", "The image has more than 268 million pixels.");
    return header;
  }
  const measure = async (page: number): Promise<Size> =>
    sizeOf(await headerOf(page), isTiff ? await pixelShape(file, page) : 1);
  const { pages = 1 } = await headerOf(1);
  return {
    mediaType,
    pageCount: isTiff ? pages : 1,
    properties: async () => ({}),
    async content(page) {
      const { width, height } = await measure(page);
      const images = [{ left: 0, top: 0, right: width, bottom: height }];
      return { width, height, glyphs: [], hidden: false, images, rules: [], shapes: 0 };
    },
    async picture(page, scaleFor) {
      const size = await measure(page);
      const resized = load(page)
        .flatten({ background: "white" })
        .resize({ ...pixelsFor(size, scaleFor(size)), fit: "fill" });
      const { data, info } = await resized.raw().toBuffer({ resolveWithObject: true }).catch(refuseDamaged);
      return sharp(data, { raw: info });
    },
    close: async () => {},
  };
}

/** In points. Cameras and screenshots state a resolution that means nothing, and are taken to show a usual page. */
function sizeOf(metadata: Metadata, shape: number): Size {
  const { density = 0, orientation = 1 } = metadata;
  const across = metadata.width;
  const down = metadata.height * shape;
  // From 5 on, an orientation turns the picture on its side.
  const isOnItsSide = orientation >= 5;
  const width = isOnItsSide ? down : across;
  const height = isOnItsSide ? across : down;
  const scale = density >= 100 ? 72 / density : USUAL_PAGE / Math.max(width, height);
  return { width: width * scale, height: height * scale };
}

function refuseDamaged(cause: Error): never {
  throw new InputError("DAMAGED_FILE", "The image is damaged or cut short.", { cause });
}
