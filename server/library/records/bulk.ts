import { InputError } from "../../../extraction/input-error.ts";
import type { ChangeSet } from "../../generated/prisma/client.ts";
import type { BulkAct, Jobs } from "../../queue/jobs.ts";
import type { Caller } from "../caller.ts";
import { notFound } from "../input.ts";
import { type Database, type Library, transaction } from "../library.ts";
import { inBatches } from "../paging.ts";
import { permit } from "../permissions.ts";
import { differenceOf, undone } from "./difference.ts";
import { type Decision, DECISION_WORDS, decided } from "./edit.ts";
import { MERGED } from "./history.ts";
import { operated, withTexts } from "./operate.ts";
import { type Write, WRITE_BATCH, writeRecords } from "./write.ts";

/** Queues a change that has been validated whole. It is applied in batches, all in the one change set returned. */
export function beginBulkChange(caller: Caller, summary: string, ids: string[], act: BulkAct): Promise<ChangeSet> {
  const batches = inBatches([...new Set(ids)], WRITE_BATCH);
  return transaction(caller.library, async (tx) => {
    const changeSet = await tx.db.changeSet.create({
      data: { summary, actor: caller.name, userId: caller.userId, pendingBatches: batches.map((_, batch) => batch) },
    });
    await tx.enqueue(
      "change",
      batches.map((batchIds, batch) => ({
        changeSetId: changeSet.id,
        batch,
        ids: batchIds,
        act: actFor(act, batchIds),
      })),
    );
    return changeSet;
  });
}

/** Each job carries only its own rows. */
function actFor(act: BulkAct, ids: string[]): BulkAct {
  return act.act === "fill" ? { ...act, rows: Object.fromEntries(ids.map((id) => [id, act.rows[id]!])) } : act;
}

export async function applyBulkStep(library: Library, { changeSetId, batch, ids, act }: Jobs["change"]): Promise<void> {
  await transaction(library, async (tx) => {
    // Ticked off in the same transaction, so that a second run cannot overwrite what was edited after the first.
    const ticked = await tx.db.$executeRaw`
      UPDATE "ChangeSet" SET "pendingBatches" = array_remove("pendingBatches", ${batch}::int)
      WHERE id = ${changeSetId} AND ${batch}::int = ANY("pendingBatches")`;
    if (ticked > 0) await writeRecords(tx, { ids, changeSet: changeSetId, change: await changeFor(tx.db, act, ids) });
  });
}

async function changeFor(db: Database, act: BulkAct, ids: string[]): Promise<Write["change"]> {
  switch (act.act) {
    case "decide":
      return (draft) => decided(draft, act.state);
    case "approve":
      return (draft) => (draft.state === "WITHDRAWN" ? draft : decided(draft, "APPROVED"));
    case "operate":
      return (draft) => operated(draft, act.operation, act.person);
    case "fill":
      // A record that was edited after the preview keeps that edit.
      return (draft, { id, version }) => {
        const row = act.rows[id];
        return row?.version === version
          ? Object.entries(row.fields).reduce(
              (result, [name, texts]) => withTexts(result, name, texts, act.person),
              draft,
            )
          : draft;
      };
    case "undo": {
      const changes = await db.change.findMany({
        where: { changeSetId: act.changeSetId, recordId: { in: ids } },
        orderBy: { version: "desc" },
      });
      return (draft, { id }) =>
        changes
          .filter((change) => change.recordId === id)
          .map(differenceOf)
          .reduce(undone, draft);
    }
  }
}

/** Approving in bulk publishes; it verifies nothing, and leaves restricted files closed. */
export function decideRecords(caller: Caller, ids: string[], state: Decision): Promise<ChangeSet> {
  permit(caller, "edit records");
  return beginBulkChange(caller, `${DECISION_WORDS[state]} in bulk`, ids, { act: "decide", state });
}

/** Approves the records that an import's files have in its collection, except those that were withdrawn. */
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
  );
}

export async function undoChangeSet(caller: Caller, id: string): Promise<ChangeSet> {
  permit(caller, "edit records");
  const { db } = caller.library;
  const changeSet = (await db.changeSet.findUnique({ where: { id } })) ?? notFound("change set");
  if (changeSet.summary === MERGED) throw new InputError("CONFLICT", "A merge cannot be undone.");
  if (changeSet.pendingBatches.length > 0)
    throw new InputError("CONFLICT", "That change is still being applied. Undo it when it has finished.");
  const changes = await db.change.findMany({ where: { changeSetId: id }, select: { recordId: true } });
  return beginBulkChange(
    caller,
    `Undone: ${changeSet.summary}`,
    changes.map(({ recordId }) => recordId),
    { act: "undo", changeSetId: id },
  );
}

/** Approves what a class still has in review or accepted, except what bears a restriction stamp. */
export async function approveClass(caller: Caller, classId: string): Promise<ChangeSet> {
  permit(caller, "edit records");
  const where = {
    classId,
    state: { in: ["NEEDS_REVIEW" as const, "ACCEPTED" as const] },
    restriction: null,
    mergedIntoId: null,
  };
  const records = await caller.library.db.record.findMany({ where, select: { id: true } });
  return beginBulkChange(
    caller,
    "Approved with its class",
    records.map(({ id }) => id),
    { act: "approve" },
  );
}
