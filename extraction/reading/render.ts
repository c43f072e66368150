import { InputError } from "../input-error.ts";
import { type Original, type Paged, withOriginal } from "./original.ts";

/** A page as WebP, `width` pixels wide once it has been turned, unless that would pass the cap on pixels. */
export function renderPage(input: Paged & { page: number; width: number; turn: number }): Promise<Uint8Array> {
  const { page, width, turn } = input;
  return withOriginal(input, async (original) => {
    checkPageNumber(original, page);
    const picture = await original.picture(page, (size) => width / (turn % 180 === 0 ? size.width : size.height));
    return picture.rotate(turn).webp({ quality: 80, effort: 2 }).toBuffer();
  });
}

export function checkPageNumber({ pageCount }: Original, page: number): void {
  if (Number.isInteger(page) && page >= 1 && page <= pageCount) return;
  throw new InputError("NO_SUCH_PAGE", `There is no page ${page}: the document ends at page ${pageCount}.`);
}
