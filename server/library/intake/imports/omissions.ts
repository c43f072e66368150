import { z } from "zod";
import { groupBy } from "../../../../extraction/lists.ts";
import type { Omission } from "../../../../extraction/omission.ts";
import { passingOverOnDrive } from "../../../../extraction/reading/passing-over-drives.ts";
import { storableText } from "../../../database/storable.ts";
import type { Omission as Row } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import type { Caller } from "../../core/caller.ts";
import { ulid } from "../../core/ids.ts";
import { checked, requiredText } from "../../core/input.ts";
import { type Library, type Transaction, transaction } from "../../core/library.ts";
import { inBatches, keyset, type Paging } from "../../core/paging.ts";
import { holdsDeclared } from "../catalogues/expecting.ts";
import { driveOptionsOf } from "../drive/options.ts";
import { getImport } from "./imports.ts";

const MOST_DECLARED = 100_000;
const ROWS_AT_ONCE = 500;
const AWAITED = { awaited: true, code: "NOT_SENT", reason: "It has not arrived." };
export const SENT_LATER = { code: "SENT_LATER", reason: "A file of this name arrived with a later import." };

export const FILE_PATH = requiredText("The file's name", 4000).overwrite((path) => path.replaceAll("\\", "/"));
export const PATHS = z.array(FILE_PATH).max(MOST_DECLARED, `Declare at most ${MOST_DECLARED} files at a time.`);

/** Gives each a row in the import. */
export async function noteOmissions(
  library: Library,
  importId: string,
  omissions: (Omission & { id?: string; awaited?: boolean })[],
): Promise<void> {
  const rows = omissions.map(({ id = ulid(), awaited = false, path, code, reason }) => {
    return { id, importId, awaited, code, path: storableText(path), reason: storableText(reason) };
  });
  for (const data of inBatches(rows, ROWS_AT_ONCE))
    await transaction(library, ({ db }) => db.omission.createMany({ data }));
}

/** Notes the files that are about to be sent, so that none is lost unseen. Gives each an id, or null if it is passed over. */
export async function declareFiles(caller: Caller, importId: string, given: string[]): Promise<(string | null)[]> {
  const drive = driveOptionsOf(await getImport(caller, importId));
  const paths = checked(PATHS, given);
  // An entry of a catalogue may name a file of any kind.
  const attachments = (await holdsDeclared(caller.library, importId, paths)) || drive?.attachments === true;
  const rows = passingOverOnDrive(paths, attachments ? { attachments } : drive).map((omission, at) => ({
    id: ulid(),
    ...(omission ? { ...omission, awaited: false } : { ...AWAITED, path: paths[at]! }),
  }));
  await noteOmissions(caller.library, importId, rows);
  return rows.map(({ id, awaited }) => (awaited ? id : null));
}

/** For resuming: the id under which each of these files is still awaited, or null. */
export async function findAwaited(caller: Caller, importId: string, given: string[]): Promise<(string | null)[]> {
  await getImport(caller, importId);
  const paths = checked(PATHS, given);
  const rows = await caller.library.db.omission.findMany({
    where: { importId, awaited: true },
    select: { id: true, path: true },
  });
  const byPath = groupBy(rows, ({ path }) => path);
  // Of two files with one path, either may be the missing one. So both are sent, and one ends as a duplicate.
  return paths.map((path) => {
    const same = byPath.get(path) ?? [];
    return (same.length > 1 ? same.shift() : same[0])?.id ?? null;
  });
}

/**
 * The files, all of one import, have arrived. Whoever sends them may be repeating an import that was interrupted, which
 * then stops waiting for them too. Its rows stay, since a name does not prove that the file is the same.
 */
export async function stopAwaiting(
  tx: Transaction,
  files: { importId: string; declared?: string | undefined }[],
): Promise<void> {
  const ids = files.flatMap(({ declared }) => declared ?? []);
  if (ids.length === 0) return;
  const { importId } = files[0]!;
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

export function listOmissions(
  caller: Caller,
  filter: { importId: string; awaited?: boolean | undefined },
  paging: Paging,
): Promise<Row[]> {
  permit(caller, "import files");
  const { where, ...stretch } = keyset(paging, "oldest first");
  return caller.library.db.omission.findMany({ where: { ...where, ...filter }, ...stretch });
}

export async function countOmissions(
  caller: Caller,
  importIds: readonly string[],
  awaited: boolean,
): Promise<number[]> {
  permit(caller, "import files");
  const where = { importId: { in: [...importIds] }, awaited };
  const groups = await caller.library.db.omission.groupBy({ by: "importId", where, _count: true });
  return importIds.map((id) => groups.find(({ importId }) => importId === id)?._count ?? 0);
}
