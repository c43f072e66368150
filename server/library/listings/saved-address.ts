import type { ListingRecord } from "../../../extraction/listings/model.ts";
import type { Library } from "../library.ts";
import { pairRecords } from "./matching.ts";
import { detailsOf } from "./store.ts";

/** A page is a later copy of a listing if it has this share of the listing's records, or if most of its own are there. */
const SHARED = { ofListing: 1 / 3, ofPage: 2 / 3 };
/** A short advertisement with a new price is this like its old self. Two that only share their form are not. */
const LEAST_LIKENESS = 0.75;

/**
 * What a saved page's listing is known by. Any site's page may be saved as `index.html`, so its path names an earlier
 * listing only if their records agree. Otherwise it is a new one, `index.html (2)`.
 */
export async function savedAddress(
  { db }: Library,
  collectionId: string,
  path: string,
  records: ListingRecord[],
): Promise<string> {
  let best: { address: string; shared: number } | undefined;
  for (let number = 1; ; number++) {
    const address = number === 1 ? path : `${path} (${number})`;
    const listing = await db.listing.findUnique({
      where: { collectionId_address: { collectionId, address } },
      select: { sources: { select: { details: true } } },
    });
    if (!listing) return best?.address ?? address;
    // Links are left out: the `1.html` of one saved site looks like that of any other.
    const known = listing.sources.map(detailsOf).map(({ text, keys, gone }) => ({ text, keys, gone }));
    const { pairs } = pairRecords(records, known);
    const sure = pairs.filter(({ likeness = 1 }) => likeness >= LEAST_LIKENESS).flatMap((pair) => pair.known ?? []);
    const current = (some: typeof known): number => some.filter(({ gone }) => !gone).length;
    const isSame = current(sure) >= SHARED.ofListing * current(known) || sure.length >= SHARED.ofPage * records.length;
    if (isSame && sure.length > (best?.shared ?? -1)) best = { address, shared: sure.length };
  }
}
