import type { Prisma } from "../../generated/prisma/client.ts";
import type { Caller } from "../caller.ts";
import type { Database } from "../library.ts";
import { shutTo } from "./rules.ts";

// The same bytes are one document, whichever collections have them. What a restricted collection has called a file, or
// decided about it, tells nothing to the others.

/** The records whose decisions on a file hold when it arrives in a collection. */
export const heededIn = (collectionId: string): Prisma.RecordWhereInput => ({
  collection: { deleted: false, OR: [{ restricted: false }, { id: collectionId }] },
});

/** Those of some documents that a restricted collection has or was sent, and that may have their names from there. */
export async function namedInRestricted(db: Database, documentIds: string[]): Promise<Map<string, string>> {
  const rows = await db.$queryRaw<{ id: string; name: string }[]>`
    SELECT id, name FROM "Document" WHERE id = ANY(${documentIds}) AND EXISTS (
      SELECT FROM "Collection" WHERE restricted AND id IN (
        SELECT "collectionId" FROM "ImportItem" JOIN "Import" ON "Import".id = "importId" WHERE "documentId" = "Document".id
        UNION ALL SELECT "collectionId" FROM "Source" JOIN "Record" ON "Record".id = "recordId" WHERE "documentId" = "Document".id
        UNION ALL SELECT "collectionId" FROM "FileStanding" JOIN "Record" ON "Record".id = "recordId" WHERE "documentId" = "Document".id))`;
  return new Map(rows.map(({ id, name }) => [id, name]));
}

/** Documents under the names that they came by to collections that the caller reads. */
export async function withSeenNames<Named extends { id: string; name: string }>(
  caller: Caller,
  documents: Named[],
): Promise<Named[]> {
  const shut = shutTo(caller);
  if (shut.length === 0 || documents.length === 0) return documents;
  const rows = await caller.library.db.$queryRaw<{ id: string; name: string | null }[]>`
    SELECT wanted AS id, coalesce(
      (SELECT files #>> ARRAY['entries', wanted, 'name'] FROM "FileStanding" JOIN "Record" ON "Record".id = "recordId"
        WHERE "documentId" = wanted AND "collectionId" <> ALL(${shut}::text[]) ORDER BY "recordId" LIMIT 1),
      (SELECT substring(path FROM '([^/]+)/*$') FROM "ImportItem" item JOIN "Import" ON "Import".id = "importId"
        WHERE "documentId" = wanted AND "collectionId" <> ALL(${shut}::text[]) ORDER BY item.id LIMIT 1)
    ) AS name FROM unnest(${documents.map(({ id }) => id)}::text[]) wanted`;
  return documents.map((one) => ({ ...one, name: rows.find(({ id }) => id === one.id)?.name ?? one.name }));
}
