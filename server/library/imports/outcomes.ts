import { InputError, messageOf } from "../../../extraction/input-error.ts";
import { storableText } from "../../database/storable.ts";
import type { Outcome } from "../../generated/prisma/client.ts";
import { type Library, type Transaction, transaction } from "../library.ts";

/** Closes the books on documents: the first file that brought each gets its outcome, and the others are duplicates. */
export async function settleDocuments(
  tx: Transaction,
  outcomes: { documentId: string; outcome: Outcome }[],
): Promise<void> {
  await tx.db.$executeRaw`
    UPDATE "Document" SET state = 'CATALOGUED' WHERE id = ANY(${outcomes.map(({ documentId }) => documentId)})`;
  await tx.db.$executeRaw`
    UPDATE "ImportItem" SET outcome = CASE WHEN settled.place = 1 THEN settled.outcome ELSE 'DUPLICATE' END
    FROM (
      SELECT item.id, given.outcome, row_number() OVER (PARTITION BY item."documentId" ORDER BY item.id) AS place
      FROM jsonb_populate_recordset(NULL::"ImportItem", ${JSON.stringify(outcomes)}::jsonb) given
      JOIN "ImportItem" item ON item."documentId" = given."documentId" AND item.outcome = 'PENDING'
    ) settled
    WHERE "ImportItem".id = settled.id`;
}

export interface Failure {
  failure: string;
  failureCode: string;
}

export function failureOf(library: Library, error: unknown): Failure & { outcome: "FAILED" } {
  if (error instanceof InputError)
    return { outcome: "FAILED", failure: storableText(error.message), failureCode: error.code };
  if ((error as NodeJS.ErrnoException).code === "ENOSPC")
    return { outcome: "FAILED", failure: DISK_FULL, failureCode: "DISK_FULL" };
  library.log.error({ err: error }, "A file could not be catalogued");
  return {
    outcome: "FAILED",
    failure: storableText(`Recto met an error of its own: ${messageOf(error)}`),
    failureCode: "INTERNAL",
  };
}

export const DISK_FULL = "The library's disk is full. Make room, and try again.";

/** Lists a waiting document's files as failed. One that is already catalogued keeps its record. */
export async function failDocument(library: Library, documentId: string, error: unknown): Promise<void> {
  const data = failureOf(library, error);
  await transaction(library, async ({ db }) => {
    await db.document.updateMany({ where: { id: documentId, state: "WAITING" }, data: { state: "FAILED" } });
    await db.importItem.updateMany({ where: { documentId, outcome: "PENDING" }, data });
  });
}

export async function failItem(library: Library, id: string, error: unknown): Promise<void> {
  const data = failureOf(library, error);
  await transaction(library, ({ db }) => db.importItem.updateMany({ where: { id, outcome: "PENDING" }, data }));
}
