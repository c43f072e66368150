import { randomUUID } from "node:crypto";
import { mkdir, mkdtemp, open, readFile, rename, rm, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Readable } from "node:stream";
import { flush } from "./sync.ts";

export interface Stored {
  size: number;
  bytes: Readable;
}

/** Bytes by key. A key appears whole or not at all, and is on the disk when its write returns. */
export interface Storage {
  /** Takes over a scratch file. */
  putFile(key: string, file: string): Promise<void>;
  put(key: string, bytes: Uint8Array): Promise<void>;
  get(key: string): Promise<Buffer | undefined>;
  /** What the storage itself holds, never a copy of it. */
  stream(key: string): Promise<Stored | undefined>;
  /** A path from which this machine can read the key. */
  localFile(key: string): Promise<string>;
  /** Removes a key, or all the keys below it. */
  remove(key: string): Promise<void>;
}

function unlessMissing(error: NodeJS.ErrnoException): undefined {
  if (error.code !== "ENOENT") throw error;
}

async function streamOf(file: string): Promise<Stored | undefined> {
  const handle = await open(file).catch(unlessMissing);
  return handle && { size: (await handle.stat()).size, bytes: handle.createReadStream() };
}

export function folderStorage(root: string, scratch: string): Storage {
  async function putFile(key: string, file: string): Promise<void> {
    const target = join(root, key);
    const firstCreated = await mkdir(dirname(target), { recursive: true });
    await flush(file);
    await rename(file, target);
    // A name lasts only once the folder that holds it is flushed, and that goes for new folders too.
    const outermost = dirname(firstCreated ?? target);
    for (let folder = dirname(target); folder.length >= outermost.length; folder = dirname(folder)) await flush(folder);
  }

  return {
    putFile,
    put: (key, bytes) => withScratchFile(scratch, (file) => writeFile(file, bytes).then(() => putFile(key, file))),
    get: (key) => readFile(join(root, key)).catch(unlessMissing),
    stream: (key) => streamOf(join(root, key)),
    localFile: async (key) => join(root, key),
    remove: (key) => rm(join(root, key), { recursive: true, force: true }),
  };
}

export async function withScratchFile<Result>(
  scratch: string,
  use: (file: string) => Promise<Result>,
): Promise<Result> {
  const file = join(scratch, randomUUID());
  try {
    return await use(file);
  } finally {
    await rm(file, { force: true });
  }
}

export async function withScratchFolder<Result>(
  scratch: string,
  use: (folder: string) => Promise<Result>,
): Promise<Result> {
  const folder = await mkdtemp(join(scratch, "recto-"));
  try {
    return await use(folder);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
