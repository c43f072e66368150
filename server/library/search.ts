import type { Meilisearch } from "meilisearch";
import type { Prisma, Record as RecordRow } from "../generated/prisma/client.ts";
import { limitedSearch } from "../search/limited.ts";
import { RECORD_INDEX } from "../search/record-index.ts";
import type { Caller } from "./caller.ts";
import { checked, optionalText } from "./input.ts";
import { inOrderOf } from "./paging.ts";
import { findableFilter, findableRecords } from "./visibility.ts";

export interface SearchRequest {
  query: string;
  collection?: string | undefined;
  offset: number;
  limit: number;
}

export interface SearchResult {
  records: RecordRow[];
  total: number;
  /** Meilisearch was not there, so typos were not forgiven and only metadata was searched. */
  limited: boolean;
}

type Hits = { ids: string[]; total: number };

export async function search(caller: Caller, request: SearchRequest): Promise<SearchResult> {
  const { db, search: engine, log } = caller.library;
  const asked = { ...request, query: checked(optionalText("The query", 2000), request.query) };
  const client = engine.status().engine === "meilisearch" ? engine.client() : undefined;
  const hits = await (client && fromMeilisearch(client, caller, asked))?.catch((error: unknown) => {
    log.warn({ err: error }, "Meilisearch did not answer a search");
    return undefined;
  });
  const { ids, total } = hits ?? (await fromDatabase(caller, asked));
  // The database has the last word on who sees what, since the index may be a moment behind.
  const records = await db.record.findMany({ where: { id: { in: ids }, ...findableRecords(caller) } });
  return { records: inOrderOf(ids, records), total: total - (ids.length - records.length), limited: !hits };
}

async function fromMeilisearch(
  client: Meilisearch,
  caller: Caller,
  { query, collection, offset, limit }: SearchRequest,
): Promise<Hits> {
  const filter = [
    ...findableFilter(caller),
    ...(collection === undefined ? [] : [`collection = ${JSON.stringify(collection)}`]),
  ];
  const result = await client
    .index<{ id: string }>(RECORD_INDEX.uid)
    .search(query, { filter, offset, limit, matchingStrategy: "all" });
  return { ids: result.hits.map(({ id }) => id), total: result.estimatedTotalHits };
}

async function fromDatabase(caller: Caller, { query, collection, offset, limit }: SearchRequest): Promise<Hits> {
  const { db } = caller.library;
  const where: Prisma.RecordWhereInput = { AND: [findableRecords(caller), { collection: { slug: collection } }] };
  const ranked = await limitedSearch(db, query);
  if (!ranked) {
    const rows = await db.record.findMany({
      where,
      select: { id: true },
      orderBy: { id: "desc" },
      skip: offset,
      take: limit,
    });
    return { ids: rows.map(({ id }) => id), total: await db.record.count({ where }) };
  }
  const allowed = inOrderOf(
    ranked,
    await db.record.findMany({ where: { ...where, id: { in: ranked } }, select: { id: true } }),
  );
  return { ids: allowed.slice(offset, offset + limit).map(({ id }) => id), total: allowed.length };
}
