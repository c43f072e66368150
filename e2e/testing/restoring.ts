import { cpSync, existsSync, renameSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, beforeEach, onTestFinished } from "vitest";
import { copyRows } from "./databases.ts";
import { type Environment, newFolder } from "./recto.ts";

// For tests that change what their neighbours rely on. On PostgreSQL and without Meilisearch, going back takes a moment.
// Otherwise the library has to be stopped for it, which takes seconds.

export interface Restartable {
  data: string;
  environment: Environment;
  start(): Promise<unknown>;
  stop(): Promise<void>;
  settled(what: { background: boolean }): Promise<void>;
}

type Restore = () => Promise<void>;

/** Copies a folder, and gives the way to put that copy in its place. */
function copyFolder(folder: string): () => void {
  const copy = newFolder();
  cpSync(folder, copy, { recursive: true });
  return () => {
    // A page image that was asked for last may still be on its way to the disk, and would make a removal fail.
    if (existsSync(folder)) renameSync(folder, join(newFolder(), "used"));
    cpSync(copy, folder, { recursive: true });
  };
}

/** Copies a library as it stands, and gives the way back to that. */
async function snapshotOf(library: Restartable): Promise<Restore> {
  const { DATABASE_URL: url, RECTO_MEILISEARCH: meilisearch } = library.environment;
  await library.settled({ background: true });
  const restoreRows = url ? await copyRows(url) : undefined;
  if (restoreRows && meilisearch === "off") {
    const restoreFiles = copyFolder(join(library.data, "files"));
    return () => restoreRows().then(restoreFiles);
  }

  async function startAgain(): Promise<void> {
    await library.start();
    await library.settled({ background: false });
  }
  await library.stop();
  const restoreFolder = copyFolder(library.data);
  await startAgain();
  return async () => {
    await library.stop();
    await restoreRows?.();
    restoreFolder();
    await startAgain();
  };
}

/** Whatever the current test does to a library from here on is taken back when it ends. */
export async function restoreAfterwards(library: Restartable): Promise<void> {
  onTestFinished(await snapshotOf(library));
}

/** Each test of the current suite finds a library as the `beforeAll` hooks before this call left it. */
export function restoreAfterEach(library: Restartable): void {
  let restore: Restore;
  beforeAll(async () => {
    restore = await snapshotOf(library);
  });
  beforeEach(() => onTestFinished(restore));
}
