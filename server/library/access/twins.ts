import type { Document, DocumentState, Prisma } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import type { Database } from "../core/library.ts";
import { shutTo } from "./rules.ts";

// The same bytes are one document, whichever collections have them. What a restricted collection has called a file, or
// decided about it, tells nothing to the others.

/** The records whose decisions on a file hold when it arrives in a collection. */
export const heededIn = (collectionId: string): Prisma.RecordWhereInput => ({
  collection: { deleted: false, OR: [{ restricted: false }, { id: collectionId }] },
});

/** Those of some documents that a restricted collection has or was sent, and that may have their names from there. */
export async function namedInRestricted(db: Database, documentIds: string[]): Promise<Map<string, string>> {
  const inRestricted = { collection: { restricted: true } };
  const rows = await db.document.findMany({
    where: {
      id: { in: documentIds },
      OR: [
        { items: { some: { import: inRestricted } } },
        { sources: { some: { record: inRestricted } } },
        { standings: { some: { record: inRestricted } } },
      ],
    },
    select: { id: true, name: true },
  });
  return new Map(rows.map(({ id, name }) => [id, name]));
}

/** Those that only stand beside a main file in what the caller reads, however far another collection has taken them. */
function onlyAttached(shut: string[]): Prisma.DocumentWhereInput {
  const seen = { collectionId: { notIn: shut } };
  return {
    standings: { some: { record: seen } },
    sources: { none: { record: seen } },
    items: { none: { import: seen, outcome: { in: ["PENDING", "FAILED"] } } },
  };
}

/** The documents of a state or a class, as `seenDocuments` shows them. */
export function seenWith(
  caller: Caller,
  filter: { state?: DocumentState; classId?: string },
): Prisma.DocumentWhereInput {
  const shut = shutTo(caller);
  if (shut.length === 0 || !(filter.state || filter.classId)) return filter;
  if (filter.state === "ATTACHED" && !filter.classId) return { OR: [filter, onlyAttached(shut)] };
  return { ...filter, NOT: onlyAttached(shut) };
}

/** Documents as they would be if only the collections that the caller reads had been sent them. */
export async function seenDocuments(caller: Caller, documents: Document[]): Promise<Document[]> {
  const shut = shutTo(caller);
  if (shut.length === 0 || documents.length === 0) return documents;
  const ids = documents.map(({ id }) => id);
  const attached = await caller.library.db.document.findMany({
    where: { id: { in: ids }, ...onlyAttached(shut) },
    select: { id: true },
  });
  const rows = await caller.library.db.$queryRaw<{ id: string; name: string | null }[]>`
    SELECT wanted AS id, coalesce(
      (SELECT files #>> ARRAY['entries', wanted, 'name'] FROM "FileStanding" JOIN "Record" ON "Record".id = "recordId"
        WHERE "documentId" = wanted AND "collectionId" <> ALL(${shut}::text[]) ORDER BY "recordId" LIMIT 1),
      (SELECT substring(path FROM '([^/]+)/*$') FROM "ImportItem" item JOIN "Import" ON "Import".id = "importId"
        WHERE "documentId" = wanted AND "collectionId" <> ALL(${shut}::text[]) ORDER BY item.id LIMIT 1)
    ) AS name FROM unnest(${ids}::text[]) wanted`;
  return documents.map((one) => {
    const named = { ...one, name: rows.find(({ id }) => id === one.id)?.name ?? one.name };
    return attached.some(({ id }) => id === one.id) ? { ...named, state: "ATTACHED", titlePage: null } : named;
  });
}
