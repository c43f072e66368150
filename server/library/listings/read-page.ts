import { hasCode, InputError } from "../../../extraction/input-error.ts";
import { withLinkedPages } from "../../../extraction/listings/follow.ts";
import type { Listing } from "../../../extraction/listings/model.ts";
import type { SavedPage } from "../../../extraction/listings/page/saved-page.ts";
import { isUrl } from "../../../extraction/reading/file-kinds.ts";
import { notFound } from "../core/input.ts";
import type { Library } from "../core/library.ts";
import type { ItemWithImport } from "../intake/imports/outcomes.ts";
import { liveOntologies, type LiveOntology } from "./ontologies.ts";
import { withWebLinks } from "./saved-links.ts";

/** One that an ontology has read. */
export type FittedListing = Listing & { ontology: string };

/** Reads a page with the ontology that a person chose, or with the best that fits. Throws if it has no records. */
export async function readPage(
  library: Library,
  item: ItemWithImport,
  page: SavedPage,
  load: (url: string) => Promise<SavedPage | undefined>,
): Promise<FittedListing> {
  async function readWith(ontologies: LiveOntology[], chosen: boolean): Promise<FittedListing> {
    const listing = await withLinkedPages(
      { page, ontologies: ontologies.map(({ name, source, decisions }) => ({ name, source, decisions })), chosen },
      (request) => library.pool.run("readListing", request),
      load,
    );
    const { ontology, notice } = listing;
    if (notice || ontology === null) throw new InputError("NO_RECORDS", notice ?? "No ontology fits this page.");
    return { ...(await withWebLinks(library, page, listing)), ontology };
  }

  const live = await liveOntologies(library);
  const asked = item.ontology ?? item.import.ontology;
  if (asked !== null)
    return readWith([live.find(({ name }) => name === asked) ?? notFound(`ontology as "${asked}"`)], true);
  const earlier = await library.db.listing.findUnique({
    where: { collectionId_address: { collectionId: item.import.collectionId, address: item.path } },
    select: { ontology: true },
  });
  // An ontology that was made for a listing keeps it. A saved page of the same name may be another site's, and must fit.
  const own = live.find(({ name, isShipped }) => name === earlier?.ontology && !isShipped);
  try {
    if (own) return await readWith([own], isUrl(item.path));
  } catch (error) {
    if (!hasCode(error, "NO_RECORDS")) throw error;
  }
  // The first of those that fit alike wins, so a copy never takes its model's pages.
  return readWith(
    live.filter(({ automatic }) => automatic).toSorted((a, b) => a.since - b.since),
    false,
  );
}
