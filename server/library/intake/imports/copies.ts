import { isNonEmpty, type NonEmpty } from "../../../../common/non-empty.ts";
import { lockRows } from "../../../database/locks.ts";
import type { Prisma } from "../../../generated/prisma/client.ts";
import type { Database, Transaction } from "../../core/library.ts";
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
import { type ItemWithImport, outcomeOf, type SettledItem, settleItems } from "./outcomes.ts";

// A file is stored and read once. Each collection that it is sent to has a record of its own for it, and so does not
// depend on what becomes of the others.

const WITH_RECORD = { record: { include: { collection: true } } } as const;
type Held = Prisma.SourceGetPayload<{ include: typeof WITH_RECORD; omit: { extraction: true } }>;

/** A file that is to get a record of its own, with the sources that other records have of it. */
interface Copy {
  item: ItemWithImport;
  documentId: string;
  twins: NonEmpty<Held>;
}

export function fileSourcesOf(db: Database, documentIds: string[]): Promise<Held[]> {
  const where = { documentId: { in: documentIds }, kind: "FILE" } as const;
  return db.source.findMany({ where, include: WITH_RECORD, omit: { extraction: true }, orderBy: { id: "asc" } });
}

/** Settles the waiting files whose documents are catalogued already. The documents' rows must be locked. */
export async function settleCopies(tx: Transaction, documentIds: string[]): Promise<void> {
  if (documentIds.length === 0) return;

  const items = await tx.db.importItem.findMany({
    where: { documentId: { in: documentIds }, kind: "FILE", outcome: "PENDING", document: { state: "CATALOGUED" } },
    include: { import: true },
    orderBy: { id: "asc" },
  });
  if (items.length === 0) return;
  const sources = await fileSourcesOf(tx.db, documentIds);
  const sent = await tx.db.importItem.findMany({
    where: { documentId: { in: documentIds }, sourceId: { not: null } },
    select: { sourceId: true, import: { select: { collectionId: true } } },
  });
  const duplicates: SettledItem[] = [];
  const firsts = new Map<string, Copy>();
  for (const item of items) {
    const { collectionId } = item.import;
    const { documentId } = item;
    const twins = sources.filter((source) => source.documentId === documentId);
    // A record that a person has moved elsewhere still stands for the file. Sending that again must not undo the move.
    const wasSentHere = ({ id, record }: Held): boolean =>
      !record.collection.deleted && sent.some((one) => one.sourceId === id && one.import.collectionId === collectionId);
    const homes = standing(twins);
    const home = homes.find(({ record }) => record.collectionId === collectionId) ?? homes.find(wasSentHere);
    if (home && awaitsImport(draftOf(home.record))) duplicates.push(await revive(tx, item, home));
    else if (home || !documentId || !isNonEmpty(twins))
      duplicates.push({ id: item.id, outcome: "DUPLICATE", sourceId: home?.id });
    else if (!firsts.has(documentId)) firsts.set(documentId, { item, documentId, twins });
  }
  await settleItems(tx, [...duplicates, ...(await copyRecords(tx, [...firsts.values()]))]);
  // One copy of each document at a time, since the next file may be a duplicate of that.
  if (duplicates.length + firsts.size < items.length) await settleCopies(tx, documentIds);
}

/** The import that had brought it was undone. */
async function revive(tx: Transaction, item: ItemWithImport, { id: sourceId, recordId }: Held): Promise<SettledItem> {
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

async function copyRecords(tx: Transaction, copies: Copy[]): Promise<SettledItem[]> {
  if (copies.length === 0) return [];
  const read = await tx.db.source.findMany({ where: { id: { in: copies.map(({ twins }) => twins[0].id) } } });
  const keyOf = ({ item, documentId }: Copy): string => `${documentId}_${item.id}`;
  const planned = copies.map((copy) => {
    const { item, documentId, twins } = copy;
    const extraction = extractionOf(read.find(({ id }) => id === twins[0].id)!);
    const home = item.recordId ? { recordId: item.recordId } : { collectionId: item.import.collectionId };
    return { path: item.path, reading: { kind: "FILE" as const, key: keyOf(copy), documentId, extraction, home } };
  });
  const documentIds = copies.map(({ documentId }) => documentId);
  await markTextStale(tx, documentIds);
  const arriving = planned.map(({ reading, path }) => ({ ...reading, path }));
  const resolving = await heedingEntries(tx.db, arriving);
  const readings = planned.map(({ reading }) => reading);
  const written = await catalogueSources(tx, FIRST_READING, readings, (draft, surroundings) => {
    const own = copies.filter((copy) => surroundings.sources.some(({ key }) => key === keyOf(copy)));
    return resolving(own.flatMap(({ twins }) => twins).reduce(heeding, draft), surroundings);
  });
  return copies.map((copy, at) => ({ id: copy.item.id, outcome: outcomeOf(written[at]), key: keyOf(copy) }));
}

/** What people have corrected, closed or held back in one collection does not come out through another. */
export function heeding(draft: Draft, { id, documentId, record }: Held): Draft {
  // What a restricted collection has said of a file is for its readers alone.
  if (record.mergedIntoId || (record.collection.restricted && record.collectionId !== draft.collectionId)) return draft;
  const twin = draftOf(record);
  const entry = documentId ? twin.files.entries?.[documentId] : undefined;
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
  const document = { sources: { some: { kind: "FILE" as const, recordId: { in: recordIds } } } };
  const owed = await tx.db.importItem.updateManyAndReturn({
    where: { kind: "FILE", outcome: "DUPLICATE", sourceId: null, document },
    data: { outcome: "PENDING" },
    select: { documentId: true },
  });
  const ids = owed.flatMap(({ documentId }) => documentId ?? []);
  if (ids.length > 0) await lockRows(tx.db, "Document", ids);
  await settleCopies(tx, ids);
}
