import { type PageWords, pageWordsOf } from "../layout/page-words.ts";
import { textOf } from "../layout/text.ts";
import { NO_CACHE } from "./cache.ts";
import { type Paged, withOriginal } from "./original.ts";
import { peekAt, readPage } from "./page-reader.ts";

export interface PageText {
  page: number;
  text: string;
}

export interface ReadText extends PageText {
  /** Of a page that was read by OCR, which would take seconds to do again. */
  recognised?: PageWords;
}

export function readWords({ page, ...paged }: Paged & { page: number }): Promise<PageWords> {
  return withOriginal(paged, async (original) =>
    pageWordsOf(await readPage(original, await peekAt(original, page), NO_CACHE)),
  );
}

/** The text of each page from `first` to `last`, by OCR where need be. */
export function readText({ first, last, ...paged }: Paged & { first: number; last: number }): Promise<ReadText[]> {
  return withOriginal(paged, async (original) => {
    const texts: ReadText[] = [];
    for (let page = first; page <= Math.min(last, original.pageCount); page++) {
      const read = await readPage(original, await peekAt(original, page), NO_CACHE);
      texts.push({ page, text: textOf(read), ...(read.readFrom === "ocr" && { recognised: pageWordsOf(read) }) });
    }
    return texts;
  });
}
