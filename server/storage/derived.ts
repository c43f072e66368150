import { promisify } from "node:util";
import { gunzip, gzip } from "node:zlib";
import type { Storage } from "./storage.ts";

/** Where something that can be made again from an original is kept: its layout, page images and text. */
export function derivedKey({ sha256 }: { sha256: string }, name: string): string {
  return `derived/${sha256.slice(0, 2)}/${sha256}/${name}`;
}

export async function putJson(storage: Storage, key: string, content: object): Promise<void> {
  await storage.put(key, await promisify(gzip)(JSON.stringify(content)));
}

/** Undefined if it is missing or damaged, so that the caller makes it again. */
export async function getJson<Content>(storage: Storage, key: string): Promise<Content | undefined> {
  const packed = await storage.get(key);
  const text = packed && (await promisify(gunzip)(packed).catch(() => undefined));
  return text && JSON.parse(text.toString());
}
