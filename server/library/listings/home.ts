import { maxBy, uniq } from "es-toolkit";
import type { ListingRecord } from "../../../extraction/listings/model.ts";
import { groupBy } from "../../../extraction/lists.ts";
import { isUrl } from "../../../extraction/reading/file-kinds.ts";
import type { ImportItem } from "../../generated/prisma/client.ts";
import { idsOf } from "../core/ids.ts";
import type { Database, Transaction } from "../core/library.ts";
import { detailsOf } from "./details.ts";
import { pairRecords } from "./matching.ts";

// A listing belongs to a collection, and follows its records when people move them to another.

/** A page is a later copy of a listing if it has this share of the listing's records, or if most of its own are there. */
const SHARED = { ofListing: 1 / 3, ofPage: 2 / 3 };
/** A short advertisement with a new price is this like its old self. Two that only share their form are not. */
const LEAST_LIKENESS = 0.75;

export interface ListingHome {
  /** What the listing is known by in its collection. */
  address: string;
  /** The sources of its records that were moved here from another collection. */
  adopted: string[];
}

interface ArrivedListing extends Pick<ImportItem, "path" | "listingId"> {
  collectionId: string;
  records: ListingRecord[];
}

type Earlier = { id: string; details: unknown }[];

const isCopyOf = (path: string, address: string): boolean =>
  address.startsWith(path) && /^(?: \(\d+\))?$/.test(address.slice(path.length));

/** Any site's page may be saved as `index.html`. A later one is `index.html (2)`. */
function freeAddress(listings: { address: string }[], path: string): string {
  const taken = new Set(listings.map(({ address }) => address));
  let address = path;
  for (let number = 2; taken.has(address); number++) address = `${path} (${number})`;
  return address;
}

/** How many records a page has in common with an earlier listing, if that is enough to make it a copy of it. */
function sharedWith(records: ListingRecord[], sources: Earlier): number | undefined {
  // Links are left out: the `1.html` of one saved site looks like that of any other.
  const known = sources.map(detailsOf).map(({ text, keys, gone }) => ({ text, keys, gone }));
  const { pairs } = pairRecords(records, known);
  const sure = pairs.filter(({ likeness = 1 }) => likeness >= LEAST_LIKENESS).flatMap((pair) => pair.known ?? []);
  const current = (some: typeof known): number => some.filter(({ gone }) => !gone).length;
  const isSame = current(sure) >= SHARED.ofListing * current(known) || sure.length >= SHARED.ofPage * records.length;
  return isSame ? sure.length : undefined;
}

function likest<Candidate extends { sources: Earlier }>(
  { path, records }: ArrivedListing,
  candidates: Candidate[],
): Candidate | undefined {
  const scored = candidates.flatMap((candidate) => {
    const shared = isUrl(path) ? candidate.sources.length : sharedWith(records, candidate.sources);
    return shared === undefined ? [] : { candidate, shared };
  });
  return maxBy(scored, ({ shared }) => shared)?.candidate;
}

/** By their former listing. An earlier release dropped that with its collection, and those are known by their page. */
async function movedHere(
  db: Database,
  { collectionId, path, records }: ArrivedListing,
): Promise<{ sources: Earlier }[]> {
  const urls = uniq(records.flatMap(({ spans }) => spans[0]?.url ?? []));
  const sources = await db.$queryRaw<(Earlier[number] & { listingId: string | null; address: string | null })[]>`
    SELECT "Source".id, details, "listingId", address FROM "Source"
    JOIN "Record" ON "Record".id = "recordId" LEFT JOIN "Listing" ON "Listing".id = "listingId"
    WHERE kind = 'LISTING' AND "Record"."collectionId" = ${collectionId} AND CASE
      WHEN "listingId" IS NULL THEN details #>> '{spans,0,url}' = ANY(${urls})
      ELSE "Listing"."collectionId" <> ${collectionId} AND starts_with(address, ${path}) END`;
  const own = sources.filter(({ address }) => address === null || isCopyOf(path, address));
  return [...groupBy(own, ({ listingId }) => listingId ?? "").values()].map((group) => ({ sources: group }));
}

/** A URL names its listing. A saved page's path does so only if their records agree. */
export async function homeOf(db: Database, arrival: ArrivedListing): Promise<ListingHome> {
  const { collectionId, path, listingId } = arrival;
  const listings = await db.listing.findMany({ where: { collectionId }, select: { id: true, address: true } });
  const named = listings.find(({ id, address }) => id === listingId || (isUrl(path) && address === path));
  if (named) return { address: named.address, adopted: [] };
  const namesakes = await db.listing.findMany({
    where: { id: { in: listings.flatMap(({ id, address }) => (isCopyOf(path, address) ? id : [])) } },
    select: { address: true, sources: { select: { id: true, details: true } } },
    orderBy: { id: "asc" },
  });
  const own = likest(arrival, namesakes);
  if (own) return { address: own.address, adopted: [] };
  const moved = likest(arrival, await movedHere(db, arrival));
  // Among those that it was compared with. One that another worker has made since may be this very listing.
  const address = isUrl(path) ? path : freeAddress(listings, path);
  return { address, adopted: moved?.sources.map(({ id }) => id) ?? [] };
}

/** Before a collection is removed, its listings go to the collections that have their records now. */
export async function handOverListings({ db }: Transaction, collectionId: string): Promise<void> {
  const listings = await db.listing.findMany({
    where: { collectionId, sources: { some: {} } },
    include: { sources: { select: { id: true, record: { select: { collectionId: true } } } } },
  });
  for (const { sources, ontology, readAt, discarded, address: former } of listings) {
    for (const [home, moved] of groupBy(sources, ({ record }) => record.collectionId)) {
      const there = await db.listing.findMany({ where: { collectionId: home }, select: { address: true } });
      const address = isUrl(former) ? former : freeAddress(there, former.replace(/ \(\d+\)$/, ""));
      const { id: listingId } = await db.listing.upsert({
        where: { collectionId_address: { collectionId: home, address } },
        create: { collectionId: home, address, ontology, readAt, discarded: discarded ?? [] },
        update: {},
      });
      await db.source.updateMany({ where: { id: { in: idsOf(moved) } }, data: { listingId } });
    }
  }
}
