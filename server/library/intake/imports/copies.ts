import type { Prisma } from "../../../generated/prisma/client.ts";
import type { Transaction } from "../../core/library.ts";
import { markTextStale } from "../../documents/full-text.ts";
import { holding } from "../../files/closure.ts";
import { heedingEntries } from "../../files/imported.ts";
import { givesValues } from "../../files/model.ts";
import { FIRST_READING } from "../../records/history/history.ts";
import { type Draft, draftOf, extractionOf, touchedFields } from "../../records/model/draft.ts";
import { withVerifiedOf } from "../../records/model/joined.ts";
import { decided } from "../../records/model/judge.ts";
import { resolved } from "../../records/model/resolve.ts";
import { catalogueSources } from "../../records/store/sources.ts";
import { writeRecords } from "../../records/store/write.ts";
import { awaitsImport, revived } from "../catalogues/undoing/undone.ts";
import { outcomeOf, type Settled, settleItems } from "./outcomes.ts";

// A file is stored and read once. Each collection that it is sent to has a record of its own for it, and so does not
// depend on what becomes of the others.

const WITH_RECORD = { record: { include: { collection: true } } } as const;
type Held = Prisma.SourceGetPayload<{ include: typeof WITH_RECORD; omit: { extraction: true } }>;
type Item = Prisma.ImportItemGetPayload<{ include: { import: true } }>;

/** Settles the waiting files whose documents are catalogued already. The documents' rows must be locked. */
export async function settleCopies(tx: Transaction, documentIds: string[]): Promise<void> {
  if (documentIds.length === 0) return;
  const where = { documentId: { in: documentIds }, kind: "FILE" } as const;
  const items = await tx.db.importItem.findMany({
    where: { ...where, outcome: "PENDING", document: { state: "CATALOGUED" } },
    include: { import: true },
    orderBy: { id: "asc" },
  });
  if (items.length === 0) return;
  const sources = await tx.db.source.findMany({
    where,
    include: WITH_RECORD,
    omit: { extraction: true },
    orderBy: { id: "asc" },
  });
  const sent = await tx.db.$queryRaw<{ sourceId: string; collectionId: string }[]>`
    SELECT DISTINCT "sourceId", "collectionId" FROM "ImportItem" JOIN "Import" ON "Import".id = "importId"
    WHERE "documentId" = ANY(${documentIds}) AND "sourceId" IS NOT NULL`;
  const duplicates: Settled[] = [];
  const firsts = new Map<string, { item: Item; twins: Held[] }>();
  for (const item of items) {
    const { collectionId } = item.import;
    const twins = sources.filter(({ documentId }) => documentId === item.documentId);
    // A record that a person has moved elsewhere still stands for the file. Sending that again must not undo the move.
    const wasSentHere = ({ id, record }: Held): boolean =>
      !record.collection.deleted && sent.some((one) => one.sourceId === id && one.collectionId === collectionId);
    const homes = standing(twins);
    const home = homes.find(({ record }) => record.collectionId === collectionId) ?? homes.find(wasSentHere);
    if (home && awaitsImport(draftOf(home.record))) duplicates.push(await revive(tx, item, home));
    else if (home || twins.length === 0) duplicates.push({ id: item.id, outcome: "DUPLICATE", sourceId: home?.id });
    else if (!firsts.has(item.documentId!)) firsts.set(item.documentId!, { item, twins });
  }
  await settleItems(tx, [...duplicates, ...(await copyRecords(tx, [...firsts.values()]))]);
  // One copy of each document at a time, since the next file may be a duplicate of that.
  if (duplicates.length + firsts.size < items.length) await settleCopies(tx, documentIds);
}

/** The import that had brought it was undone. */
async function revive(tx: Transaction, item: Item, { id: sourceId, recordId }: Held): Promise<Settled> {
  const [record] = await writeRecords(tx, {
    ids: [recordId],
    changeSet: FIRST_READING,
    change: (draft, surroundings) => resolved(revived(draft), surroundings),
  });
  return { id: item.id, outcome: outcomeOf(record), sourceId };
}

/** A merged record keeps its source of a file that the kept one has too. That counts only while the file can be found. */
function standing(twins: Held[]): Held[] {
  const unmerged = twins.filter(({ record }) => !record.mergedIntoId);
  return unmerged.some(({ record }) => !record.collection.deleted) ? twins : unmerged;
}

async function copyRecords(tx: Transaction, copies: { item: Item; twins: Held[] }[]): Promise<Settled[]> {
  if (copies.length === 0) return [];
  const read = await tx.db.source.findMany({ where: { id: { in: copies.map(({ twins }) => twins[0]!.id) } } });
  const readings = copies.map(({ item, twins }) => ({
    kind: "FILE" as const,
    key: `${item.documentId}_${item.id}`,
    documentId: item.documentId!,
    extraction: extractionOf(read.find(({ id }) => id === twins[0]!.id)!),
    home: item.recordId ? { recordId: item.recordId } : { collectionId: item.import.collectionId },
  }));
  await markTextStale(
    tx,
    readings.map(({ documentId }) => documentId),
  );
  const resolving = await heedingEntries(
    tx.db,
    readings.map((reading, at) => ({ ...reading, path: copies[at]!.item.path })),
  );
  const written = await catalogueSources(tx, FIRST_READING, readings, (draft, surroundings) => {
    const own = copies.filter((_, at) => surroundings.sources.some(({ key }) => key === readings[at]!.key));
    return resolving(own.flatMap(({ twins }) => twins).reduce(heeding, draft), surroundings);
  });
  return copies.map(({ item }, at) => ({ id: item.id, outcome: outcomeOf(written[at]), key: readings[at]!.key }));
}

/** What people have corrected, closed or held back in one collection does not come out through another. */
export function heeding(draft: Draft, { id, documentId, record }: Held): Draft {
  // What a restricted collection has said of a file is for its readers alone.
  if (record.mergedIntoId || (record.collection.restricted && record.collectionId !== draft.collectionId)) return draft;
  const twin = draftOf(record);
  const entry = twin.files.entries?.[documentId!];
  const isOpen = twin.filesPublic && !twin.closedSources.includes(id) && !entry?.removed && !holding(entry?.closed);
  let result = { ...draft, filesPublic: draft.filesPublic && isOpen };
  // Deleting a collection and importing it again is how one starts afresh.
  if (record.collection.deleted || !givesValues(twin.files, { kind: "FILE", documentId })) return result;
  for (const field of touchedFields(twin).filter((name) => !draft.verified.includes(name)))
    result = withVerifiedOf(result, twin, field);
  const isHeldBack = twin.held || (twin.state === "WITHDRAWN" && !awaitsImport(twin));
  return isHeldBack && draft.state === "NEEDS_REVIEW" ? decided(result, "NEEDS_REVIEW") : result;
}

/**
 * The first release made no record for a file that another collection had. Before that collection's records go, such
 * files get their own.
 */
export async function giveOwedRecords(tx: Transaction, recordIds: string[]): Promise<void> {
  const owed = await tx.db.$queryRaw<{ documentId: string }[]>`
    UPDATE "ImportItem" SET outcome = 'PENDING' WHERE outcome = 'DUPLICATE' AND "sourceId" IS NULL AND kind = 'FILE'
      AND "documentId" IN (SELECT "documentId" FROM "Source" WHERE kind = 'FILE' AND "recordId" = ANY(${recordIds}))
    RETURNING "documentId"`;
  const ids = owed.map(({ documentId }) => documentId);
  if (ids.length > 0)
    await tx.db.$executeRaw`SELECT 1 FROM "Document" WHERE id = ANY(${ids}) ORDER BY sha256 FOR NO KEY UPDATE`;
  await settleCopies(tx, ids);
}
