import { lockRows } from "../../database/locks.ts";
import { upsertRows } from "../../database/rows.ts";
import { type Collection, type Document, Prisma } from "../../generated/prisma/client.ts";
import type { Jobs } from "../../queue/jobs.ts";
import { sealOutlasting, sealTraces } from "../access/sealing.ts";
import { DatabaseIndex, lockClasses } from "../classes/placing/database-index.ts";
import { idsOf } from "../core/ids.ts";
import { type Library, type Transaction, transaction } from "../core/library.ts";
import { markTextStale } from "../documents/full-text.ts";
import { giveOwedRecords } from "../intake/imports/copies.ts";
import { handOverListings } from "../listings/home.ts";
import { rewriteRecords, WRITE_BATCH } from "../records/store/write.ts";
import { deletionOf } from "./deletion.ts";

const expired = (): Prisma.CollectionWhereInput => ({ deleted: true, keptUntil: { lte: new Date() } });

export async function startDuePurges(library: Library): Promise<void> {
  const due = await library.db.collection.findMany({ where: expired(), select: { id: true } });
  const jobs = due.map(({ id }) => ({ collectionId: id }));
  if (jobs.length > 0) await transaction(library, (tx) => tx.enqueue("purge", jobs));
}

/** Removes the next batch of a collection whose days have passed, and discards the files that nothing else has. */
export async function purgeMore(library: Library, { collectionId, isBegun }: Jobs["purge"]): Promise<void> {
  await transaction(library, async (tx) => {
    const { db } = tx;
    // Classes, then documents, then records: the order in which readings and uploads take their locks.
    await lockClasses(db);
    await lockRows(db, "Collection", [collectionId], "share");
    const collection = await db.collection.findFirst({ where: { id: collectionId, ...expired() } });
    if (!collection) return;
    if (collection.restricted && !isBegun) await sealOutlasting(db, collectionId);
    const candidates = (await removeRecords(tx, collection)) ?? (await leftOver(tx, collectionId));
    if (!candidates) {
      await db.changeSet.updateMany({ where: deletionOf(collectionId), data: { details: Prisma.DbNull } });
      await handOverListings(tx, collectionId);
      await db.collection.delete({ where: { id: collectionId } });
      return;
    }
    // Asked again under their locks, since the same bytes may be arriving for another collection.
    await discard(tx, await db.document.findMany({ where: { id: { in: candidates }, ...unwanted(collectionId) } }));
    await unclassify(tx, candidates);
    await markTextStale(tx, candidates);
    await tx.enqueue("purge", [{ collectionId, isBegun: true }]);
  });
}

/** No record has it, and no other collection keeps it without one: as waiting, failed, a portfolio or a saved page. */
function unwanted(collectionId: string): Prisma.DocumentWhereInput {
  return {
    sources: { none: {} },
    standings: { none: {} },
    items: {
      none: {
        import: { collectionId: { not: collectionId } },
        OR: [{ outcome: { in: ["PENDING", "HELD", "FAILED", "ATTACHED"] } }, { kind: { not: "FILE" } }],
      },
    },
  };
}

/** Gives the ids of their documents, which it has locked, or nothing if no record is left. */
async function removeRecords(
  tx: Transaction,
  { id: collectionId, restricted }: Collection,
): Promise<string[] | undefined> {
  const records = await tx.db.record.findMany({
    where: { collectionId },
    select: { id: true, mergedIntoId: true, sources: { select: { documentId: true } }, standings: true },
    take: WRITE_BATCH,
  });
  const ids = idsOf(records);
  const documentIds = records.flatMap(({ sources, standings }) =>
    [...sources, ...standings].flatMap(({ documentId }) => documentId ?? []),
  );
  await lockRows(tx.db, "Document", documentIds, "delete");
  if (restricted) await sealTraces(tx.db, collectionId, ids);
  if (ids.length === 0) return undefined;
  await giveOwedRecords(tx, ids);
  // If the deletion has not reached them yet, this leaves their tombstones and takes them out of the counts.
  await rewriteRecords(tx, ids, "Removed with its collection");
  await tx.db.redirect.createMany({
    data: records.flatMap(({ id, mergedIntoId }) => (mergedIntoId ? { id, mergedIntoId } : [])),
  });
  const unmerged = records.filter(({ mergedIntoId }) => !mergedIntoId).map(({ id }) => id);
  await tx.db.oldAddress.deleteMany({ where: { recordId: { in: unmerged } } });
  await tx.db.listEntry.deleteMany({ where: { recordId: { in: unmerged } } });
  await tx.db.record.deleteMany({ where: { id: { in: ids } } });
  return documentIds;
}

/** Locks the files that it brought and that made no record: failed, waiting or attached. Nothing if there are none. */
async function leftOver(tx: Transaction, collectionId: string): Promise<string[] | undefined> {
  const documents = await tx.db.document.findMany({
    where: { AND: [unwanted(collectionId), { items: { some: { import: { collectionId } } } }] },
    select: { id: true },
    take: WRITE_BATCH,
  });
  if (documents.length === 0) return undefined;
  await lockRows(tx.db, "Document", idsOf(documents), "delete");
  return idsOf(documents);
}

/** One that only other records' added files keep leaves its class, and an import of it makes a record again. */
async function unclassify(tx: Transaction, ids: string[]): Promise<void> {
  const left = await tx.db.document.updateManyAndReturn({
    where: {
      id: { in: ids },
      state: "CATALOGUED",
      pageCount: { not: null },
      sources: { none: {} },
      standings: { some: {} },
    },
    data: {
      state: "ATTACHED",
      classId: null,
      pinned: false,
      titlePage: null,
      titlePageChosen: false,
      templateId: null,
    },
    select: { id: true },
  });
  if (left.length > 0) await new DatabaseIndex(tx).remove(idsOf(left));
}

async function discard(tx: Transaction, documents: Document[]): Promise<void> {
  const ids = idsOf(documents);
  const originals = documents.map(({ sha256 }) => ({ sha256 }));
  await new DatabaseIndex(tx).remove(ids);
  await tx.db.document.deleteMany({ where: { id: { in: ids } } });
  await upsertRows(tx.db, "DiscardedOriginal", originals, { key: ["sha256"], update: ["since"] });
}
