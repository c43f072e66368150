import type { Stats } from "node:fs";
import { lstat, readdir } from "node:fs/promises";
import { basename, join } from "node:path";
import pMap from "p-map";
import { InputError } from "../../../extraction/input-error.ts";
import { isServersFolder, isTemporary } from "../../../extraction/reading/passing-over-drives.ts";
import type { Trouble } from "../../../server/library/intake/drive/watched.ts";
import { systemMessage } from "../../../server/storage/data-folder.ts";

export interface ScannedFile {
  /** Within the watched folder, with "/". */
  path: string;
  /** The same for as long as the file is, also after the share has been mounted again. */
  mark: string;
  /** It moves with each write, even where a copy has set the file's size and time beforehand. */
  touched: number;
}

/** With its place on this machine, and the name under which it is sent. */
export type Named = ScannedFile & { place: string; name: string };

export function named(root: string, file: ScannedFile): Named {
  return { ...file, place: join(root, file.path), name: `${basename(root)}/${file.path}` };
}

export interface Scan {
  files: ScannedFile[];
  troubles: Trouble[];
}

/** Over a network, each question waits for its answer. */
const ASKED_AT_ONCE = 16;

export const markOf = ({ size, mtimeMs }: Stats): string => `${size} ${Math.floor(mtimeMs)}`;

export function troubleOf(path: string, error: unknown): Trouble {
  if (error instanceof InputError) return { path, code: error.code, reason: error.message };
  const code = (error as NodeJS.ErrnoException).code ?? "UNREADABLE_FILE";
  return { path, code, reason: `It cannot be read: ${systemMessage(error)}.` };
}

const GARBLED = {
  code: "BAD_NAME",
  reason: "Its name is not in UTF-8. Rename it, or mount the share with iocharset=utf8.",
};

/**
 * Lists a folder's files without opening any. Links are not followed: what one leads to is either listed anyway, or
 * outside the folder. An empty file is one whose copying has only begun.
 */
export async function scanFolder(root: string, signal?: AbortSignal): Promise<Scan> {
  const scan: Scan = { files: [], troubles: [] };
  function note(path: string, error: NodeJS.ErrnoException): undefined {
    if (error.code !== "ENOENT" || path === "") scan.troubles.push(troubleOf(path, error));
    // Any other that is not there has just been moved.
    else if (path.includes("\uFFFD")) scan.troubles.push({ path, ...GARBLED });
    return undefined;
  }
  for (let folders = [""]; folders.length > 0;) {
    const listed = await pMap(
      folders,
      async (folder) => {
        const entries =
          (await readdir(join(root, folder), { withFileTypes: true }).catch((error) => note(folder, error))) ?? [];
        return entries
          .filter(({ name }) => !name.startsWith("."))
          .map((entry) => ({ entry, path: folder === "" ? entry.name : `${folder}/${entry.name}` }));
      },
      { concurrency: ASKED_AT_ONCE, signal },
    );
    const found = listed.flat();
    await pMap(
      found.filter(({ entry }) => entry.isFile() && !isTemporary(entry.name)),
      async ({ path }) => {
        const stats = await lstat(join(root, path)).catch((error) => note(path, error));
        if (stats?.isFile() && stats.size > 0) scan.files.push({ path, mark: markOf(stats), touched: stats.ctimeMs });
      },
      { concurrency: ASKED_AT_ONCE, signal },
    );
    folders = found.filter(({ entry }) => entry.isDirectory() && !isServersFolder(entry.name)).map(({ path }) => path);
  }
  return scan;
}
