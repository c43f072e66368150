import { chunk, pick, uniq } from "es-toolkit";
import { type ChangeSet, Prisma } from "../../../generated/prisma/client.ts";
import { untaughtAmong } from "../../access/classes.ts";
import { permit } from "../../access/permissions.ts";
import { CATALOGUING, shutTo } from "../../access/rules.ts";
import { editableRecords, findableRecords } from "../../access/visibility.ts";
import type { Caller } from "../../core/caller.ts";
import { idsOf } from "../../core/ids.ts";
import { conflict, notFound } from "../../core/input.ts";
import type { Database, Transaction } from "../../core/library.ts";
import { DECISION_WORDS } from "../edit.ts";
import type { BulkAct, Decision } from "../model/bulk-act.ts";
import { transactionWithTurn } from "../store/turns.ts";
import { WRITE_BATCH } from "../store/write.ts";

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
  return transactionWithTurn(caller.library, async (tx, turn) => {
    if (act.act === "undo") await refuseRepeatedUndo(tx.db, act.changeSetId);
    return queueBulkChange(tx, { summary, turn, actor: caller.name, userId: caller.userId, details }, seen, asked);
  });
}

/**
 * A second undo has nothing to do, unless the first skipped records, or another undo has since brought back what the change
 * made. Ask with the turn taken, so that the second click of a double click sees the first.
 */
async function refuseRepeatedUndo(db: Database, changeSetId: string): Promise<void> {
  const latestUndo = await db.changeSet.findFirst({
    where: {
      id: { gt: changeSetId },
      OR: [
        { details: { path: ["undoes"], not: Prisma.AnyNull } },
        { details: { path: ["unimports"], not: Prisma.AnyNull } },
        { kind: "MERGE", details: { equals: Prisma.DbNull } },
      ],
    },
    orderBy: { id: "desc" },
  });
  if (latestUndo?.skipped !== 0 || Object(latestUndo.details).undoes !== changeSetId) return;
  // A harvest or a reading may have gone on after its undo.
  const madeSince = await db.change.count({ where: { changeSetId, id: { gt: latestUndo.id } } });
  if (madeSince === 0) conflict("That change has been undone already.");
}

/** They are not even counted as skipped, which would tell that they exist. */
async function withoutShut(caller: Caller, ids: string[]): Promise<string[]> {
  const shut = shutTo(caller);
  if (shut.length === 0) return ids;
  // A selection may be the whole library, and Prisma would send a parameter for each id.
  const rows = await caller.library.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Record" WHERE id = ANY(${ids}::text[]) AND "collectionId" <> ALL(${shut}::text[])`;
  const seen = new Set(idsOf(rows));
  return ids.filter((id) => seen.has(id));
}

/** As `beginBulkChange`, in a transaction that has taken its turn. */
export async function queueBulkChange(
  tx: Transaction,
  data: Prisma.ChangeSetCreateInput & { turn: number },
  ids: string[],
  act: BulkAct,
): Promise<ChangeSet> {
  const batches = chunk(uniq(ids), WRITE_BATCH);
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
  const rows = pick(act.rows, ids);
  return { ...act, rows, untaught: act.untaught?.filter((id) => id in rows) };
}

/** Approving in bulk publishes the records. It does not verify their values, and leaves restricted files closed. */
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
  // The undoing of the import takes this back too.
  const details = { approves: importId };
  return beginBulkChange(caller, "Approved with its import", idsOf(records), { act: "approve" }, details);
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
  return beginBulkChange(caller, "Approved with its class", idsOf(records), { act: "approve", wrong });
}
