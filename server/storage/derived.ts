import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Storage } from "./storage.ts";

/** Where something that can be made again from an original is kept: its layout, page images and text. */
export function derivedKey({ sha256 }: { sha256: string }, name: string): string {
  return `derived/${sha256.slice(0, 2)}/${sha256}/${name}`;
}

/** Most texts pass through zlib's threads in one go at this size. */
const ZIPPING = { chunkSize: 2 ** 18, level: 3 };

export async function putText(storage: Storage, key: string, text: string): Promise<void> {
  await storage.put(key, await promisify(gzip)(text, ZIPPING));
}

/** Undefined if it is missing or damaged, so that the caller makes it again. */
export async function getText(storage: Storage, key: string): Promise<string | undefined> {
  const packed = await storage.get(key);
  const bytes = packed && (await promisify(gunzip)(packed, ZIPPING).catch(() => undefined));
  return bytes?.toString() || undefined;
}

export const putJson = (storage: Storage, key: string, content: object): Promise<void> =>
  putText(storage, key, JSON.stringify(content));

export async function getJson<Content>(storage: Storage, key: string): Promise<Content | undefined> {
  const text = await getText(storage, key);
  return text === undefined ? undefined : JSON.parse(text);
}
