import { randomUUID } from "node:crypto";
import { rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { buffer } from "node:stream/consumers";
import { HttpsProxyAgent } from "hpagent";
import { LRUCache } from "lru-cache";
import { Client, S3Error } from "minio";
import { InputError, messageOf } from "../../extraction/input-error.ts";
import type { Settings } from "../settings.ts";
import type { Storage } from "./storage.ts";

/** pdfjs reads files, so each machine keeps copies of the originals that it used last. */
const LOCAL_COPIES_BYTES = 8 * 1024 ** 3;
/** A copy that has made room for others may still be on its way to a process that will open it. */
const GRACE_MS = 10 * 60 * 1000;

function unlessMissing(error: { code?: string }): undefined {
  if (error.code !== "NoSuchKey" && error.code !== "NotFound") throw error;
}

export async function bucketStorage(
  { url, proxy, ...credentials }: NonNullable<Settings["bucket"]>,
  scratch: string,
): Promise<Storage> {
  const { hostname, port, protocol, pathname } = new URL(url);
  const bucket = pathname.replaceAll("/", "");
  const client = new Client({
    endPoint: hostname,
    port: Number(port) || undefined,
    useSSL: protocol === "https:",
    ...credentials,
    ...(proxy && { transportAgent: new HttpsProxyAgent({ proxy, keepAlive: true }) }),
  });
  try {
    if (!(await client.bucketExists(bucket))) {
      // The client's own region only signs the request. S3 wants it in the body too.
      await client.makeBucket(bucket, credentials.region).catch(async (error: unknown) => {
        // Another server may have made it at the same moment.
        if (!(await client.bucketExists(bucket))) throw error;
      });
    }
  } catch (error) {
    const isCutOff = !proxy && protocol === "https:" && !(error instanceof S3Error);
    const advice = isCutOff ? ". If it lies beyond a proxy, set S3_PROXY." : "";
    throw new InputError("STORAGE", `The bucket of S3_URL cannot be reached: ${messageOf(error)}${advice}`);
  }

  const copies = new LRUCache<string, { file: string; size: number }>({
    maxSize: LOCAL_COPIES_BYTES,
    sizeCalculation: ({ size }) => size + 1,
    dispose: ({ file }) => setTimeout(() => void rm(file, { force: true }), GRACE_MS).unref(),
    async fetchMethod(key) {
      const file = join(scratch, randomUUID());
      await client.fGetObject(bucket, key, file);
      return { file, size: (await stat(file)).size };
    },
  });

  return {
    async putFile(key, file) {
      await client.fPutObject(bucket, key, file);
      // This may have mended what was copied. A copy that is still on its way is left to arrive.
      if (copies.has(key)) copies.delete(key);
    },
    async put(key, bytes) {
      await client.putObject(bucket, key, Buffer.from(bytes));
    },
    get: (key) => client.getObject(bucket, key).then(buffer, unlessMissing),
    async stream(key) {
      const found = await client.statObject(bucket, key).catch(unlessMissing);
      return found && { size: found.size, bytes: await client.getObject(bucket, key) };
    },
    localFile: async (key) => (await copies.forceFetch(key)).file,
    async remove(key) {
      copies.delete(key);
      for await (const { name } of client.listObjectsV2(bucket, key, true)) await client.removeObject(bucket, name);
    },
  };
}
