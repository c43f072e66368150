import { idsOf } from "../../../core/ids.ts";
import { type Database, type Library, transaction } from "../../../core/library.ts";
import { queueBulkChange } from "../../../records/bulk/bulk.ts";

/** The records that an import has made of files that no entry names. Each is given once. */
export async function takeRecordsOfFiles(db: Database, importId: string): Promise<string[]> {
  const rows = await db.$queryRaw<{ recordId: string }[]>`
    UPDATE "ImportItem" item SET details = coalesce(item.details, '{}') || '{"undone": true}' FROM "Source"
    WHERE "Source".id = "sourceId" AND "importId" = ${importId} AND item.kind = 'FILE'
      AND outcome IN ('CATALOGUED', 'NEEDS_REVIEW') AND item.details -> 'undone' IS NULL
    RETURNING "Source"."recordId"`;
  return rows.map(({ recordId }) => recordId);
}

/**
 * Takes back the records of the files that were still being read when their import was undone, unless they have been sent
 * again since. False while some are still being read.
 */
export function finishUndoing(library: Library, importId: string): Promise<boolean> {
  return transaction(library, async (tx) => {
    const { db } = tx;
    if (await db.importItem.findFirst({ where: { importId, outcome: "PENDING" } })) return false;
    const undo = await db.changeSet.findFirst({
      where: { id: { gt: importId }, details: { path: ["unimports"], equals: importId } },
    });
    if (!undo) return true;
    const unwanted = await db.$queryRaw<{ id: string }[]>`
      SELECT id FROM unnest(${await takeRecordsOfFiles(db, importId)}::text[]) late(id) WHERE NOT EXISTS (
        SELECT FROM "Source" JOIN "ImportItem" again ON again."documentId" = "Source"."documentId" AND "sourceId" = "Source".id
        WHERE "Source"."recordId" = late.id AND again."importId" > ${undo.id})`;
    if (unwanted.length === 0) return true;
    // In the undo's own turn, so that what a person has decided since stays.
    const { summary, turn, actor, userId } = undo;
    const late = { summary: `${summary} (files that were still being read)`, turn: turn ?? 0, actor, userId };
    const ids = idsOf(unwanted);
    await queueBulkChange(tx, { ...late, details: { spent: true } }, ids, { act: "unimport", importId });
    return true;
  });
}
