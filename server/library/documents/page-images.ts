import type { Pool } from "../../../extraction/pool/pool.ts";
import type { Document } from "../../generated/prisma/client.ts";
import type { Library } from "../core/library.ts";
import { layoutOf } from "./layouts.ts";
import { pagedKey, pagesOf } from "./renditions.ts";

/** Page images come in a few widths, so that what can be rendered and stored is bounded. */
const IMAGE_WIDTHS = { small: 360, large: 1400 } as const;

export type ImageSize = keyof typeof IMAGE_WIDTHS;

const imageKey = (document: Document, page: number, size: string): string =>
  pagedKey(document, `page-${page}-${size}.webp`);

export async function forgetPageImages(library: Library, document: Document, page: number): Promise<void> {
  for (const size of Object.keys(IMAGE_WIDTHS)) await library.storage.remove(imageKey(document, page, size));
}

/** A page as WebP, rendered on first use. */
export async function pageImage(
  library: Library,
  document: Document,
  page: number,
  size: ImageSize,
  pool: Pool = library.pool,
): Promise<Uint8Array> {
  const key = imageKey(document, page, size);
  const stored = await library.storage.get(key);
  if (stored) return stored;
  const { pages } = await layoutOf(library, document);
  const image = await pool.run("render", {
    ...(await pagesOf(library, document, pool)),
    page,
    width: IMAGE_WIDTHS[size],
    turn: pages.find(({ number }) => number === page)?.turn ?? 0,
  });
  await library.storage.put(key, image);
  return image;
}
