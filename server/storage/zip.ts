import { stat } from "node:fs/promises";
import yauzl from "yauzl";
import { InputError, messageOf } from "../../extraction/input-error.ts";
import type { Bytes } from "./originals.ts";

const ZIP_LIMITS = { entries: 50_000, expansion: 100, leastBytes: 100 * 2 ** 20 };

const damaged = (error: unknown): InputError =>
  new InputError("DAMAGED_FILE", `The zip file cannot be read: ${messageOf(error)}`);

/** The files in a zip. Their names are only ever labels, and nothing is unpacked under them. */
export async function* zipEntries(file: string): AsyncIterable<{ name: string; bytes: Bytes }> {
  const zip = await yauzl
    .openPromise(file, { decodeStrings: false, autoClose: false })
    .catch((error: unknown) => Promise.reject(damaged(error)));
  try {
    if (zip.entryCount > ZIP_LIMITS.entries)
      throw new InputError("TOO_LARGE", `The zip file holds more than the limit of ${ZIP_LIMITS.entries} files.`);
    const entries = await collect(zip.eachEntry()).catch((error: unknown) => Promise.reject(damaged(error)));
    // yauzl stops an entry that turns out longer than it says, so these sizes can be trusted.
    const unpacked = entries.reduce((sum, entry) => sum + entry.uncompressedSize, 0);
    if (unpacked > Math.max(ZIP_LIMITS.leastBytes, ZIP_LIMITS.expansion * (await stat(file)).size)) {
      throw new InputError("TOO_LARGE", `The zip file expands to more than ${ZIP_LIMITS.expansion} times its size.`);
    }
    for (const entry of entries) {
      const name = yauzl
        .getFileNameLowLevel(entry.generalPurposeBitFlag, entry.fileNameRaw, entry.extraFields, false)
        .replaceAll("\0", "");
      if (!name.endsWith("/")) yield { name, bytes: contentOf(zip, entry) };
    }
  } finally {
    zip.close();
  }
}

async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

async function* contentOf(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncIterable<Uint8Array> {
  if (entry.isEncrypted()) throw new InputError("PASSWORD_LOCKED", "The zip file is locked with a password.");
  try {
    yield* await zip.openReadStreamPromise(entry);
  } catch (error) {
    throw damaged(error);
  }
}
