import { type PlacedWord, placedWords } from "../layout/placed-words.ts";
import { textOf } from "../layout/text.ts";
import { NO_CACHE } from "./cache.ts";
import { withOriginal } from "./original.ts";
import { peekAt, readPage } from "./page-reader.ts";

export interface PageText {
  page: number;
  text: string;
}

export function readWords({ file, page }: { file: string; page: number }): Promise<PlacedWord[]> {
  return withOriginal(file, async (original) =>
    placedWords(await readPage(original, await peekAt(original, page), NO_CACHE)),
  );
}

/** The text of each page from `first` to `last`, by OCR where need be. */
export function readText({ file, first, last }: { file: string; first: number; last: number }): Promise<PageText[]> {
  return withOriginal(file, async (original) => {
    const texts: PageText[] = [];
    for (let page = first; page <= Math.min(last, original.pageCount); page++) {
      texts.push({ page, text: textOf(await readPage(original, await peekAt(original, page), NO_CACHE)) });
    }
    return texts;
  });
}
