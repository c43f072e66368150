import type { Database } from "../core/library.ts";

/**
 * Those of some records that are now in a restricted collection other than this one. A moved record keeps its source, but
 * whoever imports into its old collection must not change it there.
 */
export async function movedAway(db: Database, collectionId: string, recordIds: string[]): Promise<Set<string>> {
  if (recordIds.length === 0) return new Set();
  const rows = await db.record.findMany({
    where: { id: { in: recordIds }, collection: { restricted: true, id: { not: collectionId } } },
    select: { id: true },
  });
  return new Set(rows.map(({ id }) => id));
}
