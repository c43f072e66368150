import { createHash } from "node:crypto";
import { createReadStream, createWriteStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { InputError } from "../../extraction/input-error.ts";
import { HEAD_BYTES, headOf } from "../../extraction/reading/original.ts";
import { type Storage, withScratchFile } from "./storage.ts";

const LARGEST_FILE = 4 * 1024 ** 3;

export interface Original {
  sha256: string;
  size: number;
}

/** With its first bytes, which tell what kind of file it is. */
export type OriginalWithHead = Original & { head: Buffer };

export function originalKey({ sha256 }: { sha256: string }): string {
  return `originals/${sha256.slice(0, 2)}/${sha256}`;
}

export type Bytes = AsyncIterable<Uint8Array> | Iterable<Uint8Array>;

export function checkFileSize(size: number): void {
  if (size > LARGEST_FILE) throw new InputError("TOO_LARGE", "The file is larger than the limit of 4 GB.");
}

export async function* limited(bytes: Bytes): AsyncIterable<Uint8Array> {
  let size = 0;
  for await (const chunk of bytes) {
    size += chunk.length;
    checkFileSize(size);
    yield chunk;
  }
}

interface Destination {
  storage: Storage;
  scratch: string;
  /** Keeps an earlier copy's removal from taking the bytes that are about to be stored. */
  spare?(original: Original): Promise<unknown>;
}

/** Streams bytes into storage under their hash. Call it before the database names them. */
export function storeOriginal(place: Destination, bytes: Bytes): Promise<OriginalWithHead> {
  const hash = createHash("sha256");
  let size = 0;
  let head = Buffer.alloc(0);
  async function* measured(): AsyncIterable<Uint8Array> {
    for await (const chunk of limited(bytes)) {
      if (size < HEAD_BYTES) head = Buffer.concat([head, chunk.subarray(0, HEAD_BYTES - size)]);
      size += chunk.length;
      hash.update(chunk);
      yield chunk;
    }
  }
  return withScratchFile(place.scratch, async (file) => {
    await pipeline(measured, createWriteStream(file));
    const original = { sha256: hash.digest("hex"), size };
    await place.spare?.(original);
    await place.storage.putFile(originalKey(original), file);
    return { ...original, head };
  });
}

/** A stored original, as `storeOriginal` gave it. */
export async function withHead(
  storage: Storage,
  { sha256, size }: { sha256: string; size: number | bigint },
): Promise<OriginalWithHead> {
  const file = await storage.localFile(originalKey({ sha256 }));
  return { sha256, size: Number(size), head: await headOf(createReadStream(file)) };
}

/** A stretch of files that were checked against their checksums. */
export interface CheckedFiles<Damaged> {
  checked: number;
  /** Missing or altered. Bringing the same file again mends one. */
  damaged: Damaged[];
  /** Where to go on, unless this was the last stretch. */
  next: string | null;
}

/** Whether an original is there, and as it came. */
export async function isWhole(storage: Storage, original: { sha256: string }): Promise<boolean> {
  const hash = createHash("sha256");
  const stored = await storage.stream(originalKey(original));
  if (stored) await pipeline(stored.bytes, hash);
  return stored !== undefined && hash.digest("hex") === original.sha256;
}
