import type { Database } from "../core/library.ts";

/**
 * Those of some records that are now in a restricted collection other than this one. A moved record keeps its source, but
 * whoever imports into its old collection must not change it there.
 */
export async function movedAway(db: Database, collectionId: string, recordIds: string[]): Promise<Set<string>> {
  if (recordIds.length === 0) return new Set();
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Record" WHERE id = ANY(${recordIds})
      AND "collectionId" IN (SELECT id FROM "Collection" WHERE restricted AND id <> ${collectionId})`;
  return new Set(rows.map(({ id }) => id));
}
