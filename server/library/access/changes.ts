import { type Change, type ChangeSet, Prisma } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import { forbid } from "../core/input.ts";
import { differenceOf, teaches } from "../records/model/difference.ts";
import { classesBeyond, hasShutDocuments } from "./classes.ts";
import { may } from "./permissions.ts";
import { CATALOGUING, cataloguesAll, shutTo } from "./rules.ts";

// Who sees what of history. A change set may span collections, and a record may have been moved out of one.

const VEILED = "A change that also concerns something that you cannot see";

export function visibleChangeSets(caller: Caller): Prisma.ChangeSetWhereInput {
  if (may(caller, "manage the library")) return {};
  const shut = shutTo(caller);
  const concerned: Prisma.ChangeSetWhereInput[] = [
    { collectionId: { not: null, notIn: shut } },
    { collectionId: null, changes: { some: { record: { collectionId: { notIn: shut } } } } },
    { collectionId: null, userId: caller.userId, changes: { none: {} } },
  ];
  return { kind: { not: "ACCESS" }, sealed: false, ...(shut.length > 0 && { OR: concerned }) };
}

/** For the rows of `Change`: its record is in one of these collections, or has been since. */
const wasIn = (shut: string[]): Prisma.Sql => Prisma.sql`(
  (SELECT "collectionId" FROM "Record" WHERE id = "Change"."recordId") = ANY(${shut}::text[]) OR EXISTS (
    SELECT FROM "Change" later WHERE later."recordId" = "Change"."recordId" AND later.version >= "Change".version
      AND later.before ->> 'collectionId' = ANY(${shut}::text[])))`;

/** What was taken out of a record before it left a restricted collection stays there. */
export async function withoutShutPast<Row extends Pick<Change, "id" | "sealed">>(
  caller: Caller,
  changes: Row[],
): Promise<Row[]> {
  if (may(caller, "manage the library")) return changes;
  const unsealed = changes.filter(({ sealed }) => !sealed);
  const shut = shutTo(caller);
  if (shut.length === 0 || unsealed.length === 0) return unsealed;
  const hidden = await caller.library.db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Change" WHERE id = ANY(${unsealed.map(({ id }) => id)}) AND ${wasIn(shut)}`;
  return unsealed.filter((change) => !hidden.some(({ id }) => id === change.id));
}

/** A summary may quote a value, or name a class or a collection. */
async function isVeiled(caller: Caller, changeSet: ChangeSet): Promise<boolean> {
  const { id, kind, sealed, collectionId, classId } = changeSet;
  if (may(caller, "manage the library") || kind === "FIRST_READING") return false;
  const shut = shutTo(caller);
  if (sealed || kind === "ACCESS" || shut.includes(collectionId ?? "")) return true;
  if (shut.length === 0) return false;
  const [{ veiled }] = await caller.library.db.$queryRaw<[{ veiled: boolean }]>`
    SELECT EXISTS (SELECT FROM "Change" WHERE "changeSetId" = ${id} AND ${wasIn(shut)})
      OR EXISTS (SELECT FROM "Class" WHERE id = ${classId ?? ""} AND ${hasShutDocuments(caller)}) AS veiled`;
  return veiled || kind === "CLASS";
}

export const seenSummaryOf = async (caller: Caller, changeSet: ChangeSet): Promise<string> =>
  (await isVeiled(caller, changeSet)) ? VEILED : changeSet.summary;

/** An undo is whole or nothing, and takes back what the change taught. */
export async function permitUndoing(caller: Caller, changeSet: ChangeSet): Promise<void> {
  if (cataloguesAll(caller) && !changeSet.sealed) return;
  const { db } = caller.library;
  const own = { changeSetId: changeSet.id };
  const elsewhere = { collection: { deleted: false, NOT: CATALOGUING.where(caller) } };
  const isBeyond = await db.change.findFirst({ where: { ...own, record: elsewhere }, select: { id: true } });
  if (isBeyond || (await isVeiled(caller, changeSet)))
    forbid("That change reaches a collection that you do not catalogue. Ask an admin.");
  const classed = await db.record.groupBy({ by: "classId", where: { changes: { some: own } } });
  const classIds = classed.flatMap(({ classId }) => classId ?? []);
  const beyond = await classesBeyond(caller, classIds);
  const changes = await db.change.findMany({ where: { ...own, record: { classId: { in: beyond } } } });
  if (changeSet.userId !== null && changes.map(differenceOf).some(teaches))
    forbid("That change taught a class that has records in a collection that you do not catalogue. Ask an admin.");
}
