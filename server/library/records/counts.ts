import { Prisma } from "../../generated/prisma/client.ts";
import { CATALOGUING } from "../access/rules.ts";
import { findableTerms } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";

// How many records the caller finds, from the counts that are kept of their classes.

interface CountFilter {
  collection?: string;
  classId?: string;
  /** Only those that need review. */
  waiting?: boolean;
  /** Only those that the caller may change. */
  editable?: boolean;
}

function countsOf(caller: Caller, { collection, classId, waiting, editable }: CountFilter): Prisma.Sql {
  const conditions = [
    findableTerms(caller),
    collection !== undefined && Prisma.sql`"collectionId" = (SELECT id FROM "Collection" WHERE slug = ${collection})`,
    classId !== undefined && Prisma.sql`key = ${classId}`,
    waiting && Prisma.sql`NOT published`,
    editable && CATALOGUING.rows(caller),
  ];
  return Prisma.sql`FROM "TermCount" WHERE field = 'class' AND ${Prisma.join(conditions.filter(Boolean), " AND ")}`;
}

export async function countFindable(caller: Caller, counted: CountFilter): Promise<number> {
  const [{ count }] = await caller.library.db.$queryRaw<[{ count: number }]>`
    SELECT coalesce(sum(count), 0)::int AS count ${countsOf(caller, counted)}`;
  return count;
}

export async function countRecordsIn(caller: Caller, collectionIds: readonly string[]): Promise<number[]> {
  const rows = await caller.library.db.$queryRaw<{ id: string; count: number }[]>`
    SELECT "collectionId" AS id, sum(count)::int AS count ${countsOf(caller, {})} GROUP BY 1`;
  return collectionIds.map((id) => rows.find((row) => row.id === id)?.count ?? 0);
}

export function fullestClasses(
  caller: Caller,
  counted: CountFilter,
  limit: number,
): Promise<{ classId: string; count: number }[]> {
  return caller.library.db.$queryRaw`
    SELECT key AS "classId", sum(count)::int AS count ${countsOf(caller, counted)} AND key <> ''
    GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT ${limit}`;
}
