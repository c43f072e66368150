import { isSamePerson, parseName } from "../../extraction/values/names.ts";
import { Prisma, type Record as RecordRow } from "../generated/prisma/client.ts";
import type { Caller } from "./caller.ts";
import { inOrderOf } from "./paging.ts";
import { permit } from "./permissions.ts";
import { type TermField, termKey } from "./records/terms.ts";
import { findableTerms } from "./visibility.ts";

export interface IndexEntry {
  /** Its place in the order, and so its cursor. */
  id: string;
  text: string;
  count: number;
}

export interface BrowseRequest {
  field: TermField;
  /** The letters at which to start. */
  from?: string | undefined;
  after?: string | undefined;
  collection?: string | undefined;
  limit: number;
}

/** A stretch of an alphabetical index. */
export function browse(
  caller: Caller,
  { field, from = "", after, collection, limit }: BrowseRequest,
): Promise<IndexEntry[]> {
  const start = after === undefined ? Prisma.sql`key >= ${termKey(field, from)}` : Prisma.sql`key > ${after}`;
  const within =
    collection === undefined
      ? Prisma.empty
      : Prisma.sql`AND "collectionId" = (SELECT id FROM "Collection" WHERE slug = ${collection})`;
  return caller.library.db.$queryRaw`
    SELECT key AS id, max(text) AS text, sum(count)::int AS count FROM "TermCount"
    WHERE field = ${field} AND ${start} AND ${findableTerms(caller)} ${within}
    GROUP BY key ORDER BY key LIMIT ${limit}`;
}

/** Of a term that many records have, only so many are looked at. */
const MOST_NEIGHBOURS = 40;
const MOST_RELATED = 6;

/** The records that share most creators and subjects with one. */
export async function relatedRecords(caller: Caller, recordId: string): Promise<RecordRow[]> {
  const { db } = caller.library;
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT other."recordId" AS id
    FROM (SELECT field, key FROM "Term" WHERE "recordId" = ${recordId} AND field IN ('creator', 'subject', 'publisher') LIMIT 20) own,
    LATERAL (
      SELECT "recordId" FROM "Term"
      WHERE field = own.field AND key = own.key AND "recordId" <> ${recordId} AND ${findableTerms(caller)} LIMIT ${MOST_NEIGHBOURS}
    ) other
    GROUP BY 1 ORDER BY sum(CASE own.field WHEN 'publisher' THEN 1 ELSE 3 END) DESC, 1 DESC LIMIT ${MOST_RELATED}`;
  const ids = rows.map(({ id }) => id);
  return inOrderOf(ids, await db.record.findMany({ where: { id: { in: ids } } }));
}

/** Spellings of creators that may be one person: the same family name and first initial. */
export async function nameVariants(caller: Caller, from: string, limit: number): Promise<IndexEntry[][]> {
  permit(caller, "edit records");
  const names = await caller.library.db.$queryRaw<IndexEntry[]>`
    SELECT min(key) AS id, text, count(*)::int
    FROM (SELECT key, text FROM "Term" WHERE field = 'creator' AND key >= ${termKey("creator", from)} ORDER BY key LIMIT 20000) terms
    GROUP BY text ORDER BY 1, 2`;
  const groups: IndexEntry[][] = [];
  for (const entry of names) {
    const [name, first] = [parseName(entry.text), parseName(groups.at(-1)?.[0]?.text ?? "")];
    if (name && first && isSamePerson(name, first)) groups.at(-1)!.push(entry);
    else groups.push([entry]);
  }
  return groups.filter((group) => group.length > 1).slice(0, limit);
}
