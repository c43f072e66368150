import { Prisma, type RecordState } from "../generated/prisma/client.ts";
import type { Caller } from "./caller.ts";
import { may } from "./permissions.ts";

// Who sees what. Each rule stands here once for the database and once for the search index, side by side.

const PUBLIC_STATES: RecordState[] = ["ACCEPTED", "APPROVED"];

const PUBLIC_RECORDS = {
  state: { in: PUBLIC_STATES },
  mergedIntoId: null,
  collection: { public: true },
} satisfies Prisma.RecordWhereInput;

interface Standing {
  state: RecordState;
  mergedIntoId: string | null;
}

/** Whether it is public as soon as its collection is. */
export function isPublished(record: Standing): boolean {
  return PUBLIC_STATES.includes(record.state) && record.mergedIntoId === null;
}

export function isPublic(record: Standing, collection: { public: boolean }): boolean {
  return collection.public && isPublished(record);
}

/** Whether anyone at all finds it, and so whether it belongs in the search index. */
export function isFindable(record: Standing): boolean {
  return record.state !== "WITHDRAWN" && record.mergedIntoId === null;
}

export function visibleCollections(caller: Caller): Prisma.CollectionWhereInput {
  return caller.role ? { deleted: false } : { public: true };
}

/** What the caller finds in lists and searches. */
export function findableRecords(caller: Caller): Prisma.RecordWhereInput {
  return caller.role ? { state: { not: "WITHDRAWN" }, mergedIntoId: null } : PUBLIC_RECORDS;
}

/** `findableRecords` as a Meilisearch filter. The index holds only what is findable. */
export function findableFilter(caller: Caller, publicSlugs: string[]): string[] {
  return caller.role ? [] : ["published = true", `collection IN ${JSON.stringify(publicSlugs)}`];
}

/** `findableRecords` for the rows of `Term` and `TermCount`, which exist only for what is findable. */
export function findableTerms(caller: Caller): Prisma.Sql {
  return caller.role
    ? Prisma.sql`true`
    : Prisma.sql`published AND "collectionId" IN (SELECT id FROM "Collection" WHERE public)`;
}

/** What the caller may open by its id. Whoever can restore a withdrawn record must be able to see it. */
export function visibleRecords(caller: Caller): Prisma.RecordWhereInput {
  return may(caller, "edit records") ? {} : findableRecords(caller);
}

/** The documents whose files, page images and full text the caller may have. */
export function visibleDocuments(caller: Caller): Prisma.DocumentWhereInput {
  if (may(caller, "import files")) return {};
  const record = { ...findableRecords(caller), ...(caller.role ? {} : { filesPublic: true }) };
  return { sources: { some: { kind: "FILE", record } } };
}

/** `visibleDocuments` for a record that the caller sees. */
export function seesFilesOf(caller: Caller, record: { filesPublic: boolean }): boolean {
  return caller.role !== null || record.filesPublic;
}
