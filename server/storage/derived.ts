import { promisify } from "node:util";
import { gunzip, gunzipSync, gzip } from "node:zlib";
import type { Storage } from "./storage.ts";

/** Where something that can be made again from an original is kept: its layout, page images and text. */
export function derivedKey({ sha256 }: { sha256: string }, name: string): string {
  return `derived/${sha256.slice(0, 2)}/${sha256}/${name}`;
}

/** Most texts pass through zlib's threads in one go at this size. */
const ZIPPING = { chunkSize: 2 ** 18, level: 3 };

/** Up to this many bytes, handing them to one of those threads takes longer than unzipping them. */
const UNZIPPED_AT_ONCE = 32_000;

async function unzipped(packed: Buffer): Promise<Buffer> {
  return packed.length <= UNZIPPED_AT_ONCE ? gunzipSync(packed) : promisify(gunzip)(packed, ZIPPING);
}

export async function putText(storage: Storage, key: string, text: string): Promise<void> {
  await storage.put(key, await promisify(gzip)(text, ZIPPING));
}

/** Undefined if it is missing or damaged, so that the caller makes it again. */
export async function getText(storage: Storage, key: string): Promise<string | undefined> {
  const packed = await storage.get(key);
  const bytes = packed && (await unzipped(packed).catch(() => undefined));
  return bytes?.toString() || undefined;
}

export const putJson = (storage: Storage, key: string, content: object): Promise<void> =>
  putText(storage, key, JSON.stringify(content));

export async function getJson<Content>(storage: Storage, key: string): Promise<Content | undefined> {
  const text = await getText(storage, key);
  return text === undefined ? undefined : JSON.parse(text);
}
