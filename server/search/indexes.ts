import { createHash } from "node:crypto";
import { type Meilisearch, MeilisearchApiError } from "meilisearch";
import { alone } from "../database/alone.ts";
import type { Connection } from "../database/connect.ts";
import type { PrismaClient, SearchIndex } from "../generated/prisma/client.ts";
import { done } from "../meilisearch/tasks.ts";
import { PASSAGE_INDEX } from "./passage-index.ts";
import { type IndexDefinition, RECORD_INDEX } from "./record-index.ts";

const MARKING_BATCH = 2000;

const INDEXES = [RECORD_INDEX, PASSAGE_INDEX];

/** Tells apart both a change in what we index and an index that somebody else has made anew. */
async function stampOf(client: Meilisearch, definition: IndexDefinition): Promise<string> {
  const created = await client.getRawIndex(definition.uid).then(
    (index) => index.createdAt,
    (error: unknown) => {
      if (error instanceof MeilisearchApiError && error.cause?.code === "index_not_found") return null;
      throw error;
    },
  );
  return createHash("sha256")
    .update(JSON.stringify([definition, created]))
    .digest("hex");
}

const stampsOf = (client: Meilisearch): Promise<string[]> =>
  Promise.all(INDEXES.map((index) => stampOf(client, index)));

export const knownIndex = (db: PrismaClient): Promise<SearchIndex | null> =>
  db.searchIndex.findUnique({ where: { id: 1 } });

/** Makes sure that each index is the one that this library filled. If not, it empties that one and begins again. */
export async function prepareIndexes(
  client: Meilisearch,
  lastKnown: SearchIndex | null,
  db: PrismaClient,
  connection: Connection,
): Promise<{ complete: boolean }> {
  const look = async (known: SearchIndex | null): Promise<{ complete: boolean; foreign: IndexDefinition[] }> => {
    const stamps = await stampsOf(client);
    return {
      complete: known?.complete ?? false,
      foreign: INDEXES.filter((_, at) => !known?.stamp.includes(stamps[at]!)),
    };
  };
  const seen = await look(lastKnown);
  if (seen.foreign.length === 0) return seen;
  // Otherwise each server and worker would take the others' new index for a foreign one.
  return alone(connection, "making the search index", async () => {
    const { complete, foreign } = await look(await knownIndex(db));
    if (foreign.length === 0) return { complete };
    for (const { uid, settings } of foreign) {
      await client.deleteIndex(uid);
      await client.createIndex(uid, { primaryKey: "id" });
      await done(client.index(uid).updateSettings(settings));
    }
    if (foreign.includes(PASSAGE_INDEX))
      await db.$executeRaw`INSERT INTO "StaleText" ("documentId") SELECT id FROM "Document" WHERE "textPages" > 0`;
    const state = {
      complete: foreign.includes(RECORD_INDEX) ? (await markAllStale(db)) === 0 : complete,
      stamp: (await stampsOf(client)).join(" "),
    };
    return db.searchIndex.upsert({ where: { id: 1 }, create: state, update: state });
  });
}

async function markAllStale(db: PrismaClient): Promise<number> {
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
