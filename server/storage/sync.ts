import fs from "node:fs";
import { open } from "node:fs/promises";
import { join } from "node:path";

/** Puts a file, or a folder's list of names, on the disk. */
export async function flush(path: string): Promise<void> {
  const handle = await open(path, "r");
  await handle.sync().finally(() => handle.close());
}

/** `flush`, for the database's process, which cannot wait. */
export function syncPath(path: string): void {
  const descriptor = fs.openSync(path, "r");
  try {
    fs.fsyncSync(descriptor);
  } finally {
    fs.closeSync(descriptor);
  }
}

export function syncTree(folder: string): void {
  for (const name of fs.readdirSync(folder, { recursive: true, encoding: "utf8" })) syncPath(join(folder, name));
  syncPath(folder);
}
