import { isNonEmpty } from "../../../common/non-empty.ts";
import { InputError } from "../../../extraction/input-error.ts";
import type { PageText } from "../../../extraction/reading/full-text.ts";
import type { Document } from "../../generated/prisma/client.ts";
import { getJson, putJson } from "../../storage/derived.ts";
import { type Library, type Transaction, transaction } from "../core/library.ts";
import { keepWords } from "./page-words.ts";
import { pagedKey, pagesOf } from "./renditions.ts";

/** Few enough that a range of scanned pages takes under a minute, which is all that an interruption loses. */
const RANGE_PAGES = 10;
/** A long document's text goes to the index after its first range, then at this many pages, and at its end. */
const INDEXED_EVERY = 200;

const RANGE_LIMIT_MS = 10 * 60 * 1000;

export const textKey = (document: Pick<Document, "sha256"> & { laidOut?: boolean }, first: number): string =>
  pagedKey(document, `text-${first}.json.gz`);

/** Where the text that has been read so far is stored. */
export const textKeysOf = (document: Pick<Document, "sha256" | "laidOut" | "textPages">): string[] =>
  Array.from({ length: Math.ceil(document.textPages / RANGE_PAGES) }, (_, at) =>
    textKey(document, at * RANGE_PAGES + 1),
  );

async function textOfRange(library: Library, document: Document, first: number): Promise<PageText[]> {
  const key = textKey(document, first);
  const stored = await getJson<PageText[]>(library.storage, key);
  if (stored) return stored;
  const pool = library.backlogPool;
  const last = Math.min(first + RANGE_PAGES - 1, document.pageCount ?? 0);
  const read = await pagesOf(library, document, pool)
    .then((paged) => pool.run("text", { ...paged, first, last }, { timeLimitMs: RANGE_LIMIT_MS }))
    .catch((error: unknown) => {
      if (!(error instanceof InputError)) throw error;
      // The document's other pages can still be searched, and `recto verify` has these tried again.
      library.log.warn({ err: error, document: document.name, first, last }, "Some pages' text could not be read");
      return [];
    });
  for (const { page, recognised } of read) if (recognised) await keepWords(library, document, page, recognised);
  const pages = read.map(({ page, text }) => ({ page, text }));
  await putJson(library.storage, key, pages);
  return pages;
}

/** Reads the next range of a document's pages, and queues the one after. */
export async function readMoreText(library: Library, document: Document): Promise<void> {
  const { id, textPages, pageCount, laidOut } = document;
  if (pageCount === null || textPages >= pageCount) return;
  await textOfRange(library, document, textPages + 1);
  const reached = Math.min(textPages + RANGE_PAGES, pageCount);
  await transaction(library, async (tx) => {
    const { count } = await tx.db.document.updateMany({
      where: { id, textPages, laidOut },
      data: { textPages: reached },
    });
    if (count > 0 && reached < pageCount) await tx.enqueue("text", [{ documentId: id }]);
    if (count > 0 && (reached === pageCount || reached % INDEXED_EVERY === RANGE_PAGES)) await markTextStale(tx, [id]);
  });
}

/** Has a document's text read again from the first range that gave none. */
export async function mendText(library: Library, document: Document): Promise<void> {
  const failed: number[] = [];
  for (let first = 1; first <= document.textPages; first += RANGE_PAGES)
    if (!(await getJson<PageText[]>(library.storage, textKey(document, first)))?.length) failed.push(first);
  if (!isNonEmpty(failed)) return;
  for (const first of failed) await library.storage.remove(textKey(document, first));
  await transaction(library, async (tx) => {
    await tx.db.document.updateMany({ where: { id: document.id }, data: { textPages: failed[0] - 1 } });
    await tx.enqueue("text", [{ documentId: document.id }]);
  });
}

export async function markTextStale(tx: Transaction, documentIds: string[], { parted = false } = {}): Promise<void> {
  if (documentIds.length === 0) return;
  await tx.db.staleText.createMany({ data: documentIds.map((documentId) => ({ documentId, parted })) });
  await tx.enqueue("passages", [{}]);
}

/** The text that has been read so far, range by range. */
export async function* fullTextOf(library: Library, document: Document): AsyncIterable<PageText[]> {
  for (let first = 1; first <= document.textPages; first += RANGE_PAGES)
    yield await textOfRange(library, document, first);
}
