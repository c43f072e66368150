import { Prisma, type RecordState, type Source } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import { closureOf, holding } from "../files/closure.ts";
import { arrangementOf, entryOfSource, type Filed, isRemoved, type ListedFile } from "../files/model.ts";
import { may } from "./permissions.ts";
import { cataloguesAll, CATALOGUING, READING, shutTo } from "./rules.ts";

// Who sees what. Each rule stands here once for the database and once for the search index, side by side.

const PUBLIC_STATES: RecordState[] = ["ACCEPTED", "APPROVED"];

const PUBLIC_RECORDS = {
  state: { in: PUBLIC_STATES },
  mergedIntoId: null,
  collection: { public: true },
} satisfies Prisma.RecordWhereInput;

/** Under `AND`, so that a condition on the collection can be spread beside it. */
const within = (collection: Prisma.CollectionWhereInput): Prisma.RecordWhereInput => ({ AND: { collection } });

const FINDABLE = { state: { not: "WITHDRAWN" }, mergedIntoId: null } satisfies Prisma.RecordWhereInput;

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
export function isFindable(record: Standing & { collection: { deleted: boolean } }): boolean {
  return record.state !== "WITHDRAWN" && record.mergedIntoId === null && !record.collection.deleted;
}

export function visibleCollections(caller: Caller): Prisma.CollectionWhereInput {
  return READING.where(caller);
}

/** What the caller finds in lists and searches. */
export function findableRecords(caller: Caller): Prisma.RecordWhereInput {
  return caller.role ? { ...FINDABLE, ...within(READING.where(caller)) } : PUBLIC_RECORDS;
}

/**
 * `findableRecords` as a Meilisearch filter, from the slugs of the collections that the caller may and may not read.
 * The index holds only what is findable. Each slug costs a look-up there, so the shorter list is used.
 */
export function findableFilter(caller: Caller, { open, shut }: { open: string[]; shut: string[] }): string[] {
  const among = `collection IN ${JSON.stringify(open)}`;
  if (!caller.role) return ["published = true", among];
  if (shut.length === 0) return [];
  return [open.length <= shut.length ? among : `NOT collection IN ${JSON.stringify(shut)}`];
}

/** `findableRecords` in SQL, for the rows of `Record`. */
export function findableRows(caller: Caller): Prisma.Sql {
  const state = caller.role ? Prisma.sql`state <> 'WITHDRAWN'` : Prisma.sql`state IN ('ACCEPTED', 'APPROVED')`;
  return Prisma.sql`${state} AND "mergedIntoId" IS NULL AND ${READING.rows(caller)}`;
}

/** `findableRecords` for the rows of `Term` and `TermCount`, which exist only for what is findable. */
export function findableTerms(caller: Caller): Prisma.Sql {
  return caller.role ? READING.rows(caller) : Prisma.sql`published AND ${READING.rows(caller)}`;
}

/** What the caller may change, in whatever state. */
export function editableRecords(caller: Caller): Prisma.RecordWhereInput {
  return within(CATALOGUING.where(caller));
}

/** What the caller may open by its id. Whoever can restore a withdrawn record must be able to see it. */
export function visibleRecords(caller: Caller): Prisma.RecordWhereInput {
  return caller.role ? { AND: { OR: [findableRecords(caller), editableRecords(caller)] } } : PUBLIC_RECORDS;
}

/** The documents whose files, page images and full text a member may have. For visitors, `seesFile` decides. */
export function visibleDocuments(caller: Caller): Prisma.DocumentWhereInput {
  const record = findableRecords(caller);
  const found: Prisma.DocumentWhereInput[] = [
    { sources: { some: { kind: "FILE", record } }, standings: { none: { listed: false, record } } },
    { standings: { some: { listed: true, record } } },
  ];
  if (!may(caller, "import files")) return { OR: found };
  const held = { record: editableRecords(caller) };
  const sent = may(caller, "manage the library")
    ? {}
    : { items: { some: { import: { collection: CATALOGUING.where(caller) } } } };
  // A listing's page has other records too, so it does not leave a restricted collection with one of them.
  const isOwnPage = { OR: [sent, { items: { none: { import: { collectionId: { in: shutTo(caller) } } } } }] };
  // A held file that a restricted collection has too would be missed among the others.
  const unheld = shutTo(caller).length > 0 ? ({ state: { not: "ATTACHED" } } as const) : {};
  return {
    OR: [
      ...(cataloguesAll(caller) ? [] : found),
      { sources: { none: {} }, standings: { none: {} }, ...sent, ...unheld },
      { sources: { some: { kind: "FILE", ...held } } },
      { sources: { some: held }, ...isOwnPage },
      { standings: { some: held } },
    ],
  };
}

/** The same for the rows of `Document`. Mostly no collection is deleted, and then it looks no further. */
export const UNDELETED_DOCUMENT = Prisma.sql`(NOT EXISTS (SELECT FROM "Collection" WHERE deleted) OR (
  SELECT coalesce(bool_or(NOT deleted), true) FROM "Source" JOIN "Record" ON "Record".id = "recordId"
  JOIN "Collection" ON "Collection".id = "collectionId" WHERE "documentId" = "Document".id))`;

/** For a record that the caller sees. Whoever is signed in may have a closed file, under an embargo too. */
export function seesFile(caller: Caller, record: Filed, file: ListedFile): boolean {
  return caller.role !== null || closureOf(record, file) === undefined;
}

/** The same for one of its sources. That of a removed file is there only for an undo. */
export function seesSource(caller: Caller, record: Filed, source: Pick<Source, "id" | "kind" | "documentId">): boolean {
  const files = arrangementOf(record);
  if (isRemoved(files, source)) return false;
  if (caller.role !== null) return true;
  if (record.closedSources.includes(source.id)) return false;
  return source.kind !== "FILE" || (record.filesPublic && !holding(entryOfSource(files, source)?.closed));
}
