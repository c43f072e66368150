import { InputError } from "../../../../extraction/input-error.ts";
import type { ChangeSet, Prisma } from "../../../generated/prisma/client.ts";
import type { BulkAct, Jobs } from "../../../queue/jobs.ts";
import { untaughtAmong } from "../../access/classes.ts";
import { permit } from "../../access/permissions.ts";
import { rightsOf } from "../../access/rights.ts";
import { catalogues, CATALOGUING, shutTo } from "../../access/rules.ts";
import { editableRecords, findableRecords } from "../../access/visibility.ts";
import type { Caller } from "../../core/caller.ts";
import { notFound } from "../../core/input.ts";
import { type Database, type Library, type Transaction, transaction } from "../../core/library.ts";
import { inBatches } from "../../core/paging.ts";
import { type Decision, DECISION_WORDS } from "../edit.ts";
import { takeTurn, turnUnderWay } from "../store/turns.ts";
import { WRITE_BATCH, writeRecords } from "../store/write.ts";
import { changeFor } from "./acts.ts";

/** Queues a change that has been validated whole. It is applied in batches, all in the one change set returned. */
export async function beginBulkChange(
  caller: Caller,
  summary: string,
  ids: string[],
  act: BulkAct,
  details?: Prisma.InputJsonObject,
): Promise<ChangeSet> {
  const seen = await withoutShut(caller, ids);
  const asked = act.act === "fill" ? { ...act, untaught: await untaughtAmong(caller, seen) } : act;
  return transaction(caller.library, async (tx) => {
    const turn = await takeTurn(tx.db);
    return queueBulkChange(tx, { summary, turn, actor: caller.name, userId: caller.userId, details }, seen, asked);
  });
}

/** They are not even counted as skipped, which would tell that they exist. */
async function withoutShut(caller: Caller, ids: string[]): Promise<string[]> {
  const shut = shutTo(caller);
  if (shut.length === 0) return ids;
  const rows = await caller.library.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Record" WHERE id = ANY(${ids}::text[]) AND "collectionId" <> ALL(${shut}::text[])`;
  const seen = new Set(rows.map(({ id }) => id));
  return ids.filter((id) => seen.has(id));
}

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
  if (act.act !== "fill") return act;
  const rows = Object.fromEntries(ids.map((id) => [id, act.rows[id]!]));
  return { ...act, rows, untaught: act.untaught?.filter((id) => id in rows) };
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
    // A collection that was deleted after this was asked for takes it all the same, and has it when it is restored.
    const collections = await tx.db.$queryRaw<{ id: string }[]>`
      SELECT id FROM "Collection" WHERE NOT deleted OR (turns ->> 'deleted')::int > ${turn}`;
    const standing = new Set(collections.map(({ id }) => id).filter(await reachOf(tx.db, changeSet.userId, step.act)));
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
  const batch = await db.import.findFirst({ where: { id: importId, collection: CATALOGUING.where(caller) } });
  const { collectionId } = batch ?? notFound("import");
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
      AND: [findableRecords(caller), editableRecords(caller)],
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
