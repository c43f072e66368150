import { LRUCache } from "lru-cache";
import { z } from "zod";
import { InputError } from "../../../../extraction/input-error.ts";
import { storableText } from "../../../database/storable.ts";
import type { Import } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import type { Caller } from "../../core/caller.ts";
import { checked, notFound } from "../../core/input.ts";
import { type Library, transaction } from "../../core/library.ts";
import { getImport } from "../imports/imports.ts";
import { getWatchedFolder } from "./watched.ts";

/** It is not trimmed, since a folder's name may end in a space. */
const FOLDER = z.string().overwrite(storableText).max(4000, "A folder's path is longer than 4000 characters.");
export const ORIGIN = FOLDER.default("");

const OPTIONS = z
  .object({
    attachments: z.boolean().default(false),
    folderRecords: z.boolean().default(false),
    /** The folder on the sender's machine in which the paths begin. It tells two folders of one name apart. */
    origin: ORIGIN,
    /** The folder that is no record. Without it, that is worked out from the paths. */
    top: FOLDER.optional(),
    /** The records are to be approved once they are all read. It is cleared when they have been. */
    approve: z.boolean().default(false),
  })
  .transform((options) => ({ ...options, attachments: options.attachments || options.folderRecords }));

/** How an import treats folders and changed files. One without these catalogues each file by itself. */
export type DriveOptions = z.output<typeof OPTIONS>;

export const driveOptionsOf = ({ drive }: Pick<Import, "drive">): DriveOptions | undefined =>
  (drive as DriveOptions | null) ?? undefined;

export async function setDriveOptions(
  caller: Caller,
  importId: string,
  { watchId, ...given }: z.input<typeof OPTIONS> & { watchId?: string | undefined },
): Promise<Import> {
  await getImport(caller, importId);
  const drive = checked(OPTIONS, given);
  if (drive.approve) permit(caller, "edit records");
  if (watchId !== undefined) await getWatchedFolder(caller, watchId);
  return transaction(caller.library, async ({ db }) => {
    if (watchId !== undefined && (await db.watchedFolder.count({ where: { id: watchId } })) === 0)
      notFound("watched folder");
    const [updated] = await db.import.updateManyAndReturn({
      where: { id: importId, items: { none: {} }, omissions: { none: {} } },
      data: { drive, watchId },
    });
    if (!updated) throw new InputError("CONFLICT", "This import has files already. Set its options before any.");
    return updated;
  });
}

/** Says that no more files will come, so that those that have are placed at once. */
export async function finishSending(caller: Caller, importId: string): Promise<Import> {
  const { collectionId, drive } = await getImport(caller, importId);
  return transaction(caller.library, async (tx) => {
    if (drive) await tx.enqueue("place", [{ collectionId }]);
    return tx.db.import.update({ where: { id: importId }, data: { sent: true } });
  });
}

const latest = new LRUCache<string, { options: DriveOptions | undefined }>({ max: 100 });

/** For the files of an import, as they come. Its options cannot change from then on. */
export async function driveOf({ db }: Library, importId: string): Promise<DriveOptions | undefined> {
  if (!latest.has(importId)) {
    const found = await db.import.findUnique({ where: { id: importId }, select: { drive: true } });
    latest.set(importId, { options: found ? driveOptionsOf(found) : undefined });
  }
  return latest.get(importId)!.options;
}
