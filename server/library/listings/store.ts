import { chunk } from "es-toolkit";
import type { NonEmpty } from "../../../common/non-empty.ts";
import { isUrl } from "../../../extraction/reading/file-kinds.ts";
import type { Doubt } from "../../../extraction/values/doubts/doubts.ts";
import type { Extraction } from "../../../extraction/values/model.ts";
import { exclusively } from "../../database/exclusively.ts";
import { lockRows } from "../../database/locks.ts";
import { updateRows } from "../../database/rows.ts";
import { storable } from "../../database/storable.ts";
import type { ImportItem, Prisma, Source } from "../../generated/prisma/client.ts";
import { movedAway } from "../access/moved-away.ts";
import { ulid } from "../core/ids.ts";
import { type Library, transaction } from "../core/library.ts";
import type { ItemWithImport } from "../intake/imports/outcomes.ts";
import { extractionOf } from "../records/model/draft.ts";
import { catalogueSources, type SourceReading } from "../records/store/sources.ts";
import { WRITE_BATCH } from "../records/store/write.ts";
import { detailsOf } from "./details.ts";
import { homeOf } from "./home.ts";
import { fetchLinkedFiles } from "./linked-files.ts";
import { pairRecords } from "./matching.ts";
import type { FittedListing } from "./read-page.ts";
import { bringingBack } from "./undone.ts";

/** One page of a listing, as it was read. */
export interface ReadPage {
  documentId: string;
  listing: FittedListing;
}

type Result = Pick<ImportItem, "outcome"> & Record<"recordCount" | "withdrawnCount", number>;

const MOST_DISCARDED = 200;

const doubted = (extraction: Extraction, doubt: Doubt): Extraction => ({
  ...extraction,
  confidence: Math.min(extraction.confidence, 0.5),
  doubts: [doubt, ...extraction.doubts],
});

/**
 * Brings a listing's records up to date: adds new ones, updates the known, and flags those that are gone. With `isCut`
 * it has more pages than were read, so a record that is missing may be on those.
 */
export function storeListing(
  library: Library,
  item: ItemWithImport,
  pages: NonEmpty<ReadPage>,
  { isCut = false } = {},
): Promise<void> {
  const store = (): Promise<void> => storePages(library, item, pages, isCut);
  if (isUrl(item.path)) return store();
  // A saved page is told from its namesakes by their records, so it waits for any that another worker is storing.
  return exclusively(library.connection, `storing ${item.path} in ${item.import.collectionId}`, store);
}

async function storePages(
  library: Library,
  item: ItemWithImport,
  pages: NonEmpty<ReadPage>,
  isCut: boolean,
): Promise<void> {
  const { collectionId } = item.import;
  const { ontology } = pages[0].listing;
  const state = {
    ontology,
    readAt: new Date(),
    discarded: storable(
      pages.flatMap(({ listing }) => listing.discarded).slice(0, MOST_DISCARDED),
    ) as unknown as Prisma.InputJsonValue,
  };
  const records = pages.flatMap(({ listing }) => listing.records);
  const { address, adopted } = await homeOf(library.db, { ...item, collectionId, records });
  const listingId = await transaction(library, async ({ db }) => {
    const { id } = await db.listing.upsert({
      where: { collectionId_address: { collectionId, address } },
      create: { collectionId, address, ...state },
      update: state,
    });
    const moving = adopted.map((sourceId) => ({ id: sourceId, listingId: id }));
    await updateRows(db, "Source", moving);
    return id;
  });
  const { id: changeSetId } = await library.db.changeSet.create({
    data: {
      kind: "INTAKE",
      summary: `Read from ${address}`,
      actor: item.import.actor,
      details: { readsListing: true },
    },
  });

  /** Gives nothing if another worker, with the same listing, has added records that these may be. */
  async function pairAndStore(): Promise<Result | undefined> {
    const sources = await library.db.source.findMany({ where: { listingId }, orderBy: { id: "asc" } });
    const keys = new Set(sources.map(({ key }) => key));
    const result: Result = { outcome: "CATALOGUED", recordCount: records.length, withdrawnCount: 0 };
    const recordIds = sources.map(({ recordId }) => recordId);
    const away = await movedAway(library.db, collectionId, recordIds);
    const leftAlone = new Set(sources.filter(({ recordId }) => away.has(recordId)).map(({ key }) => key));
    const readings = readingsOf(pages, sources, { listingId, home: { collectionId } }, isCut).filter(
      ({ key }) => !leftAlone.has(key),
    );
    for (const batch of chunk(readings, WRITE_BATCH)) {
      const isStored = await transaction(library, async (tx) => {
        await lockRows(tx.db, "Listing", [listingId]);
        if ((await tx.db.source.count({ where: { listingId } })) !== keys.size) return false;
        const isPresent = batch.map((reading) => !detailsOf({ details: reading.details }).gone);
        const presentKeys = batch.flatMap(({ key }, at) => (isPresent[at] ? key : []));
        const change = await bringingBack(tx.db, presentKeys);
        const written = await catalogueSources(tx, changeSetId, batch, change);
        const present = written.filter((_, at) => isPresent[at]);
        for (const { key } of batch) keys.add(key);
        if (written.some((record) => record.state === "NEEDS_REVIEW")) result.outcome = "NEEDS_REVIEW";
        result.withdrawnCount += present.filter((record) => record.state === "WITHDRAWN").length;
        if (item.import.fetchFiles) await fetchLinkedFiles(tx, item.importId, present);
        return true;
      });
      if (!isStored) return undefined;
    }
    return result;
  }

  let result: Result | undefined;
  while (!result) result = await pairAndStore();
  const data = { ...result, ontology, listingId, documentId: pages[0].documentId };
  // A person who has chosen another ontology meanwhile has the row waiting for that reading.
  await transaction(library, ({ db }) =>
    db.importItem.updateMany({ where: { id: item.id, ontology: item.ontology }, data }),
  );
}

function readingsOf(
  pages: NonEmpty<ReadPage>,
  sources: Source[],
  place: Pick<SourceReading, "listingId" | "home">,
  isCut: boolean,
): SourceReading[] {
  const { ontology } = pages[0].listing;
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
        extraction:
          known && doubtful
            ? doubted(extraction, { code: "listing-taken-for", text: known.text.slice(0, 120) })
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
