import { type PageWords, pageWordsOf, turnedBack } from "../../../extraction/layout/page-words.ts";
import type { PlacedWord } from "../../../extraction/layout/placed-words.ts";
import { pageOf } from "../../../extraction/layout/text.ts";
import { remembered } from "../../../extraction/remembered.ts";
import type { Document } from "../../generated/prisma/client.ts";
import { getJson, putJson } from "../../storage/derived.ts";
import type { Caller } from "../core/caller.ts";
import type { Library } from "../core/library.ts";
import { documentWithPage } from "./documents.ts";
import { layoutOf } from "./layouts.ts";
import { pagedKey, pagesOf } from "./renditions.ts";

/** A page's words, where they stand on its picture. */
export interface TextLayer {
  words: PlacedWord[];
  /** Degrees clockwise by which the picture would have to be turned for them to stand upright. */
  turn: number;
}

const wordsKey = (document: Document, page: number): string => pagedKey(document, `page-${page}-words.json.gz`);

/** They are kept apart from the text that search reads, which is a fraction of their size. */
export function keepWords(library: Library, document: Document, page: number, words: PageWords): Promise<void> {
  return putJson(library.storage, wordsKey(document, page), words);
}

async function knownWords(library: Library, document: Document, page: number): Promise<PageWords | undefined> {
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

const onPicture = (words: PlacedWord[], { turn }: PageWords): PlacedWord[] =>
  words.map((word) => ({ ...word, box: turnedBack(word.box, turn) }));

/** The words of a page with their places, for pointing at values. */
export async function getPageWords(caller: Caller, id: string, page: number): Promise<PlacedWord[]> {
  const found = await wordsOfPage(caller.library, await documentWithPage(caller, id, page), page);
  return onPicture(found.blocks.flat(), found);
}

/** With `onlyRecognised` nothing is read, and there is an answer only for a page that OCR has read already. */
export async function getTextLayer(
  caller: Caller,
  id: string,
  page: number,
  onlyRecognised: boolean,
): Promise<TextLayer | null> {
  const document = await documentWithPage(caller, id, page);
  const found = await (onlyRecognised ? knownWords : wordsOfPage)(caller.library, document, page);
  if (!found || (onlyRecognised && !found.isRecognised)) return null;
  return { words: onPicture([...found.blocks, ...found.stamps].flat(), found), turn: found.turn };
}
