import { LRUCache } from "lru-cache";
import { z } from "zod";
import { storableText } from "../../../database/storable.ts";
import type { Import } from "../../../generated/prisma/client.ts";
import type { Library } from "../../core/library.ts";

/** It is not trimmed, since a folder's name may end in a space. */
const FOLDER = z.string().overwrite(storableText).max(4000, "A folder's path is longer than 4000 characters.");
export const ORIGIN = FOLDER.default("");

export const DRIVE_OPTIONS = z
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
export type DriveOptions = z.output<typeof DRIVE_OPTIONS>;

export const driveOptionsOf = ({ drive }: Pick<Import, "drive">): DriveOptions | undefined =>
  (drive as DriveOptions | null) ?? undefined;

const latest = new LRUCache<string, { options: DriveOptions | undefined }>({ max: 100 });

/** For the files of an import, as they come. Its options cannot change from then on. */
export async function driveOf({ db }: Library, importId: string): Promise<DriveOptions | undefined> {
  const known = latest.get(importId);
  if (known) return known.options;
  const found = await db.import.findUnique({ where: { id: importId }, select: { drive: true } });
  const options = found ? driveOptionsOf(found) : undefined;
  latest.set(importId, { options });
  return options;
}
