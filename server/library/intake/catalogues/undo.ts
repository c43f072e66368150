import { InputError } from "../../../../extraction/input-error.ts";
import type { ChangeSet } from "../../../generated/prisma/client.ts";
import type { Caller } from "../../caller.ts";
import { getImport } from "../../imports/imports.ts";
import { transaction } from "../../library.ts";
import { permit } from "../../permissions.ts";
import { queueBulkChange } from "../../records/bulk.ts";
import { takeTurn } from "../../records/turns.ts";

const conflict = (message: string): InputError => new InputError("CONFLICT", message);

/**
 * Takes back all that an import with catalogues did: its new records are withdrawn, and the others are as they were. One
 * that is still under way stops. Importing the same again is the way to redo it.
 */
export async function undoImport(caller: Caller, importId: string): Promise<ChangeSet> {
  permit(caller, "edit records");
  await getImport(caller, importId);
  return transaction(caller.library, async (tx) => {
    const { db } = tx;
    const turn = await takeTurn(db);
    const found = await db.package.findFirst({ where: { importId, stage: { not: "IDLE" } } });
    if (!found)
      throw conflict(
        "Only an import that has a catalogue can be undone as a whole. Undo a listing in Workbench → History.",
      );
    if (found.stage === "UNDONE") throw conflict("This import has been undone already.");
    if (found.stage === "RELEASING" || (await db.importItem.findFirst({ where: { importId, outcome: "PENDING" } })))
      throw conflict("Some of its files are being read. Undo it when they have been.");
    await db.package.update({ where: { importId }, data: { stage: "UNDONE" } });
    await db.omission.updateMany({ where: { importId, awaited: true }, data: { awaited: false } });
    await tx.enqueue("catalogue", [{ importId }]);
    const [made] = await db.changeSet.updateManyAndReturn({
      where: { id: importId },
      data: { details: { spent: true } },
    });
    const records = await db.$queryRaw<{ id: string }[]>`
      SELECT "Source"."recordId" AS id FROM "ImportItem" item JOIN "Source" ON "Source".id = coalesce("entryId", "sourceId")
      WHERE "importId" = ${importId} AND item.kind IN ('FILE', 'ENTRY') AND outcome IN ('CATALOGUED', 'NEEDS_REVIEW')
      UNION SELECT "recordId" FROM "Change" WHERE "changeSetId" = ANY(array(
        SELECT id FROM "ChangeSet" WHERE id = ${importId} OR (id > ${importId} AND details ->> 'approves' = ${importId})))`;
    const summary = `Undone: ${made?.summary ?? "Imported"}`;
    return queueBulkChange(
      tx,
      { summary, turn, actor: caller.name, userId: caller.userId, details: { spent: true } },
      records.map(({ id }) => id),
      { act: "unimport", importId },
    );
  });
}
