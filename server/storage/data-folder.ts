import { accessSync, constants, existsSync, mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { getSystemErrorMap } from "node:util";
import writeFileAtomic from "write-file-atomic";
import { InputError, messageOf } from "../../extraction/input-error.ts";

const FORMAT = 1;

export interface DataFolder {
  root: string;
  /** Held by the one server that runs on this folder. */
  lock: string;
  /** Where that server listens, and the owner's token for it. */
  serverNote: string;
  database: string;
  files: string;
  search: string;
  /** Taken before upgrades. */
  backups: string;
  /** Emptied at each start. */
  scratch: string;
}

/** Creates the folder if need be, and checks that this Recto can use it. */
export function prepareDataFolder(root: string): DataFolder {
  const marker = join(root, "recto.json");
  try {
    mkdirSync(root, { recursive: true, mode: 0o700 });
    accessSync(root, constants.W_OK);
    if (!existsSync(marker)) writeWhole(marker, { format: FORMAT });
  } catch (error) {
    throw new InputError("DATA_FOLDER", `Cannot write to the data folder ${root}: ${systemMessage(error)}.`);
  }
  const format = readJson<{ format?: number }>(marker)?.format;
  if (format === undefined) throw new InputError("DATA_FOLDER", `${marker} is damaged, or is not Recto's.`);
  if (format > FORMAT) {
    throw new InputError(
      "NEWER_LIBRARY",
      `${root} was written by a newer Recto (format ${format}). Upgrade Recto to open it.`,
    );
  }
  return {
    root,
    lock: join(root, "server.lock"),
    serverNote: join(root, "server.json"),
    database: join(root, "database"),
    files: join(root, "files"),
    search: join(root, "search"),
    backups: join(root, "backups"),
    scratch: join(root, "scratch"),
  };
}

/** Writes a small JSON file that only its owner can read, and that nobody sees half written. */
export function writeWhole(file: string, content: object): void {
  writeFileAtomic.sync(file, `${JSON.stringify(content)}\n`, { mode: 0o600 });
}

export function readJson<Content>(file: string): Content | undefined {
  try {
    return JSON.parse(readFileSync(file, "utf8"));
  } catch {
    return undefined;
  }
}

/** "permission denied", without the code and the name of the call. */
export function systemMessage(error: unknown): string {
  const { errno } = error as NodeJS.ErrnoException;
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? messageOf(error);
}
