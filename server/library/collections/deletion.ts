import { type ChangeSet, type Collection, Prisma } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { checked, notFound } from "../core/input.ts";
import { type Database, type Transaction, transaction } from "../core/library.ts";
import type { Turns } from "../records/model/draft.ts";
import { transactionWithTurn } from "../records/store/turns.ts";
import { getCollection, lockCollection, refuseSlug, SLUG } from "./collections.ts";
import { handOver, sharedRecordsOf } from "./shared-records.ts";

export const DAYS_KEPT = 30;
const DAY_MS = 24 * 60 * 60 * 1000;

/** What a deletion's change set keeps of the collection, until it is restored or removed. */
type DeletionDetails = Pick<Collection, "slug" | "public">;

/** A collection that can still be restored, with the slug and the visibility that it had. */
export interface DeletedCollection extends DeletionDetails, Pick<Collection, "id" | "name"> {
  keptUntil: Date;
  deletion: ChangeSet;
}

/** What goes with a collection. */
export interface Holdings {
  records: number;
  /** How many of those are withdrawn. */
  withdrawn: number;
  /** How many of those were moved in from another collection. */
  movedIn: number;
  /** How many more it has that stay, since other collections depend on them. */
  shared: number;
  /** Those that have not been approved, with the drafts. */
  deposits: number;
}

export async function holdingsOf(caller: Caller, collectionId: string): Promise<Holdings> {
  permit(caller, "manage collections");
  const { db } = caller.library;
  const isStanding = (await db.collection.count({ where: { id: collectionId, deleted: false } })) > 0;
  const shared = isStanding ? (await sharedRecordsOf(db, collectionId)).map(({ id }) => id) : [];
  const [going] = await db.$queryRaw<[Omit<Holdings, "shared" | "deposits">]>`
    SELECT count(*)::int AS records, count(*) FILTER (WHERE state = 'WITHDRAWN')::int AS withdrawn,
      count(*) FILTER (WHERE (turns ->> 'collectionId')::int > 0)::int AS "movedIn"
    FROM "Record" WHERE "collectionId" = ${collectionId} AND "mergedIntoId" IS NULL AND id <> ALL(${shared}::text[])`;
  const deposits = await db.deposit.count({ where: { collectionId, state: { not: "APPROVED" } } });
  return { ...going, shared: shared.length, deposits };
}

/** Deletes a collection, once the records that others depend on have left it. */
export async function deleteCollection(caller: Caller, slug: string): Promise<void> {
  permit(caller, "manage collections");
  const collection = await getCollection(caller, slug);
  for (;;) {
    // No merge comes between the look and the deletion, since it would need a turn.
    const shared = await transactionWithTurn(caller.library, async (tx, turn) => {
      const found = await sharedRecordsOf(tx.db, collection.id);
      const now = await lockCollection(tx.db, collection.id);
      if (!now || now.deleted) return [];
      if (found.length === 0) await hide(tx, caller, now, turn);
      return found;
    });
    if (shared.length === 0) return;
    await handOver(caller, collection, shared);
  }
}

/** Hides a collection at once. Its records stay as they are, and leave the counts, the index and OAI-PMH batch by batch. */
async function hide(tx: Transaction, caller: Caller, collection: Collection, turn: number): Promise<void> {
  const { id, slug } = collection;
  const keptUntil = new Date(Date.now() + DAYS_KEPT * DAY_MS);
  const turns = { ...(collection.turns as Turns), deleted: turn };
  await tx.db.collection.update({ where: { id }, data: { deleted: true, public: false, keptUntil, turns } });
  await tx.db.harvest.updateMany({ where: { collectionId: id }, data: { running: false } });
  const changeSet = await tx.db.changeSet.create({
    data: {
      kind: "DELETION",
      summary: `Deleted the collection ${collection.name}`,
      actor: caller.name,
      userId: caller.userId,
      collectionId: id,
      details: { slug, public: collection.public } satisfies DeletionDetails,
    },
  });
  await tx.enqueue("publish", [{ collectionId: id, changeSetId: changeSet.id, after: "" }]);
}

/** The deletion that holds for a collection now, as opposed to any that were undone. */
export const deletionOf = (collectionId: string): Prisma.ChangeSetWhereInput => ({
  kind: "DELETION",
  collectionId,
  details: { not: Prisma.DbNull },
});

async function restorable(db: Database, id?: string): Promise<DeletedCollection[]> {
  const collections = await db.collection.findMany({
    where: { id, deleted: true, keptUntil: { gt: new Date() } },
    orderBy: { keptUntil: "desc" },
  });
  const found: DeletedCollection[] = [];
  for (const { id: own, name, keptUntil } of collections) {
    const deletion = await db.changeSet.findFirst({ where: deletionOf(own) });
    if (deletion && keptUntil)
      found.push({ ...(deletion.details as DeletionDetails), id: own, name, keptUntil, deletion });
  }
  return found;
}

/** The latest first. */
export function listDeletedCollections(caller: Caller): Promise<DeletedCollection[]> {
  permit(caller, "manage collections");
  return restorable(caller.library.db);
}

/** Ends the time in which a collection can be restored, and gives it. */
async function takeDeleted(db: Database, id: string): Promise<DeletedCollection> {
  await lockCollection(db, id);
  const [deleted] = await restorable(db, id);
  if (!deleted) notFound("deleted collection. It may have been restored, or removed for good");
  await db.changeSet.update({ where: { id: deleted.deletion.id }, data: { details: Prisma.DbNull } });
  return deleted;
}

/** Brings a collection back as it was. It needs another slug if a new collection has taken its own. */
export function restoreCollection(caller: Caller, id: string, newSlug?: string): Promise<ChangeSet> {
  permit(caller, "manage collections");
  return transaction(caller.library, async (tx) => {
    const deleted = await takeDeleted(tx.db, id);
    const slug = checked(SLUG, newSlug ?? deleted.slug);
    if ((await tx.db.collection.count({ where: { slug, id: { not: id } } })) > 0)
      await refuseSlug(tx.db, slug, " Restore this one under another slug, in Admin → Collections.");
    await tx.db.collection.update({
      where: { id },
      data: { slug, public: deleted.public, deleted: false, keptUntil: null },
    });
    const summary = `Restored the collection ${deleted.name}`;
    const changeSet = await tx.db.changeSet.create({
      data: { kind: "DELETION", summary, actor: caller.name, userId: caller.userId, collectionId: id },
    });
    await tx.enqueue("publish", [{ collectionId: id, changeSetId: changeSet.id, after: "" }]);
    return changeSet;
  });
}

export function undoDeletion(caller: Caller, { collectionId }: ChangeSet): Promise<ChangeSet> {
  return restoreCollection(caller, collectionId ?? notFound("collection"));
}

/** Removes a deleted collection without waiting for its days to pass. */
export async function purgeCollection(caller: Caller, id: string): Promise<void> {
  permit(caller, "manage collections");
  await transaction(caller.library, async (tx) => {
    await takeDeleted(tx.db, id);
    await tx.db.collection.update({ where: { id }, data: { keptUntil: new Date(0) } });
    await tx.enqueue("purge", [{ collectionId: id }]);
  });
}
