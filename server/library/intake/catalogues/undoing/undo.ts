import type { ChangeSet } from "../../../../generated/prisma/client.ts";
import { permit } from "../../../access/permissions.ts";
import type { Caller } from "../../../core/caller.ts";
import { conflict } from "../../../core/input.ts";
import { queueBulkChange } from "../../../records/bulk/bulk.ts";
import { transactionWithTurn } from "../../../records/store/turns.ts";
import { getImport } from "../../imports/imports.ts";
import { takeRecordsOfFiles } from "./unnamed-files.ts";

/**
 * Takes back all that an import with catalogues did: its new records are withdrawn, and the others are as they were. One
 * that is still under way stops. Importing the same again is the way to redo it.
 */
export async function undoImport(caller: Caller, importId: string): Promise<ChangeSet> {
  permit(caller, "edit records");
  await getImport(caller, importId);
  return transactionWithTurn(caller.library, async (tx, turn) => {
    const { db } = tx;
    const found = await db.package.findFirst({ where: { importId, stage: { not: "IDLE" } } });
    if (!found)
      conflict("Only an import that has a catalogue can be undone as a whole. Undo a listing in Workbench → History.");
    if (found.stage === "UNDONE") conflict("This import has been undone already.");
    await db.package.update({ where: { importId }, data: { stage: "UNDONE" } });
    await db.omission.updateMany({ where: { importId, awaited: true }, data: { awaited: false } });
    await tx.enqueue("catalogue", [{ importId }]);
    const [made] = await db.changeSet.updateManyAndReturn({
      where: { id: importId },
      data: { details: { spent: true } },
    });
    const records = await db.$queryRaw<{ id: string }[]>`
      SELECT "Source"."recordId" AS id FROM "ImportItem" item JOIN "Source" ON "Source".id = "entryId"
      WHERE "importId" = ${importId} AND item.kind = 'ENTRY' AND outcome IN ('CATALOGUED', 'NEEDS_REVIEW')
      UNION SELECT "recordId" FROM "Change" WHERE "changeSetId" = ANY(array(
        SELECT id FROM "ChangeSet" WHERE id = ${importId} OR (id > ${importId} AND details ->> 'approves' = ${importId})))`;
    const summary = `Undone: ${made?.summary ?? "Imported"}`;
    return queueBulkChange(
      tx,
      { summary, turn, actor: caller.name, userId: caller.userId, details: { spent: true, unimports: importId } },
      [...records.map(({ id }) => id), ...(await takeRecordsOfFiles(db, importId))],
      { act: "unimport", importId },
    );
  });
}
