import { InputError, messageOf } from "../../../../extraction/input-error.ts";
import { storableText } from "../../../database/storable.ts";
import type { Import, ImportItem, Outcome, RecordState } from "../../../generated/prisma/client.ts";
import { type Library, type Transaction, transaction } from "../../core/library.ts";

export type ItemWithImport = ImportItem & { import: Import };

/** What became of a file, with the source that stands for it: by its id, or by its key if it has just been made. */
export interface SettledItem {
  id: string;
  outcome: Outcome;
  sourceId?: string;
  key?: string;
}

export const outcomeOf = (record: { state: RecordState } | undefined): Outcome =>
  record?.state === "NEEDS_REVIEW" ? "NEEDS_REVIEW" : "CATALOGUED";

export async function settleItems(tx: Transaction, items: SettledItem[]): Promise<void> {
  if (items.length === 0) return;
  await tx.db.$executeRaw`
    UPDATE "ImportItem" SET outcome = settled.outcome,
      "sourceId" = coalesce(settled."sourceId", (SELECT id FROM "Source" WHERE kind = 'FILE' AND key = settled.key))
    FROM jsonb_to_recordset(${JSON.stringify(items)}::jsonb) settled(id text, outcome "Outcome", "sourceId" text, key text)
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
