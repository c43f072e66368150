import { stricter } from "../../../extraction/catalogues/fields/access.ts";
import type { Prisma } from "../../generated/prisma/client.ts";
import type { Database } from "../core/library.ts";
import { closureOf } from "./closure.ts";
import { type Closure, type Filed, filesOf, type ListedFile } from "./model.ts";

/** What `filesOf` needs of a record's sources. */
export const FILE_SOURCES = {
  select: { id: true, kind: true, document: { select: { id: true, name: true, mediaType: true } } },
} as const;

/** A record that has a document as a file, or had it. */
export interface Holder {
  record: Filed & { id: string };
  /** Nothing if it has been removed. */
  file: ListedFile | undefined;
}

/** Merged records too. It is a union, since Prisma's `OR` of the two would go through every record. */
export async function holderIdsOf(db: Database, documentIds: string[]): Promise<string[]> {
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT "recordId" AS id FROM "Source" WHERE "documentId" = ANY(${documentIds}) AND kind = 'FILE'
    UNION SELECT "recordId" FROM "FileStanding" WHERE "documentId" = ANY(${documentIds})`;
  return rows.map(({ id }) => id);
}

/** The same bytes are one document with one address, however many records have them. */
export async function holdersOf(db: Database, documentId: string, among: Prisma.RecordWhereInput): Promise<Holder[]> {
  const ids = await holderIdsOf(db, [documentId]);
  if (ids.length === 0) return [];
  const records = await db.record.findMany({
    where: { AND: [{ id: { in: ids }, mergedIntoId: null }, among] },
    select: { id: true, files: true, filesPublic: true, closedSources: true, sources: FILE_SOURCES },
    orderBy: { id: "asc" },
  });
  return records.map((record) => ({
    record,
    file: filesOf(record, record.sources).find(({ id }) => id === documentId),
  }));
}

/** How the records that have a file keep it from visitors, if all of them do. It must not come out through a new one. */
export function closureAmong(holders: Holder[]): Closure | undefined {
  const closures = holders.flatMap(({ record, file }) => (file ? [closureOf(record, file)] : []));
  return closures.includes(undefined) ? undefined : closures.reduce(stricter, undefined);
}
