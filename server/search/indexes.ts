import { createHash } from "node:crypto";
import { once } from "node:events";
import { type EnqueuedTaskPromise, type Meilisearch, MeilisearchApiError } from "meilisearch";
import type { PrismaClient } from "../generated/prisma/client.ts";
import { PASSAGE_INDEX } from "./passage-index.ts";
import { RECORD_INDEX } from "./record-index.ts";

const TASK_LIMIT_MS = 30 * 60 * 1000;
const MARKING_BATCH = 2000;

const INDEXES = [RECORD_INDEX, PASSAGE_INDEX];

/** `waitTask` alone does not throw when the task failed. */
export async function done(task: EnqueuedTaskPromise, signal?: AbortSignal): Promise<void> {
  const over = new AbortController();
  const stopped = signal && once(signal, "abort", { signal: over.signal }).then(() => Promise.reject(signal.reason));
  const waiting = task.waitTask({ timeout: TASK_LIMIT_MS, interval: 50 });
  const { error } = await Promise.race(stopped ? [waiting, stopped] : [waiting]).finally(() => over.abort());
  if (error) throw new Error(`Meilisearch refused a change: ${error.message}`);
}

/** Tells apart both a change in what we index and an index that somebody else has made anew. */
async function stampOf(client: Meilisearch): Promise<string> {
  const created = await Promise.all(
    INDEXES.map(({ uid }) =>
      client.getRawIndex(uid).then(
        (index) => index.createdAt,
        (error: unknown) => {
          if (error instanceof MeilisearchApiError && error.cause?.code === "index_not_found") return null;
          throw error;
        },
      ),
    ),
  );
  return createHash("sha256")
    .update(JSON.stringify([INDEXES, created]))
    .digest("hex");
}

/** Makes sure that the indexes are the ones that this library filled. If not, it empties them and begins again. */
export async function prepareIndexes(client: Meilisearch, db: PrismaClient): Promise<{ complete: boolean }> {
  const known = await db.searchIndex.findUnique({ where: { id: 1 } });
  if (known?.stamp === (await stampOf(client))) return known;

  for (const { uid, settings } of INDEXES) {
    await client.deleteIndex(uid);
    await client.createIndex(uid, { primaryKey: "id" });
    await done(client.index(uid).updateSettings(settings));
  }
  const state = { complete: (await markAllStale(db)) === 0, stamp: await stampOf(client) };
  return db.searchIndex.upsert({ where: { id: 1 }, create: state, update: state });
}

async function markAllStale(db: PrismaClient): Promise<number> {
  await db.$executeRaw`INSERT INTO "StaleText" ("documentId") SELECT id FROM "Document" WHERE "textPages" > 0`;
  let marked = 0;
  for (let after: string | null = ""; after !== null;) {
    const [batch]: [{ last: string | null; count: number }] = await db.$queryRaw`
      WITH marked AS (
        INSERT INTO "StaleRecord" ("recordId") SELECT id FROM "Record" WHERE id > ${after} ORDER BY id LIMIT ${MARKING_BATCH}
        RETURNING "recordId"
      )
      SELECT max("recordId") AS last, count(*)::int FROM marked`;
    marked += batch.count;
    after = batch.last;
  }
  return marked;
}
