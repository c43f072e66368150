import { uniq } from "es-toolkit";
import { LOCKS } from "../../../database/locks.ts";
import { idsOf } from "../../core/ids.ts";
import type { Database, Transaction } from "../../core/library.ts";

/**
 * Has classes taught with what this transaction writes. A job that already waits stands in for the new one, and may
 * start before the commit. The lock makes it wait until then.
 */
export async function teachLater(tx: Transaction, classIds: string[]): Promise<void> {
  if (classIds.length === 0) return;
  const ids = uniq(classIds);
  await tx.db.$executeRaw`
    SELECT pg_advisory_xact_lock_shared(${LOCKS.teaching}::int, hashtext(id)) FROM unnest(${ids}::text[]) id`;
  await tx.enqueue(
    "teach",
    ids.map((classId) => ({ classId })),
  );
}

/** Has classes learn again although no verified value has changed, once their documents have been read. */
export async function learnAfresh(tx: Transaction, classIds: string[]): Promise<void> {
  await tx.db.class.updateMany({ where: { id: { in: classIds } }, data: { freshStarts: { increment: 1 } } });
  await teachLater(tx, classIds);
}

/** Waits for the transactions that have asked for a class to be taught. */
export async function untilCommitted(db: Database, classId: string): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(${LOCKS.teaching}::int, hashtext(${classId}))`;
}

/** Has the classes that some records teach take back all that they learned since a change set, which is being undone. */
export async function unlearnLater(tx: Transaction, recordIds: string[], changeSetId: string): Promise<void> {
  if (recordIds.length === 0) return;
  const classes = await tx.db.$queryRaw<{ id: string }[]>`
    UPDATE "Class" SET "unlearnSince" = least("unlearnSince", (SELECT "createdAt" FROM "ChangeSet" WHERE id = ${changeSetId}))
    WHERE "mergedIntoId" IS NULL AND (
      id IN (SELECT "classId" FROM "Record" WHERE id = ANY(${recordIds})) OR "borrowedIds" && ${recordIds}::text[]
      OR id IN (SELECT "classId" FROM "Template" WHERE "exampleIds" && ${recordIds}::text[] AND NOT retracted)
    ) RETURNING id`;
  await teachLater(tx, idsOf(classes));
}
