import type { Database } from "../core/library.ts";
import { drawsOn } from "./ontologies.ts";

/**
 * Before anything of a restricted collection is removed. Ontologies and the records that left it outlast it, and only its
 * own rows say that they were there. Those records also lose their listing's page, which has other records too.
 */
export async function sealOutlasting(db: Database, collectionId: string): Promise<void> {
  await db.$executeRaw`UPDATE "OntologyVersion" SET sealed = true WHERE ${drawsOn([collectionId])}`;
  await db.$executeRaw`
    WITH past AS (
      UPDATE "Change" SET sealed = true FROM "Change" leaving
      WHERE leaving.before ->> 'collectionId' = ${collectionId}
        AND "Change"."recordId" = leaving."recordId" AND "Change".version <= leaving.version
      RETURNING "Change"."changeSetId"
    )
    UPDATE "ChangeSet" SET sealed = true WHERE id IN (SELECT "changeSetId" FROM past)`;
  await db.source.updateMany({
    where: { listing: { collectionId }, record: { collectionId: { not: collectionId } } },
    data: { documentId: null, listingId: null },
  });
}

/**
 * Change sets and classes outlast a restricted collection, and still have its words. Once its records are gone nothing
 * says whose they were, so they are marked beforehand as being for admins alone. A file that others have too takes the name
 * that they gave it.
 */
export async function sealTraces(db: Database, collectionId: string, recordIds: string[]): Promise<void> {
  await db.$executeRaw`
    UPDATE "Document" SET name = coalesce(
      (SELECT substring(path FROM '([^/]+)/*$') FROM "ImportItem" item JOIN "Import" ON "Import".id = "importId"
        WHERE "documentId" = "Document".id AND "collectionId" <> ${collectionId} ORDER BY item.id LIMIT 1),
      (SELECT files #>> ARRAY['entries', "Document".id, 'name'] FROM "FileStanding" JOIN "Record" ON "Record".id = "recordId"
        WHERE "documentId" = "Document".id AND "collectionId" <> ${collectionId} ORDER BY "recordId" LIMIT 1),
      name
    ) WHERE id IN (
      SELECT "documentId" FROM "Source" WHERE "recordId" = ANY(${recordIds}::text[])
      UNION SELECT "documentId" FROM "FileStanding" WHERE "recordId" = ANY(${recordIds}::text[]))`;
  await db.$executeRaw`
    WITH classes AS (
      UPDATE "Class" SET sealed = true WHERE NOT sealed AND id IN (
        SELECT "classId" FROM "Document" JOIN "Source" ON "documentId" = "Document".id WHERE "recordId" = ANY(${recordIds}::text[]))
      RETURNING id
    )
    UPDATE "ChangeSet" SET sealed = true WHERE id IN (
      SELECT "changeSetId" FROM "Change" WHERE "recordId" = ANY(${recordIds}::text[])
      UNION SELECT id FROM "ChangeSet" WHERE "collectionId" = ${collectionId}
      UNION SELECT id FROM "ChangeSet" WHERE "classId" IN (SELECT id FROM classes))`;
}
