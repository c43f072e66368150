import { updateRows } from "../../../database/rows.ts";
import type { Import, Outcome } from "../../../generated/prisma/client.ts";
import { type Library, type Transaction, transaction } from "../../core/library.ts";
import type { Fate } from "./arranging.ts";
import type { Filed } from "./filing.ts";
import { type DriveScope, folderKey } from "./known.ts";
import { folderOf } from "./paths.ts";
import type { Arrived, DrivePlan } from "./plan.ts";

// Tells an import what became of the files of its drive.

const REMOVED = { code: "REMOVED_BY_PERSON", reason: "A person removed or replaced this file in its record." };
const UNREADABLE = "This version cannot be read, so its record keeps the earlier one.";

/** A main file waits on, until it has been through its class. */
const OUTCOMES: Record<Exclude<Fate, "removed">, Outcome> = {
  main: "PENDING",
  attached: "ATTACHED",
  duplicate: "DUPLICATE",
  unreadable: "FAILED",
};

type Placed = Omit<Filed, "file"> & { file: Arrived & { entry?: { unread?: string } } };

async function settle({ db }: Transaction, scope: DriveScope, placed: Placed[]): Promise<void> {
  const rows = placed.flatMap(({ file, fate, recordId }) => {
    if (fate === "removed") return [];
    const failure = { failure: UNREADABLE, failureCode: file.entry?.unread ?? "NOT_A_DOCUMENT" };
    const place = { recordId, folder: folderKey(scope, folderOf(file.path)) };
    return { id: file.itemId, outcome: OUTCOMES[fate], ...(fate === "unreadable" ? failure : place) };
  });
  await updateRows(db, "ImportItem", rows);
}

export async function settleFiled(tx: Transaction, batch: Import, scope: DriveScope, filed: Filed[]): Promise<void> {
  await settle(tx, scope, filed);
  const removed = filed.filter(({ fate }) => fate === "removed").map(({ file }) => file);
  if (removed.length === 0) return;
  await tx.db.importItem.deleteMany({ where: { id: { in: removed.map(({ itemId }) => itemId) } } });
  await tx.db.omission.createMany({ data: removed.map(({ path }) => ({ importId: batch.id, path, ...REMOVED })) });
}

export function settleUnchanged(library: Library, scope: DriveScope, files: DrivePlan["unchanged"]): Promise<void> {
  const placed = files.map((one): Placed => ({ ...one, fate: "duplicate" }));
  return transaction(library, (tx) => settle(tx, scope, placed));
}

/** Those whose records are as their classes will leave them. */
export async function settleMainFiles(library: Library, importIds: string[]): Promise<void> {
  await transaction(
    library,
    ({ db }) => db.$executeRaw`
      UPDATE "ImportItem" item SET
        outcome = CASE (SELECT state FROM "Record" WHERE id = item."recordId")
          WHEN 'NEEDS_REVIEW' THEN 'NEEDS_REVIEW' ELSE 'CATALOGUED' END::"Outcome",
        "sourceId" = (SELECT min(id) FROM "Source" WHERE "documentId" = item."documentId" AND "recordId" = item."recordId")
      WHERE "importId" = ANY(${importIds}) AND kind = 'DRIVE' AND outcome = 'PENDING' AND "recordId" IS NOT NULL
        AND NOT EXISTS (SELECT FROM "Document" WHERE id = item."documentId" AND state = 'WAITING')`,
  );
}
