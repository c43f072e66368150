import { Prisma } from "../../generated/prisma/client.ts";
import { findableTerms } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import type { Paging } from "../core/paging.ts";
import { type TermField, termKey } from "../records/store/terms.ts";

export interface BrowseEntry {
  /** Its place in the order, and so its cursor. */
  id: string;
  text: string;
  count: number;
}

export interface BrowseRequest extends Paging {
  field: TermField;
  /** The letters at which to start. */
  from?: string;
  collection?: string;
}

/** A stretch of an alphabetical index. */
export function browse(
  caller: Caller,
  { field, from = "", after, collection, limit }: BrowseRequest,
): Promise<BrowseEntry[]> {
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
