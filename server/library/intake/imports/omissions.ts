import { chunk } from "es-toolkit";
import type { Omission } from "../../../../extraction/omission.ts";
import { storableText } from "../../../database/storable.ts";
import { ulid } from "../../core/ids.ts";
import { type Library, type Transaction, transaction } from "../../core/library.ts";

const ROWS_AT_ONCE = 500;
export const AWAITED = { awaited: true, code: "NOT_SENT", reason: "It has not arrived." };
export const SENT_LATER = { code: "SENT_LATER", reason: "A file of this name arrived with a later import." };

/** Gives each a row in the import. */
export async function noteOmissions(
  library: Library,
  importId: string,
  omissions: (Omission & { id?: string; awaited?: boolean })[],
): Promise<void> {
  const rows = omissions.map(({ id = ulid(), awaited = false, path, code, reason }) => {
    return { id, importId, awaited, code, path: storableText(path), reason: storableText(reason) };
  });
  for (const data of chunk(rows, ROWS_AT_ONCE))
    await transaction(library, ({ db }) => db.omission.createMany({ data }));
}

/**
 * These files of an import have arrived. Whoever sends them may be repeating an import that was interrupted, which
 * then stops waiting for them too. Its rows stay, since a name does not prove that the file is the same.
 */
export async function stopAwaiting(tx: Transaction, importId: string, files: { declared?: string }[]): Promise<void> {
  const ids = files.flatMap(({ declared }) => declared ?? []);
  if (ids.length === 0) return;
  await tx.db.$executeRaw`
    WITH released AS (
      DELETE FROM "ImportItem" WHERE id = ANY(${ids}) AND "importId" = ${importId} AND outcome = 'HELD'
    ), arrived AS (
      DELETE FROM "Omission"
      WHERE id = ANY(${ids}) AND "importId" = ${importId} AND (awaited OR code = ${SENT_LATER.code}) RETURNING path
    )
    UPDATE "Omission" SET awaited = false, code = ${SENT_LATER.code}, reason = ${SENT_LATER.reason} WHERE id IN (
      SELECT id FROM "Omission" WHERE awaited AND path IN (SELECT path FROM arrived) AND "importId" = ANY(array(
        SELECT earlier.id FROM "Import" earlier JOIN "Import" own USING ("collectionId", actor)
        WHERE own.id = ${importId} AND earlier."createdAt" < own."createdAt"
      )) FOR UPDATE SKIP LOCKED
    )`;
}
