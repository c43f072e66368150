import { type PlacedWord, placedWords } from "../layout/placed-words.ts";
import { textOf } from "../layout/text.ts";
import { NO_CACHE } from "./cache.ts";
import { type Paged, withOriginal } from "./original.ts";
import { peekAt, readPage } from "./page-reader.ts";

export interface PageText {
  page: number;
  text: string;
}

export function readWords({ page, ...paged }: Paged & { page: number }): Promise<PlacedWord[]> {
  return withOriginal(paged, async (original) =>
    placedWords(await readPage(original, await peekAt(original, page), NO_CACHE)),
  );
}

/** The text of each page from `first` to `last`, by OCR where need be. */
export function readText({ first, last, ...paged }: Paged & { first: number; last: number }): Promise<PageText[]> {
  return withOriginal(paged, async (original) => {
    const texts: PageText[] = [];
    for (let page = first; page <= Math.min(last, original.pageCount); page++) {
      texts.push({ page, text: textOf(await readPage(original, await peekAt(original, page), NO_CACHE)) });
    }
    return texts;
  });
}
