import type { Document } from "../generated/prisma/client.ts";
import { derivedKey, getJson, putJson } from "../storage/derived.ts";
import { originalKey } from "../storage/originals.ts";
import { type Library, transaction } from "./library.ts";

/** Few enough that a range of scanned pages takes under a minute, which is all that an interruption loses. */
const RANGE_PAGES = 10;

export interface PageText {
  page: number;
  text: string;
}

async function textOfRange(library: Library, document: Document, first: number): Promise<PageText[]> {
  const key = derivedKey(document, `text-${first}.json.gz`);
  const stored = await getJson<PageText[]>(library.storage, key);
  if (stored) return stored;
  const file = await library.storage.localFile(originalKey(document));
  const last = Math.min(first + RANGE_PAGES - 1, document.pageCount ?? 0);
  const pages = await library.pool.run("text", { file, first, last });
  await putJson(library.storage, key, pages);
  return pages;
}

/** Reads the next range of a document's pages, and queues the one after. */
export async function readMoreText(library: Library, document: Document): Promise<void> {
  const { id, textPages, pageCount } = document;
  if (pageCount === null || textPages >= pageCount) return;
  await textOfRange(library, document, textPages + 1);
  const reached = Math.min(textPages + RANGE_PAGES, pageCount);
  await transaction(library, async (tx) => {
    const { count } = await tx.db.document.updateMany({ where: { id, textPages }, data: { textPages: reached } });
    if (count > 0 && reached < pageCount) await tx.enqueue("text", [{ documentId: id }]);
  });
}

/** The text that has been read so far, range by range. */
export async function* fullTextOf(library: Library, document: Document): AsyncIterable<PageText[]> {
  for (let first = 1; first <= document.textPages; first += RANGE_PAGES)
    yield await textOfRange(library, document, first);
}
