import { takeLock } from "../../database/locks.ts";
import type { Prisma } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { conflict, notFound } from "../core/input.ts";
import { type Database, transaction } from "../core/library.ts";
import type { Paging } from "../core/paging.ts";
import { countOutdatedIn, scopeOf } from "./outdated.ts";
import type { UnreadDocument } from "./preview.ts";

const WITH_PARTS = { changeSet: true, _count: { select: { failures: true } } } as const;

export type RereadingWithParts = Prisma.RereadingGetPayload<{ include: typeof WITH_PARTS }>;

/**
 * Has the present reader read what an older one read. Only one run is under way at a time, so to ask again gives that
 * run. Null if there is nothing to read.
 */
export async function startRereading(caller: Caller, slug: string | undefined): Promise<RereadingWithParts | null> {
  permit(caller, "manage the library");
  const collection = await scopeOf(caller, slug);
  const collectionId = collection?.id ?? null;
  return transaction(caller.library, async (tx) => {
    await takeLock(tx.db, "rereading");
    const running = await tx.db.rereading.findFirst({ where: { endedAt: null }, include: WITH_PARTS });
    if (running?.collectionId === collectionId) return running;
    if (running)
      conflict(`Another re-reading is under way: "${running.changeSet.summary}". Let it finish, or stop it.`);
    const total = await countOutdatedIn({ db: tx.db, settings: caller.library.settings }, collectionId);
    if (total === 0) return null;
    const { id } = await tx.db.changeSet.create({
      data: {
        summary: `Read ${collection?.name ?? "the library"} again with the present reader`,
        actor: caller.name,
        userId: caller.userId,
        // Its steps queue each other, so to history they are all one batch.
        pendingBatches: [0],
      },
    });
    await tx.enqueue("reread", [{ rereadingId: id }]);
    return tx.db.rereading.create({ data: { id, collectionId, total }, include: WITH_PARTS });
  });
}

export async function endRereading(db: Database, id: string, { stopped }: { stopped: boolean }): Promise<void> {
  await db.rereading.updateMany({ where: { id, endedAt: null }, data: { endedAt: new Date(), stopped } });
  await db.changeSet.update({ where: { id }, data: { pendingBatches: [] } });
}

/** What it has read stays, and can be undone. The next run takes the rest. */
export async function stopRereading(caller: Caller, id: string): Promise<RereadingWithParts> {
  permit(caller, "manage the library");
  return transaction(caller.library, async ({ db }) => {
    if (!(await db.rereading.findUnique({ where: { id } }))) notFound("re-reading");
    await endRereading(db, id, { stopped: true });
    return db.rereading.findUniqueOrThrow({ where: { id }, include: WITH_PARTS });
  });
}

export function findRereading(caller: Caller, id: string): Promise<RereadingWithParts | null> {
  permit(caller, "manage the library");
  return caller.library.db.rereading.findUnique({ where: { id }, include: WITH_PARTS });
}

/** Newest first. */
export function listRereadings(caller: Caller, limit: number): Promise<RereadingWithParts[]> {
  permit(caller, "manage the library");
  return caller.library.db.rereading.findMany({ include: WITH_PARTS, orderBy: { id: "desc" }, take: limit });
}

/** The documents that a run could not read, in order of id. */
export function failuresOf(
  caller: Caller,
  rereadingId: string,
  { after = "", limit }: Paging,
): Promise<UnreadDocument[]> {
  permit(caller, "manage the library");
  return caller.library.db.rereadingFailure.findMany({
    where: { rereadingId, documentId: { gt: after } },
    include: { document: true },
    orderBy: { documentId: "asc" },
    take: limit,
  });
}
