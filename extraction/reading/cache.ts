import { createHash } from "node:crypto";
import { mkdir, readdir, readFile, rm, stat } from "node:fs/promises";
import { dirname, join, resolve } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import envPaths from "env-paths";
import writeFileAtomic from "write-file-atomic";

/** JSON by digest. It never fails: what cannot be read is a miss, and what cannot be written is not kept. */
export interface Cache {
  get<Value>(key: string): Promise<Value | undefined>;
  set(key: string, value: unknown): Promise<void>;
}

export const NO_CACHE: Cache = { get: async () => undefined, set: async () => {} };

/** Entries are spread evenly over 256 folders, so each can keep to its own share of the limit. */
const FOLDERS = 256;
const LIMIT_BYTES = 2 ** 30;

export function cacheFolder(): string {
  return resolve(process.env.RECTO_CACHE || envPaths("recto", { suffix: "" }).cache);
}

export function openCache(): Cache {
  const folder = cacheFolder();
  const pathOf = (key: string): string => join(folder, "layouts", key.slice(0, 2), `${key}.json.gz`);
  return {
    async get(key) {
      try {
        return JSON.parse(gunzipSync(await readFile(pathOf(key))).toString());
      } catch {
        return undefined;
      }
    },
    async set(key, value) {
      const path = pathOf(key);
      try {
        // It holds the text of documents that may be private.
        await mkdir(dirname(path), { recursive: true, mode: 0o700 });
        // No other process sees half of it. What a crash tears is only a miss, so it need not be flushed.
        writeFileAtomic.sync(path, gzipSync(JSON.stringify(value), { level: 3 }), { fsync: false });
        await dropOldest(dirname(path), LIMIT_BYTES / FOLDERS);
      } catch {
        // It is not kept.
      }
    },
  };
}

async function dropOldest(folder: string, limitBytes: number): Promise<void> {
  const paths = (await readdir(folder)).map((name) => join(folder, name));
  const entries = await Promise.all(paths.map(async (path) => ({ path, stats: await stat(path) })));
  let kept = 0;
  for (const { path, stats } of entries.sort((a, b) => b.stats.mtimeMs - a.stats.mtimeMs)) {
    kept += stats.size;
    if (kept > limitBytes) await rm(path, { force: true });
  }
}

export function digestOf(...parts: (string | Uint8Array)[]): string {
  return parts.reduce((hash, part) => hash.update(part).update("\0"), createHash("sha256")).digest("hex");
}
