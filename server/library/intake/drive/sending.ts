import { z } from "zod";
import type { Import } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import type { Caller } from "../../core/caller.ts";
import { checked, conflict, notFound } from "../../core/input.ts";
import { transaction } from "../../core/library.ts";
import { getImport } from "../imports/imports.ts";
import { DRIVE_OPTIONS } from "./options.ts";
import { getWatchedFolder } from "./watched.ts";

export async function setDriveOptions(
  caller: Caller,
  importId: string,
  { watchId, ...given }: z.input<typeof DRIVE_OPTIONS> & { watchId?: string },
): Promise<Import> {
  await getImport(caller, importId);
  const drive = checked(DRIVE_OPTIONS, given);
  if (drive.approve) permit(caller, "edit records");
  if (watchId !== undefined) await getWatchedFolder(caller, watchId);
  return transaction(caller.library, async ({ db }) => {
    if (watchId !== undefined && (await db.watchedFolder.count({ where: { id: watchId } })) === 0)
      notFound("watched folder");
    const [updated] = await db.import.updateManyAndReturn({
      where: { id: importId, items: { none: {} }, omissions: { none: {} } },
      data: { drive, watchId },
    });
    if (!updated) conflict("This import has files already. Set its options before any.");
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
