import { InputError } from "../../../extraction/input-error.ts";
import type { ChangeSet, Prisma } from "../../generated/prisma/client.ts";
import type { BulkAct, Jobs } from "../../queue/jobs.ts";
import type { Caller } from "../caller.ts";
import { notFound } from "../input.ts";
import { type Database, type Library, type Transaction, transaction } from "../library.ts";
import { inBatches } from "../paging.ts";
import { permit } from "../permissions.ts";
import { findableRecords } from "../visibility.ts";
import { changeFor } from "./acts.ts";
import { type Decision, DECISION_WORDS } from "./edit.ts";
import { takeTurn, turnUnderWay } from "./turns.ts";
import { WRITE_BATCH, writeRecords } from "./write.ts";

/** Queues a change that has been validated whole. It is applied in batches, all in the one change set returned. */
export function beginBulkChange(
  caller: Caller,
  summary: string,
  ids: string[],
  act: BulkAct,
  details?: Prisma.InputJsonObject,
): Promise<ChangeSet> {
  return transaction(caller.library, async (tx) => {
    const turn = await takeTurn(tx.db);
    return queueBulkChange(tx, { summary, turn, actor: caller.name, userId: caller.userId, details }, ids, act);
  });
}

/** As `beginBulkChange`, in a transaction that has taken its turn. */
export async function queueBulkChange(
  tx: Transaction,
  data: Prisma.ChangeSetCreateInput & { turn: number },
  ids: string[],
  act: BulkAct,
): Promise<ChangeSet> {
  const batches = inBatches([...new Set(ids)], WRITE_BATCH);
  const changeSet = await tx.db.changeSet.create({
    data: { ...data, pendingBatches: batches.map((_, batch) => batch) },
  });
  await tx.enqueue(
    "change",
    batches.map((batchIds, batch) => ({ changeSetId: changeSet.id, batch, ids: batchIds, act: actFor(act, batchIds) })),
  );
  return changeSet;
}

/** Each job carries only its own rows. */
function actFor(act: BulkAct, ids: string[]): BulkAct {
  return act.act === "fill" ? { ...act, rows: Object.fromEntries(ids.map((id) => [id, act.rows[id]!])) } : act;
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
    const turn = (await tx.db.changeSet.findUniqueOrThrow({ where: { id: changeSetId } })).turn ?? 0;
    // The queue keeps no order once a job is tried again, or among several workers.
    if (turn > ((await turnUnderWay(tx.db)) ?? turn)) return tx.enqueue("change", [step], { startAfter: 1 });
    if (!(await tickOff(tx.db, step))) return;
    const change = await changeFor(tx.db, step, turn);
    // A collection that was deleted after this was asked for takes it all the same, and has it when it is restored.
    const collections = await tx.db.$queryRaw<{ id: string }[]>`
      SELECT id FROM "Collection" WHERE NOT deleted OR (turns ->> 'deleted')::int > ${turn}`;
    const standing = new Set(collections.map(({ id }) => id));
    let skipped = 0;
    await writeRecords(tx, {
      ids,
      changeSet: changeSetId,
      undoes: step.act.act === "undo" ? step.act.changeSetId : undefined,
      change(draft, surroundings) {
        try {
          const changed = change(draft, surroundings);
          if (changed && [draft, changed].every(({ collectionId }) => standing.has(collectionId))) return changed;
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

/** Approving in bulk publishes; it verifies nothing, and leaves restricted files closed. */
export function decideRecords(caller: Caller, ids: string[], state: Decision): Promise<ChangeSet> {
  permit(caller, "edit records");
  return beginBulkChange(caller, `${DECISION_WORDS[state]} in bulk`, ids, { act: "decide", state });
}

/**
 * Approves the records that an import's files have in its collection, except those that a person withdrew or sent to
 * review. A stamped one is published with its files closed.
 */
export async function approveImport(caller: Caller, importId: string): Promise<ChangeSet> {
  permit(caller, "edit records");
  const { db } = caller.library;
  const { collectionId } = (await db.import.findUnique({ where: { id: importId } })) ?? notFound("import");
  const pages = await db.importItem.findMany({ where: { importId, kind: "URL" }, select: { path: true } });
  const records = await db.record.findMany({
    where: {
      collectionId,
      state: { in: ["NEEDS_REVIEW", "ACCEPTED"] },
      sources: {
        some: {
          OR: [
            { document: { items: { some: { importId } } } },
            { items: { some: { importId } } },
            { listing: { address: { in: pages.map(({ path }) => path) } } },
          ],
        },
      },
    },
    select: { id: true },
  });
  return beginBulkChange(
    caller,
    "Approved with its import",
    records.map(({ id }) => id),
    { act: "approve" },
    // The undoing of the import takes this back too.
    { approves: importId },
  );
}

/**
 * Approves what a class's sample stands for. Records of the sample that were found wrong are sent to review, in the same
 * change set.
 */
export async function approveClass(caller: Caller, classId: string, wrong: string[] = []): Promise<ChangeSet> {
  permit(caller, "edit records");
  const records = await caller.library.db.record.findMany({
    where: {
      classId,
      state: { in: ["NEEDS_REVIEW", "ACCEPTED"] },
      held: false,
      restriction: null,
      AND: findableRecords(caller),
    },
    select: { id: true },
  });
  return beginBulkChange(
    caller,
    "Approved with its class",
    records.map(({ id }) => id),
    { act: "approve", wrong },
  );
}
