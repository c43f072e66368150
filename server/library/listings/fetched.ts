import { InputError } from "../../../extraction/input-error.ts";
import { MAX_PAGE_BYTES, type SavedPage } from "../../../extraction/listings/saved-page.ts";
import { mediaTypeOf } from "../../../extraction/reading/original.ts";
import type { Fetched } from "../../fetch/fetcher.ts";
import type { Import, ImportItem } from "../../generated/prisma/client.ts";
import { storeOriginal } from "../../storage/originals.ts";
import { admitFiles, admitPage } from "../imports/admission.ts";
import { type Library, transaction } from "../library.ts";
import { readPage } from "./saved-pages.ts";
import { type ReadPage, storeListing } from "./store.ts";

const MOST_PAGES = 20;
const LARGEST_FETCHED_FILE = 200 * 2 ** 20;

type Item = ImportItem & { import: Import };

/** Fetches an import's URL. A PDF goes the way of any file; a listing is read, with the pages that continue it. */
export async function fetchItem(library: Library, itemId: string, signal: AbortSignal): Promise<void> {
  const item = await library.db.importItem.findFirst({
    where: { id: itemId, kind: "URL", outcome: "PENDING" },
    include: { import: true },
  });
  if (!item) return;
  const fetched = await library.fetcher.get(item.path, { mostBytes: LARGEST_FETCHED_FILE });
  if (!mediaTypeOf(fetched.bytes) && !item.recordId)
    return storeListing(library, item, await pagesFrom(library, item, fetched, signal));
  const original = await storeOriginal(library, [fetched.bytes]);
  await transaction(library, async (tx) => {
    await admitFiles(tx, [{ importId: item.importId, path: fetched.url, ...original }], ([documentId]) =>
      tx.db.importItem.update({ where: { id: item.id }, data: { kind: "FILE", documentId } }),
    );
  });
}

async function pagesFrom(library: Library, item: Item, first: Fetched, signal: AbortSignal): Promise<ReadPage[]> {
  const fetchPage = (url: string): Promise<SavedPage> => library.fetcher.get(url, { mostBytes: MAX_PAGE_BYTES });
  const load = async (url: string): Promise<SavedPage | undefined> => {
    signal.throwIfAborted();
    return fetchPage(url).catch(() => undefined);
  };
  const pages: ReadPage[] = [];
  const seen = new Set([item.path, first.url]);
  for (let page: SavedPage | undefined = first; page;) {
    const { url, bytes }: SavedPage = page;
    const listing: ReadPage["listing"] | undefined = await readPage(
      library,
      { ontology: pages[0]?.listing.ontology ?? item.import.ontology },
      page,
      load,
    ).catch((error: unknown) => {
      // A last page often says only that there is nothing more.
      if (pages.length > 0 && error instanceof InputError && error.code === "NO_RECORDS") return undefined;
      throw error;
    });
    if (!listing) break;
    const original = await storeOriginal(library, [bytes]);
    pages.push({ listing, documentId: await transaction(library, (tx) => admitPage(tx, url, original)) });
    const { next }: { next?: string } = listing;
    const goesOn: boolean =
      next !== undefined &&
      pages.length < MOST_PAGES &&
      !seen.has(next) &&
      new URL(next).origin === new URL(url).origin;
    // If a later page cannot be had, the whole listing fails: its records would otherwise be flagged as gone.
    page = goesOn && seen.add(next!) ? await fetchPage(next!) : undefined;
  }
  return pages;
}
