import { InputError } from "../../../../extraction/input-error.ts";
import type { Jobs } from "../../../queue/jobs.ts";
import { rightsOf } from "../../access/rights.ts";
import { catalogues } from "../../access/rules.ts";
import { type Database, type Library, transaction } from "../../core/library.ts";
import type { BulkAct } from "../model/bulk-act.ts";
import { turnUnderWay } from "../store/turns.ts";
import { writeRecords } from "../store/write.ts";
import { changeFor } from "./acts.ts";

/** In which collections a batch may write, by the rights that its person has now. Every bulk change passes this. */
async function reachOf(
  db: Database,
  userId: string | null,
  { act }: BulkAct,
): Promise<(collectionId: string) => boolean> {
  // These only make records follow a collection or a class that has been changed already.
  if (userId === null || act === "restore" || act === "resolve") return () => true;
  const user = await db.user.findUniqueOrThrow({ where: { id: userId } });
  const person = { role: user.role, rights: await rightsOf(db, user) };
  return (collectionId) => catalogues(person, collectionId);
}

/** A collection that was deleted after a change was asked for takes it all the same, and has it when it is restored. */
async function collectionsStandingAt(db: Database, turn: number): Promise<string[]> {
  const collections = await db.collection.findMany({
    where: { OR: [{ deleted: false }, { turns: { path: ["deleted"], gt: turn } }] },
    select: { id: true },
  });
  return collections.map(({ id }) => id);
}

/** Ticks a batch off, in the transaction that writes it, so that a second run cannot overwrite what was edited after the first. */
async function tickOff(db: Database, { changeSetId, batch }: Jobs["change"], skipped = 0): Promise<boolean> {
  const ticked = await db.$executeRaw`
    UPDATE "ChangeSet" SET "pendingBatches" = array_remove("pendingBatches", ${batch}::int), skipped = skipped + ${skipped}::int
    WHERE id = ${changeSetId} AND ${batch}::int = ANY("pendingBatches")`;
  return ticked > 0;
}

/** A record may have changed since the whole was validated, so that the act no longer suits it. It alone is skipped. */
export async function applyBulkStep(library: Library, step: Jobs["change"]): Promise<void> {
  const { changeSetId, ids } = step;
  await transaction(library, async (tx) => {
    const changeSet = await tx.db.changeSet.findUniqueOrThrow({ where: { id: changeSetId } });
    const turn = changeSet.turn ?? 0;
    // The queue keeps no order once a job is tried again, or among several workers.
    if (turn > ((await turnUnderWay(tx.db)) ?? turn)) return tx.enqueue("change", [step], { startAfter: 1 });
    if (!(await tickOff(tx.db, step))) return;
    const change = await changeFor(tx.db, step, turn);
    const standing = await collectionsStandingAt(tx.db, turn);
    const writable = new Set(standing.filter(await reachOf(tx.db, changeSet.userId, step.act)));
    let skipped = 0;
    await writeRecords(tx, {
      ids,
      changeSet: changeSetId,
      undoes: step.act.act === "undo" ? step.act.changeSetId : undefined,
      change(draft, surroundings) {
        try {
          const changed = change(draft, surroundings);
          if (changed && [draft, changed].every(({ collectionId }) => writable.has(collectionId))) return changed;
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
        skipped++;
        return draft;
      },
    });
    if (skipped > 0)
      await tx.db.changeSet.update({ where: { id: changeSetId }, data: { skipped: { increment: skipped } } });
  });
}

export async function skipBulkStep(library: Library, step: Jobs["change"]): Promise<void> {
  await transaction(library, ({ db }) => tickOff(db, step, step.ids.length));
}
