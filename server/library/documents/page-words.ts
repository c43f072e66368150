import { type PageWords, pageWordsOf } from "../../../extraction/layout/page-words.ts";
import { pageOf } from "../../../extraction/layout/text.ts";
import { remembered } from "../../../extraction/remembered.ts";
import type { Document } from "../../generated/prisma/client.ts";
import { getJson, putJson } from "../../storage/derived.ts";
import type { Library } from "../core/library.ts";
import { layoutOf } from "./layouts.ts";
import { pagedKey, pagesOf } from "./renditions.ts";

const wordsKey = (document: Document, page: number): string => pagedKey(document, `page-${page}-words.json.gz`);

/** They are kept apart from the text that search reads, which is a fraction of their size. */
export function keepWords(library: Library, document: Document, page: number, words: PageWords): Promise<void> {
  return putJson(library.storage, wordsKey(document, page), words);
}

export async function knownWords(library: Library, document: Document, page: number): Promise<PageWords | undefined> {
  const laidOut = pageOf(await layoutOf(library, document), page);
  // The picture of a layout's page has been turned already.
  return laidOut ? { ...pageWordsOf(laidOut), turn: 0 } : getJson<PageWords>(library.storage, wordsKey(document, page));
}

/** The reader asks for a page's marks and its text at once, and OCR takes seconds. */
const underWay = remembered<Library, Map<string, Promise<PageWords>>>(() => new Map());

/** The original is opened only for a page that has not been read with its boxes before. */
export async function wordsOfPage(library: Library, document: Document, page: number): Promise<PageWords> {
  async function find(): Promise<PageWords> {
    const known = await knownWords(library, document, page);
    if (known) return known;
    const words = await library.pool.run("words", { ...(await pagesOf(library, document, library.pool)), page });
    await keepWords(library, document, page, words);
    return words;
  }
  const reading = underWay(library);
  const key = wordsKey(document, page);
  const words = reading.get(key) ?? find().finally(() => reading.delete(key));
  reading.set(key, words);
  return words;
}
