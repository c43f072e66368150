import { z } from "zod";
import { groupBy } from "../../../../extraction/lists.ts";
import { passingOverOnDrive } from "../../../../extraction/reading/passing-over-drives.ts";
import type { Omission as Row } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import type { Caller } from "../../core/caller.ts";
import { ulid } from "../../core/ids.ts";
import { checked, requiredText } from "../../core/input.ts";
import { keyset, type Paging } from "../../core/paging.ts";
import { holdsDeclared } from "../catalogues/expecting.ts";
import { driveOptionsOf } from "../drive/options.ts";
import { getImport } from "./imports.ts";
import { AWAITED, noteOmissions } from "./omissions.ts";

const MOST_DECLARED = 100_000;

export const FILE_PATH = requiredText("The file's name", 4000).overwrite((path) => path.replaceAll("\\", "/"));

export const PATHS = z.array(FILE_PATH).max(MOST_DECLARED, `Declare at most ${MOST_DECLARED} files at a time.`);

/** Notes the files that are about to be sent, so that none is lost unseen. Gives each an id, or null if it is passed over. */
export async function declareFiles(caller: Caller, importId: string, given: string[]): Promise<(string | null)[]> {
  const drive = driveOptionsOf(await getImport(caller, importId));
  const paths = checked(PATHS, given);
  // An entry of a catalogue may name a file of any kind.
  const attachments = (await holdsDeclared(caller.library, importId, paths)) || drive?.attachments === true;
  const omissions = passingOverOnDrive(paths, attachments ? { attachments } : drive);
  const rows = paths.map((path, at) => {
    const omission = omissions[at];
    return { id: ulid(), ...(omission ? { ...omission, awaited: false } : { ...AWAITED, path }) };
  });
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

export function listOmissions(
  caller: Caller,
  filter: { importId: string; awaited?: boolean },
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
