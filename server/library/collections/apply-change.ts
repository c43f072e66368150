import type { Jobs } from "../../queue/jobs.ts";
import { type Library, type Transaction, transaction } from "../core/library.ts";
import { giveOwedRecords } from "../intake/imports/copies.ts";
import { resolved } from "../records/model/resolve.ts";
import { WRITE_BATCH, writeRecords } from "../records/store/write.ts";
import { lockCollection } from "./collections.ts";
import { deletionOf } from "./deletion.ts";

/** One batch of a collection that was changed, deleted or restored. It queues the next. */
export async function applyCollectionChange(library: Library, step: Jobs["publish"]): Promise<void> {
  const { collectionId, changeSetId } = step;
  const isOver = await transaction(library, async (tx) => {
    const records = await tx.db.record.findMany({
      where: { collectionId, id: { gt: step.after } },
      select: { id: true },
      orderBy: { id: "asc" },
      take: WRITE_BATCH,
    });
    const ids = records.map(({ id }) => id);
    const last = records.at(WRITE_BATCH - 1);
    const { kind } = await tx.db.changeSet.findUniqueOrThrow({ where: { id: changeSetId } });
    const isDeletion = kind === "DELETION";
    if (last) await tx.enqueue("publish", [{ ...step, after: last.id }]);
    if (isDeletion) await giveOwedRecords(tx, ids);
    await writeRecords(tx, {
      ids,
      changeSet: changeSetId,
      afresh: isDeletion,
      change: isDeletion ? (draft) => draft : resolved,
    });
    return isDeletion && !last;
  });
  // Apart from the batch, since writers lock their records before their collection.
  if (isOver) await transaction(library, (tx) => freeSlug(tx, step));
}

/** Only at the end: OAI-PMH and the index know records by slug, and would show these as a new collection's. */
async function freeSlug({ db }: Transaction, { collectionId, changeSetId }: Jobs["publish"]): Promise<void> {
  const collection = await lockCollection(db, collectionId);
  const holds = (await db.changeSet.count({ where: { id: changeSetId, ...deletionOf(collectionId) } })) > 0;
  if (collection && holds && !collection.slug.includes("~"))
    await db.collection.update({ where: { id: collectionId }, data: { slug: `${collection.slug}~${collectionId}` } });
}
