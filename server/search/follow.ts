import type { Meilisearch } from "meilisearch";
import type { Library } from "../library/library.ts";
import { isFindable } from "../library/visibility.ts";
import { done } from "./indexes.ts";
import { INDEXED_PARTS, indexedRecord, RECORD_INDEX } from "./record-index.ts";

/** Meilisearch takes about as long over one record as over hundreds. */
const BATCH = 500;

/** Brings the index up to the database. While Meilisearch is away the changes wait, and its return queues this again. */
export async function followDatabase(library: Library, signal: AbortSignal): Promise<void> {
  const { db, search } = library;
  for (let client = search.client(); client; client = search.client()) {
    signal.throwIfAborted();
    const stale = await db.staleRecord.findMany({ orderBy: { id: "asc" }, take: BATCH });
    if (stale.length === 0) {
      const { count } = await db.searchIndex.updateMany({ where: { complete: false }, data: { complete: true } });
      return count > 0 ? search.check() : undefined;
    }
    try {
      await indexRecords(library, client, [...new Set(stale.map((row) => row.recordId))]);
    } catch (error) {
      await search.check();
      if (search.client()) throw error;
      return;
    }
    await db.staleRecord.deleteMany({ where: { id: { in: stale.map((row) => row.id) } } });
  }
}

async function indexRecords(library: Library, client: Meilisearch, ids: string[]): Promise<void> {
  const records = await library.db.record.findMany({ where: { id: { in: ids } }, include: INDEXED_PARTS });
  const findable = records.filter(isFindable);
  const leaving = ids.filter((id) => !findable.some((record) => record.id === id));
  const index = client.index(RECORD_INDEX.uid);
  if (leaving.length > 0) await done(index.deleteDocuments(leaving));
  if (findable.length > 0) await done(index.addDocuments(findable.map(indexedRecord), { primaryKey: "id" }));
}
