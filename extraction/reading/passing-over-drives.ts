import { zip } from "es-toolkit";
import type { Omission } from "../omission.ts";
import { passingOver } from "./passing-over.ts";

const TEMPORARY = { code: "TEMPORARY_FILE", reason: "It is a program's lock, backup or unfinished copy." };
const SYSTEM_FOLDER = { code: "SYSTEM_FILE", reason: "It is in a recycle bin, a snapshot or a file server's index." };

/** Office's locks and rescue copies, editors' backups, and downloads or copies that are under way. */
const TEMPORARY_NAME = /^~\$|^#.*#$|~$|\.(?:tmp|temp|part|partial|filepart|crdownload|download|swp|bak|lck|laccdb)$/i;
const RECYCLE_BIN = /^(?:\$RECYCLE\.BIN|RECYCLER|[#@]recycle|lost\+found)$/i;
const SNAPSHOT = /^(?:System Volume Information|[#~]snapshot|DfsrPrivate)$/i;
const CACHE = /^(?:@eaDir|__pycache__)$/i;

export const isTemporary = (name: string): boolean => TEMPORARY_NAME.test(name);
export const isServersFolder = (name: string): boolean =>
  [RECYCLE_BIN, SNAPSHOT, CACHE].some((kind) => kind.test(name));

/** As `passingOver`, for an import with a drive's options, if it has any. */
export function passingOverOnDrive(
  paths: string[],
  drive: { attachments: boolean } | undefined,
): (Omission | undefined)[] {
  const usual = passingOver(paths);
  if (!drive) return usual;
  return zip(paths, usual).map(([path, omission]) => {
    const [, ...parts] = path.split("/");
    if (omission && omission.code !== "OTHER_KIND") return omission;
    if (parts.slice(0, -1).some(isServersFolder)) return { path, ...SYSTEM_FOLDER };
    if (isTemporary(parts.at(-1) ?? "")) return { path, ...TEMPORARY };
    return drive.attachments ? undefined : omission;
  });
}
