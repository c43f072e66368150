import { rmSync } from "node:fs";
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../extraction/input-error.ts";
import { readSettings, type Settings } from "../../server/settings.ts";
import { type DataFolder, prepareDataFolder, readJson } from "../../server/storage/data-folder.ts";
import { type Lock, tryLock } from "../../server/storage/lock.ts";

/** What the process that holds a data folder leaves there for commands. Only the folder's owner can read it. */
export interface ServerNote {
  url: string;
  token: string;
  /** It was started for a command, and ends with the last command that uses it. */
  temporary: boolean;
}

export interface LibraryLocation {
  settings: Settings;
  folder: DataFolder;
}

/** Where the library is or would be. Unlike `locateLibrary`, this makes nothing. */
export function dataFolderOf({ data }: { data?: string }): string {
  return resolve(data ?? (process.env.RECTO_DATA || "recto-data"));
}

export function locateLibrary({ data }: { data?: string }): LibraryLocation {
  const settings = readSettings({ ...process.env, ...(data && { RECTO_DATA: data }) });
  return { settings, folder: prepareDataFolder(settings.dataFolder) };
}

export function takeFolder(folder: DataFolder): Lock | undefined {
  const lock = tryLock(folder.lock);
  // Whoever wrote a note has ended, or the lock would not be free.
  if (lock) rmSync(folder.serverNote, { force: true });
  return lock;
}

/** Takes the folder for a process that stays. It waits for a command's temporary server, and refuses to share. */
export async function holdFolder(folder: DataFolder): Promise<Lock> {
  for (let said = false; ; said = true) {
    const lock = takeFolder(folder);
    if (lock) return lock;
    const note = readJson<ServerNote>(folder.serverNote);
    if (note && !note.temporary)
      throw new InputError("IN_USE", `Recto is already running on ${folder.root}${note.url && `, at ${note.url}`}.`);
    if (!said) console.error(`Waiting for a command that is using ${folder.root} to finish...`);
    await sleep(100);
  }
}
