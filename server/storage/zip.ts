import { isUtf8 } from "node:buffer";
import { constants } from "node:fs";
import { stat } from "node:fs/promises";
import { sumBy } from "es-toolkit";
import yauzl from "yauzl";
import { InputError, messageOf } from "../../extraction/input-error.ts";
import type { Bytes } from "./originals.ts";

const ZIP_LIMITS = { entries: 50_000, expansion: 100, leastBytes: 100 * 2 ** 20 };

/** Zips in zips are opened to this depth. */
export const DEEPEST_ZIP = 3;
const UTF8_FLAG = 0x800;

export interface ZipEntry {
  name: string;
  bytes: Bytes;
}

/** What a zip may still unpack to. The zips inside it draw on the same, so nesting gains nothing. */
export interface Allowance {
  entries: number;
  bytes: number;
}

export async function allowanceFor(file: string): Promise<Allowance> {
  const { entries, expansion, leastBytes } = ZIP_LIMITS;
  return { entries, bytes: Math.max(leastBytes, expansion * (await stat(file)).size) };
}

const damaged = (error: unknown): InputError =>
  new InputError("DAMAGED_FILE", `The zip file cannot be read: ${messageOf(error)}`);

/** The files in a zip. Their names are only ever labels, and nothing is unpacked under them. */
export async function withZip<Result>(
  file: string,
  allowance: Allowance,
  use: (entries: ZipEntry[]) => Promise<Result>,
): Promise<Result> {
  const zip = await yauzl
    .openPromise(file, { decodeStrings: false, autoClose: false })
    .catch((error: unknown) => Promise.reject(damaged(error)));
  try {
    if (zip.entryCount > allowance.entries)
      throw new InputError("TOO_LARGE", `The zip file holds more than the limit of ${ZIP_LIMITS.entries} files.`);
    const entries = await collect(zip.eachEntry()).catch((error: unknown) => Promise.reject(damaged(error)));
    // yauzl stops an entry that turns out longer than it says, so these sizes can be trusted.
    const unpacked = sumBy(entries, (entry) => entry.uncompressedSize);
    if (unpacked > allowance.bytes) {
      throw new InputError("TOO_LARGE", `The zip file expands to more than ${ZIP_LIMITS.expansion} times its size.`);
    }
    allowance.entries -= entries.length;
    allowance.bytes -= unpacked;
    // Each can be read more than once.
    const bytesOf = (entry: yauzl.Entry): Bytes => ({ [Symbol.asyncIterator]: () => contentOf(zip, entry) });
    const named = entries.map((entry) => ({ name: nameOf(entry), bytes: bytesOf(entry) }));
    return await use(named.filter(({ name }) => !name.endsWith("/")));
  } finally {
    zip.close();
  }
}

/** `zip -r` and macOS write UTF-8 without saying so, and macOS writes accents apart from their letters. */
function nameOf({ generalPurposeBitFlag, fileNameRaw, extraFields }: yauzl.Entry): string {
  const flags = generalPurposeBitFlag | (isUtf8(fileNameRaw) ? UTF8_FLAG : 0);
  return yauzl.getFileNameLowLevel(flags, fileNameRaw, extraFields, false).replaceAll("\0", "").normalize("NFC");
}

async function collect<Item>(items: AsyncIterable<Item>): Promise<Item[]> {
  const all: Item[] = [];
  for await (const item of items) all.push(item);
  return all;
}

async function* contentOf(zip: yauzl.ZipFile, entry: yauzl.Entry): AsyncGenerator<Uint8Array> {
  if (entry.isEncrypted()) throw new InputError("PASSWORD_LOCKED", "The zip file is locked with a password.");
  if (((entry.externalFileAttributes >>> 16) & constants.S_IFMT) === constants.S_IFLNK)
    throw new InputError("UNREADABLE_FILE", "The zip file holds only a link to this file, and no link is followed.");
  try {
    yield* await zip.openReadStreamPromise(entry);
  } catch (error) {
    throw damaged(error);
  }
}
