import { InputError } from "../input-error.ts";
import type { Omission } from "../omission.ts";
import type { Listing, ListingRequest } from "./model.ts";
import type { SavedPage } from "./page/saved-page.ts";

/** How many other pages are read for one listing. */
const MOST_LINKS = 200;
/** Links are followed two deep, so the third answer wants nothing. */
const ROUNDS = 2;

const PAST_LIMIT = new InputError("LINK_LIMIT", `It is past the limit of ${MOST_LINKS} links from one page.`);

export function unreadLink(url: string, { code, message }: InputError): Omission {
  return { path: url, code, reason: `This linked page was not read, so its record may lack details. ${message}` };
}

/**
 * Reads a listing, and again with the pages that it wanted. `load` gives nothing for a page that is not to be looked
 * for, such as one that was not saved, and throws an `InputError` for one that failed.
 */
export async function withLinkedPages(
  request: ListingRequest,
  read: (request: ListingRequest) => Promise<Listing>,
  load: (url: string) => Promise<SavedPage | undefined>,
): Promise<Listing> {
  let listing = await read(request);
  const linked: NonNullable<ListingRequest["linked"]> = [];
  const ontologies = request.ontologies.filter(({ name }) => name === listing.ontology);
  const passedOver: Omission[] = [];
  let tried = 0;
  async function attempt(url: string): Promise<SavedPage | null> {
    try {
      if (tried >= MOST_LINKS) throw PAST_LIMIT;
      const page = await load(url);
      if (page) tried++;
      return page ?? null;
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      tried++;
      passedOver.push(unreadLink(url, error));
      return null;
    }
  }
  for (let round = 0; round < ROUNDS; round++) {
    const before = linked.length;
    for (const url of listing.wanted) linked.push({ url, page: await attempt(url) });
    if (!linked.slice(before).some(({ page }) => page)) break;
    listing = await read({ ...request, ontologies, chosen: true, linked });
  }
  return { ...listing, passedOver: [...passedOver, ...listing.passedOver] };
}
