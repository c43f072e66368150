import type { NonEmpty } from "../../../common/non-empty.ts";
import { hasCode } from "../../../extraction/input-error.ts";
import { MAX_PAGE_BYTES, type SavedPage } from "../../../extraction/listings/page/saved-page.ts";
import type { Omission } from "../../../extraction/omission.ts";
import { looksLikePage } from "../../../extraction/reading/file-kinds.ts";
import { isNamedAsText, wrappingOf } from "../../../extraction/reading/office/kinds.ts";
import { mediaTypeOf } from "../../../extraction/reading/original.ts";
import type { Fetched } from "../../fetch/fetcher.ts";
import { storeOriginal } from "../../storage/originals.ts";
import { type Library, transaction } from "../core/library.ts";
import { admitFiles, admitPage } from "../intake/imports/admission.ts";
import { LARGEST_FETCHED_FILE, linkedFile, preferIfFirst } from "../intake/imports/linked-files.ts";
import { noteOmissions } from "../intake/imports/omissions.ts";
import type { ItemWithImport } from "../intake/imports/outcomes.ts";
import { readPage } from "./read-page.ts";
import { type ReadPage, storeListing } from "./store.ts";

const MOST_PAGES = 20;

const GO_ON = "Import this address to read on.";
const PAST_LIMIT = {
  code: "PAGE_LIMIT",
  reason: `The listing goes on past the limit of ${MOST_PAGES} pages. ${GO_ON}`,
};
const OTHER_SITE = { code: "OTHER_SITE", reason: `The listing goes on at another site. ${GO_ON}` };

function isDocument({ url, mediaType, bytes }: Fetched): boolean {
  const { pathname } = new URL(url);
  const isText = mediaType === "text/plain" && isNamedAsText(pathname) && !looksLikePage(pathname, bytes);
  return isText || mediaTypeOf(bytes) !== undefined || wrappingOf(bytes) !== undefined;
}

/** Fetches an import's URL. A document goes the way of any file; a listing is read, with the pages that continue it. */
export async function fetchItem(library: Library, itemId: string, signal: AbortSignal): Promise<void> {
  const item = await library.db.importItem.findFirst({
    where: { id: itemId, kind: "URL", outcome: "PENDING" },
    include: { import: true },
  });
  if (!item) return;
  const fetched = await library.fetcher.get(item.path, { mostBytes: LARGEST_FETCHED_FILE });
  if (!isDocument(fetched) && !item.recordId) {
    const { pages, stop } = await pagesFrom(library, item, fetched, signal);
    const passedOver = [...pages.flatMap(({ listing }) => listing.passedOver), ...(stop ? [stop] : [])];
    await noteOmissions(library, item.importId, passedOver);
    return storeListing(library, item, pages, { isCut: stop !== undefined && stop.code !== "NO_RECORDS" });
  }
  const file = await linkedFile(library, item, fetched);
  if (!file) return;
  const original = await storeOriginal(library, [file.bytes]);
  await transaction(library, async (tx) => {
    await admitFiles(tx, item.importId, [{ path: file.url, ...original }], async (admitted) => {
      for (const { documentId } of admitted) {
        await tx.db.importItem.update({ where: { id: item.id }, data: { kind: "FILE", documentId } });
        await preferIfFirst(tx, item, documentId);
      }
    });
  });
}

async function storePage(library: Library, { url, bytes, charset }: SavedPage): Promise<string> {
  const original = await storeOriginal(library, [bytes]);
  return transaction(library, async (tx) => {
    const id = await admitPage(tx, url, original);
    if (charset) await tx.db.document.update({ where: { id }, data: { charset } });
    return id;
  });
}

async function keepForTeaching(library: Library, { id }: ItemWithImport, page: SavedPage): Promise<void> {
  const documentId = await storePage(library, page);
  await transaction(library, ({ db }) => db.importItem.updateMany({ where: { id }, data: { documentId } }));
}

/** `stop` is the next page, if there is one that was not read. */
async function pagesFrom(
  library: Library,
  item: ItemWithImport,
  first: Fetched,
  signal: AbortSignal,
): Promise<{ pages: NonEmpty<ReadPage>; stop?: Omission }> {
  const fetchPage = (url: string): Promise<SavedPage> => {
    signal.throwIfAborted();
    return library.fetcher.get(url, { mostBytes: MAX_PAGE_BYTES });
  };
  let pages: NonEmpty<ReadPage> | undefined;
  const seen = new Set([item.path, first.url]);
  for (let page: SavedPage = first; ;) {
    const { url } = page;
    const ontology = pages?.[0].listing.ontology ?? item.ontology;
    let listing: ReadPage["listing"];
    try {
      listing = await readPage(library, { ...item, ontology }, page, fetchPage);
    } catch (error) {
      if (!hasCode(error, "NO_RECORDS")) throw error;
      if (!pages) {
        await keepForTeaching(library, item, page);
        throw error;
      }
      // A last page often says only that there is nothing more.
      return { pages, stop: { path: url, code: error.code, reason: `The listing ends here. ${error.message}` } };
    }
    const read = { listing, documentId: await storePage(library, page) };
    pages = pages ? [...pages, read] : [read];
    const { next } = listing;
    if (next === undefined || seen.has(next)) return { pages };
    if (new URL(next).origin !== new URL(url).origin) return { pages, stop: { path: next, ...OTHER_SITE } };
    if (pages.length >= MOST_PAGES) return { pages, stop: { path: next, ...PAST_LIMIT } };
    seen.add(next);
    // If a later page cannot be had, the whole listing fails: its records would otherwise be flagged as gone.
    page = await fetchPage(next);
  }
}
