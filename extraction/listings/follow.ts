import type { Listing, ListingRequest } from "./model.ts";
import type { SavedPage } from "./saved-page.ts";

/** How many other pages are read for one listing. */
const MOST_LINKS = 200;
/** Links are followed two deep, so the third answer wants nothing. */
const ROUNDS = 2;

/** Reads a listing, and again with the pages that it wanted. `load` gives nothing for a page that cannot be had. */
export async function withLinkedPages(
  request: ListingRequest,
  read: (request: ListingRequest) => Promise<Listing>,
  load: (url: string) => Promise<SavedPage | undefined>,
): Promise<Listing> {
  let listing = await read(request);
  const linked: NonNullable<ListingRequest["linked"]> = [];
  const ontologies = request.ontologies.filter(({ name }) => name === listing.ontology);
  for (let round = 0; round < ROUNDS; round++) {
    const before = linked.length;
    for (const url of listing.wanted.slice(0, MOST_LINKS - before))
      linked.push({ url, page: (await load(url)) ?? null });
    if (!linked.slice(before).some(({ page }) => page)) break;
    listing = await read({ ...request, ontologies, chosen: true, linked });
  }
  return listing;
}
