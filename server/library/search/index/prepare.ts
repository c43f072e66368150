import { hash } from "node:crypto";
import { type Meilisearch, MeilisearchApiError } from "meilisearch";
import type { Connection } from "../../../database/connect.ts";
import { exclusively } from "../../../database/exclusively.ts";
import { insertRows } from "../../../database/rows.ts";
import type { PrismaClient, SearchIndex } from "../../../generated/prisma/client.ts";
import { done } from "../../../meilisearch/tasks.ts";
import { keyset } from "../../core/paging.ts";
import { RECORD_INDEX } from "./definition.ts";

const MARKING_BATCH = 2000;
/** Earlier releases kept the full text there. */
const FORMER_INDEX = "recto-passages";
/** From 1.8, Meilisearch stops sorting after 1.5 s unless told, and does not say so. A request gives up long before this. */
const CUTOFF_MS = 3_600_000;

/** Tells apart both a change in what we index and an index that somebody else has made anew. */
async function stampOf(client: Meilisearch): Promise<string> {
  const created = await client.getRawIndex(RECORD_INDEX.uid).then(
    (index) => index.createdAt,
    (error: unknown) => {
      if (error instanceof MeilisearchApiError && error.cause?.code === "index_not_found") return null;
      throw error;
    },
  );
  return hash("sha256", JSON.stringify([RECORD_INDEX, created]));
}

async function makeIndex(client: Meilisearch): Promise<void> {
  const { uid, settings } = RECORD_INDEX;
  await client.deleteIndex(FORMER_INDEX);
  await client.deleteIndex(uid);
  await client.createIndex(uid, { primaryKey: "id" });
  const index = client.index(uid);
  await done(index.updateSettings(settings));
  // Older releases refuse the setting.
  if ("searchCutoffMs" in (await index.getSettings())) await done(index.updateSearchCutoffMs(CUTOFF_MS));
}

export const knownIndex = (db: PrismaClient): Promise<SearchIndex | null> =>
  db.searchIndex.findUnique({ where: { id: 1 } });

/** Makes sure that the index is the one that this library filled. If not, it empties it and begins again. */
export async function prepareIndexes(
  client: Meilisearch,
  lastKnown: SearchIndex | null,
  db: PrismaClient,
  connection: Connection,
): Promise<{ complete: boolean }> {
  if (lastKnown?.stamp === (await stampOf(client))) return lastKnown;
  // Otherwise each server and worker would take the others' new index for a foreign one.
  return exclusively(connection, "making the search index", async () => {
    const known = await knownIndex(db);
    if (known?.stamp === (await stampOf(client))) return known;
    await makeIndex(client);
    const state = { complete: (await markAllStale(db)) === 0, stamp: await stampOf(client) };
    return db.searchIndex.upsert({ where: { id: 1 }, create: state, update: state });
  });
}

/** Gives how many records there are. */
async function markAllStale(db: PrismaClient): Promise<number> {
  let marked = 0;
  let after: string | undefined;
  do {
    const batch = keyset({ after, limit: MARKING_BATCH }, "oldest first");
    const records = await db.record.findMany({ ...batch, select: { id: true } });
    const rows = records.map(({ id }) => ({ recordId: id }));
    await insertRows(db, "StaleRecord", rows);
    marked += records.length;
    after = records.at(-1)?.id;
  } while (after !== undefined);
  return marked;
}
