import { chunk } from "es-toolkit";
import pMap from "p-map";
import type { Extraction } from "../../../../extraction/values/model.ts";
import { READER_VERSION } from "../../../../extraction/versions.ts";
import { lockRows, LOCKS } from "../../../database/locks.ts";
import type { Document } from "../../../generated/prisma/client.ts";
import { teachLater } from "../../classes/learning/teach-later.ts";
import { templatesOf } from "../../classes/templates/live-templates.ts";
import { type Library, type Transaction, transaction } from "../../core/library.ts";
import { findingsOf } from "../../documents/findings.ts";
import { markTextStale } from "../../documents/full-text.ts";
import { layoutOf } from "../../documents/layouts.ts";
import { heedingEntries } from "../../files/imported.ts";
import { FIRST_READING } from "../../records/history/history.ts";
import { withConstantsResolved } from "../../records/model/resolve.ts";
import { catalogueSources, type SourceReading } from "../../records/store/sources.ts";
import { type ChangeSetRef, writeRecords } from "../../records/store/write.ts";
import { settleCopies } from "../imports/copies.ts";
import { outcomeOf, settleItems } from "../imports/outcomes.ts";

/** A document's record is large, with its runners-up. On PGlite, a search waits for as long as these take to write. */
export const WRITTEN_TOGETHER = 8;

export interface Extracted extends Pick<SourceReading, "home" | "extraction"> {
  document: Document;
  templateId: string | undefined;
  /** Of a first reading: the file of an import that it is for. */
  itemId?: string;
  /** That file's path. */
  path?: string;
}

/**
 * Only an admin's re-reading, a new template or a new title page has the present reader replace an older one's reading.
 * That a newcomer founds a class with a document is no reason to change its record.
 */
function keepsOlderReading({ state, readerVersion, templateId }: Document, liveId: string | undefined): boolean {
  const isOlder = state === "CATALOGUED" && readerVersion !== null && readerVersion < READER_VERSION;
  return isOlder && (templateId ?? undefined) === liveId;
}

/** Reads documents' fields from their stored layouts, and writes their records. */
export async function extractDocuments(
  library: Library,
  ids: string[],
  changeSet: ChangeSetRef = FIRST_READING,
): Promise<void> {
  const documents = await library.db.document.findMany({
    where: { id: { in: ids } },
    include: {
      items: {
        where: { outcome: "PENDING", kind: { not: "DRIVE" } },
        include: { import: true },
        orderBy: { id: "asc" },
      },
      sources: { where: { kind: "FILE" }, select: { recordId: true } },
    },
  });
  const templates = await templatesOf(library, documents);
  async function read(document: Document): Promise<Extraction> {
    const { template, nearTemplates } = templates(document);
    const untaught = template === undefined && nearTemplates.length === 0 ? findingsOf(document) : undefined;
    if (untaught) return untaught.extraction;
    return library.pool.run("extract", { layout: await layoutOf(library, document), template, nearTemplates });
  }

  const kept = documents.filter((document) => keepsOlderReading(document, templates(document).templateId));
  // Their records still follow them into their classes.
  const following = kept.flatMap(({ sources }) => sources.map(({ recordId }) => recordId));
  if (following.length > 0)
    await transaction(library, (tx) => writeRecords(tx, { ids: following, changeSet, change: withConstantsResolved }));

  const homes = documents.flatMap((document) => {
    if (kept.includes(document)) return [];
    const recordId = document.sources[0]?.recordId ?? document.items[0]?.recordId;
    const item = document.items[0];
    const home: SourceReading["home"] | undefined = recordId
      ? { recordId }
      : item && { collectionId: item.import.collectionId };
    // Without either, its collection was deleted while it waited.
    return home
      ? { document, home, itemId: document.sources.length === 0 ? item?.id : undefined, path: item?.path }
      : [];
  });
  const readings = await pMap(
    homes,
    async ({ document, ...arrival }) => ({
      ...arrival,
      document,
      extraction: await read(document),
      templateId: templates(document).templateId,
    }),
    { concurrency: library.settings.processes },
  );

  for (const batch of chunk(readings, WRITTEN_TOGETHER))
    await transaction(library, (tx) => storeExtracted(tx, changeSet, batch));
}

export async function storeExtracted(tx: Transaction, changeSet: ChangeSetRef, readings: Extracted[]): Promise<void> {
  const documentIds = readings.map(({ document }) => document.id);
  // The update below would take them in any order.
  await lockRows(tx.db, "Document", documentIds);
  const used = readings.map(({ document, extraction, templateId }) => ({
    id: document.id,
    templateId,
    fitsTemplate: extraction.fitsTemplate,
    readerVersion: extraction.version,
  }));
  // The class's template may have changed while these were read. Its own job cannot know of them until this commits.
  const outdated = await tx.db.$queryRaw<{ classId: string | null }[]>`
      UPDATE "Document" SET "templateId" = used."templateId", "fitsTemplate" = used."fitsTemplate",
        "readerVersion" = used."readerVersion", state = 'CATALOGUED'
      FROM jsonb_populate_recordset(NULL::"Document", ${JSON.stringify(used)}::jsonb) used WHERE "Document".id = used.id
      RETURNING (SELECT id FROM "Class" WHERE id = "Document"."classId" AND "Class"."templateId" IS DISTINCT FROM used."templateId") AS "classId",
        pg_advisory_xact_lock_shared(${LOCKS.readings})::text AS locked`;
  await teachLater(
    tx,
    outdated.flatMap(({ classId }) => classId ?? []),
  );

  const fresh = readings
    .filter(({ document }) => document.state !== "CATALOGUED")
    .map(({ document }) => ({ documentId: document.id }));
  await tx.enqueue("cover", fresh);
  await tx.enqueue("text", fresh);
  // A file that was sent to several collections has a source in each.
  const known = await tx.db.$queryRaw<{ documentId: string; key: string }[]>`
    SELECT "documentId", key FROM "Source" WHERE kind = 'FILE' AND "documentId" = ANY(${documentIds})`;
  const sources = readings.flatMap(({ document: { id }, home, extraction, itemId, path }) => {
    const keys = known.filter(({ documentId }) => documentId === id).map(({ key }) => key);
    const reading = { kind: "FILE" as const, documentId: id, extraction, home };
    if (keys.length === 0) return [{ reading: { ...reading, key: id }, itemId, path }];
    return keys.map((key) => ({ reading: { ...reading, key }, itemId: undefined, path }));
  });
  const arriving = sources.flatMap(({ reading, itemId, path }) => (itemId ? { ...reading, path } : []));
  const written = await catalogueSources(
    tx,
    changeSet,
    sources.map(({ reading }) => reading),
    await heedingEntries(tx.db, arriving),
  );
  // A file that had been added to another record has its text already, and the index has that under the other alone.
  const readBefore = readings.filter(({ document, itemId }) => itemId && document.textPages > 0);
  await markTextStale(
    tx,
    readBefore.map(({ document }) => document.id),
  );
  await settleItems(
    tx,
    sources.flatMap(({ reading: { key }, itemId }, at) =>
      itemId ? { id: itemId, key, outcome: outcomeOf(written[at]) } : [],
    ),
  );
  await settleCopies(tx, documentIds);
}
