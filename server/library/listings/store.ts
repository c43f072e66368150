import type { Listing, ListingRecord } from "../../../extraction/listings/model.ts";
import type { Doubt } from "../../../extraction/values/doubts.ts";
import type { Extraction } from "../../../extraction/values/model.ts";
import { storable } from "../../database/storable.ts";
import type { Import, ImportItem, Outcome, Prisma, Source } from "../../generated/prisma/client.ts";
import { ulid } from "../ids.ts";
import { type Library, type Transaction, transaction } from "../library.ts";
import { inBatches } from "../paging.ts";
import { extractionOf, textsOf } from "../records/draft.ts";
import { catalogueSources, type SourceReading } from "../records/sources.ts";
import { WRITE_BATCH, type Written } from "../records/write.ts";
import { pairRecords } from "./matching.ts";

/** What a listing's source keeps beside its values. */
export interface ListingDetails extends Omit<ListingRecord, "extraction" | "ownText"> {
  ontology: string;
  /** The listing no longer has it. */
  gone?: true;
}

export const detailsOf = (source: { details: unknown }): ListingDetails => source.details as ListingDetails;

/** One page of a listing, as it was read. */
export interface ReadPage {
  documentId: string;
  listing: Listing;
}

interface Extent {
  /** What the listing is known by. */
  address?: string;
  /** It has more pages than were read, so a record that is missing may be on those. */
  isCut?: boolean;
}

const MOST_DISCARDED = 200;

const doubted = (extraction: Extraction, doubt: Doubt): Extraction => ({
  ...extraction,
  confidence: Math.min(extraction.confidence, 0.5),
  doubts: [doubt, ...extraction.doubts],
});

/** Brings a listing's records up to date: adds new ones, updates the known, and flags those that are gone. */
export async function storeListing(
  library: Library,
  item: ImportItem & { import: Import },
  pages: ReadPage[],
  { address = item.path, isCut = false }: Extent = {},
): Promise<void> {
  const { collectionId } = item.import;
  const ontology = pages[0]!.listing.ontology!;
  const state = {
    ontology,
    readAt: new Date(),
    discarded: storable(
      pages.flatMap(({ listing }) => listing.discarded).slice(0, MOST_DISCARDED),
    ) as unknown as Prisma.InputJsonValue,
  };
  const { id: listingId } = await transaction(library, ({ db }) =>
    db.listing.upsert({
      where: { collectionId_address: { collectionId, address } },
      create: { collectionId, address, ...state },
      update: state,
    }),
  );
  const { id: changeSetId } = await library.db.changeSet.create({
    data: { kind: "INTAKE", summary: `Read from ${address}`, actor: item.import.actor },
  });

  /** Gives nothing if another worker, with the same listing, has added records that these may be. */
  async function pairAndStore(): Promise<Outcome | undefined> {
    const sources = await library.db.source.findMany({ where: { listingId }, orderBy: { id: "asc" } });
    const keys = new Set(sources.map(({ key }) => key));
    let needsReview = false;
    for (const batch of inBatches(
      readingsOf(pages, sources, { listingId, home: { collectionId } }, isCut),
      WRITE_BATCH,
    )) {
      const isStored = await transaction(library, async (tx) => {
        await tx.db.$executeRaw`SELECT 1 FROM "Listing" WHERE id = ${listingId} FOR NO KEY UPDATE`;
        if ((await tx.db.source.count({ where: { listingId } })) !== keys.size) return false;
        const written = await catalogueSources(tx, changeSetId, batch);
        for (const { key } of batch) keys.add(key);
        needsReview ||= written.some((record) => record.state === "NEEDS_REVIEW");
        if (item.import.fetchFiles) await fetchLinkedFiles(tx, item.importId, written);
        return true;
      });
      if (!isStored) return undefined;
    }
    return needsReview ? "NEEDS_REVIEW" : "CATALOGUED";
  }

  let outcome: Outcome | undefined;
  while (!outcome) outcome = await pairAndStore();
  await transaction(library, ({ db }) =>
    db.importItem.updateMany({ where: { id: item.id }, data: { outcome, documentId: pages[0]!.documentId } }),
  );
}

function readingsOf(
  pages: ReadPage[],
  sources: Source[],
  place: Pick<SourceReading, "listingId" | "home">,
  isCut: boolean,
): SourceReading[] {
  const ontology = pages[0]!.listing.ontology!;
  const documentOf = new Map(
    pages.flatMap(({ documentId, listing }) => listing.records.map((record) => [record, documentId] as const)),
  );
  const { pairs, gone } = pairRecords(
    [...documentOf.keys()],
    sources.map((source) => ({ ...detailsOf(source), source })),
  );

  const shared = { kind: "LISTING", ...place } as const;
  return [
    ...pairs.map(({ record, known, doubtful }) => {
      const { extraction, ownText: _inText, ...details } = record;
      return {
        ...shared,
        key: known?.source.key ?? ulid(),
        documentId: documentOf.get(record),
        extraction: doubtful
          ? doubted(extraction, { code: "listing-taken-for", text: known!.text.slice(0, 120) })
          : extraction,
        details: { ...details, ontology },
      };
    }),
    ...gone
      .filter((known) => !known.gone && !isCut)
      .map(({ source, ...details }) => ({
        ...shared,
        key: source.key,
        documentId: source.documentId ?? undefined,
        extraction: doubted(extractionOf(source), { code: "listing-gone" }),
        details: { ...details, gone: true },
      })),
  ];
}

/** A publication's PDF joins the import, and then that publication's record. */
async function fetchLinkedFiles(tx: Transaction, importId: string, records: Written[]): Promise<void> {
  const ids = records.map(({ id }) => id);
  const served = new Set(
    [
      ...(await tx.db.source.findMany({ where: { recordId: { in: ids }, kind: "FILE" }, select: { recordId: true } })),
      ...(await tx.db.importItem.findMany({ where: { importId, recordId: { in: ids } }, select: { recordId: true } })),
    ].map(({ recordId }) => recordId),
  );
  const wanted = records
    .filter(({ id }) => !served.has(id))
    .flatMap(({ id, values }) =>
      textsOf(values, "PDF")
        .filter((url) => /^https?:/.test(url))
        .map((path) => ({ importId, path, recordId: id, kind: "URL" as const })),
    );
  const items = await tx.db.importItem.createManyAndReturn({ data: wanted });
  await tx.enqueue(
    "fetch",
    items.map(({ id }) => ({ itemId: id })),
  );
}
