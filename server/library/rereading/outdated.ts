import { isNonEmpty, type NonEmpty } from "../../../common/non-empty.ts";
import { TYPES_FOR_LIBREOFFICE } from "../../../extraction/reading/office/kinds.ts";
import { LAYOUT_VERSION, READER_VERSION, SIGNATURE_VERSION } from "../../../extraction/versions.ts";
import { type Collection, Prisma } from "../../generated/prisma/client.ts";
import type { Settings } from "../../settings.ts";
import { permit } from "../access/permissions.ts";
import { getCollection } from "../collections/collections.ts";
import type { Caller } from "../core/caller.ts";
import type { Database } from "../core/library.ts";

// The catalogued documents that an older reader read: of one collection, or with null of the whole library.

const IS_OLDER = Prisma.sql`("layoutVersion" < ${LAYOUT_VERSION} OR "signatureVersion" < ${SIGNATURE_VERSION}
  OR coalesce("readerVersion", 0) < ${READER_VERSION})`;

/** So is an office document that was read without LibreOffice, once that is there. */
function isOutdated({ libreOffice }: Settings): Prisma.Sql {
  if (!libreOffice) return IS_OLDER;
  return Prisma.sql`(${IS_OLDER} OR (NOT "laidOut" AND "mediaType" = ANY(${TYPES_FOR_LIBREOFFICE})))`;
}

interface DatabaseAndSettings {
  db: Database;
  settings: Settings;
}

const WITH_SURROUNDINGS = {
  sources: { where: { kind: "FILE" }, select: { id: true, recordId: true } },
  entry: { select: { signature: true } },
  class: { select: { titlePage: true } },
} as const satisfies Prisma.DocumentInclude;

type Surrounded = Prisma.DocumentGetPayload<{ include: typeof WITH_SURROUNDINGS }>;

/** A document with what it takes to read it again. */
export interface Rereadable extends Surrounded {
  sources: NonEmpty<Surrounded["sources"][number]>;
}

function itsRecordIn(collectionId: string | null): Prisma.Sql {
  return Prisma.sql`
    SELECT true FROM "Source" JOIN "Record" ON "Record".id = "recordId" JOIN "Collection" ON "Collection".id = "collectionId"
    WHERE "documentId" = "Document".id AND kind = 'FILE' AND NOT deleted
      ${collectionId === null ? Prisma.empty : Prisma.sql`AND "collectionId" = ${collectionId}`}`;
}

export async function countOutdatedIn(
  { db, settings }: DatabaseAndSettings,
  collectionId: string | null,
): Promise<number> {
  const [{ count }] = await db.$queryRaw<[{ count: number }]>`
    SELECT count(*)::int FROM "Document" WHERE ${isOutdated(settings)} AND EXISTS (${itsRecordIn(collectionId)})`;
  return count;
}

/** The first few in order of id, or of hash, which is as good as drawn at random and the same each time. */
export async function outdatedIn(
  { db, settings }: DatabaseAndSettings,
  collectionId: string | null,
  { by, after = "", limit }: { by: "id" | "sha256"; after?: string; limit: number },
): Promise<Rereadable[]> {
  const column = Prisma.raw(by);
  // With EXISTS the planner joins the whole tables for each few documents, which takes ten times as long.
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM "Document" WHERE ${column} > ${after} AND ${isOutdated(settings)} AND (${itsRecordIn(collectionId)} LIMIT 1)
    ORDER BY ${column} LIMIT ${limit}`;
  const ids = rows.map(({ id }) => id);
  const documents = await db.document.findMany({
    where: { id: { in: ids } },
    include: WITH_SURROUNDINGS,
    orderBy: { id: "asc" },
  });
  return documents.filter((document): document is Rereadable => isNonEmpty(document.sources));
}

/** The collection that an admin named. Without one, the whole library is meant. */
export async function scopeOf(caller: Caller, slug: string | undefined): Promise<Collection | undefined> {
  return slug === undefined ? undefined : getCollection(caller, slug);
}

export async function countOutdated(caller: Caller, slug: string | undefined): Promise<number> {
  permit(caller, "manage the library");
  const collection = await scopeOf(caller, slug);
  return countOutdatedIn(caller.library, collection?.id ?? null);
}
