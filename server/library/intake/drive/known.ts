import { chunk, uniq } from "es-toolkit";
import type { Database } from "../../core/library.ts";
import { folderOf, foldersAbove, keyOf, nameOf, placeOf } from "./paths.ts";
import type { KnownFile } from "./plan.ts";

// The rows of earlier imports are the memory of a drive. Each that has been placed has the key of its folder.

const FOLDERS_AT_ONCE = 100;

/** Where an import's paths lie, and where they go. */
export interface DriveScope {
  collectionId: string;
  origin: string;
}

export const folderKey = ({ collectionId, origin }: DriveScope, folder: string): string =>
  keyOf(collectionId, placeOf(origin, folder));

interface Row extends Omit<KnownFile, "name"> {
  folder: string;
  isWaiting: boolean;
}

/** The latest file from each path in the folders of some files, and in the folders around those. */
export async function knownAround(db: Database, scope: DriveScope, paths: string[]): Promise<KnownFile[]> {
  const folders = new Set(paths.flatMap((path) => [folderOf(path), ...foldersAbove(path)]));
  // From a browser, a file that was chosen by itself could have come from anywhere.
  if (scope.origin === "") folders.delete("");
  const byKey = new Map([...folders].map((folder) => [folderKey(scope, folder), folder]));
  const known: KnownFile[] = [];
  for (const keys of chunk([...byKey.keys()], FOLDERS_AT_ONCE)) {
    const rows = await latestIn(db, keys);
    const standing = await standingRecords(db, uniq(rows.flatMap(({ recordId }) => recordId ?? [])));
    for (const { folder, isWaiting, ...row } of rows) {
      const name = nameOf(row.path);
      const recordId = standing.get(row.recordId ?? "") ?? null;
      const path = [byKey.get(folder), name].filter(Boolean).join("/");
      if (recordId || isWaiting) known.push({ ...row, name, path, recordId });
    }
  }
  return known;
}

/** An import that began higher up or lower down had a longer or a shorter path for the same file. */
function latestIn(db: Database, keys: string[]): Promise<Row[]> {
  return db.$queryRaw<Row[]>`
    SELECT folder, path, "documentId", size::float8, "isWaiting",
      coalesce((SELECT "recordId" FROM "Source" WHERE id = "sourceId"), "recordId") AS "recordId",
      outcome = 'DUPLICATE' AND NOT EXISTS (
        SELECT FROM "ImportItem" first WHERE first."documentId" = latest."documentId" AND first.outcome <> 'DUPLICATE'
          AND CASE WHEN first.folder IS NOT NULL THEN first.folder = latest.folder AND own.name = regexp_replace(first.path, '^.*/', '')
            ELSE right('/' || latest.path, length(first.path) + 1) = '/' || first.path
              OR right('/' || first.path, length(latest.path) + 1) = '/' || latest.path END
      ) AS "isCopy"
    FROM (
      SELECT DISTINCT ON (folder, regexp_replace(path, '^.*/', '')) *, outcome = 'PENDING' AND kind = 'FILE' AS "isWaiting"
      FROM "ImportItem" WHERE folder = ANY(${keys}) AND outcome <> 'FAILED'
      ORDER BY folder, regexp_replace(path, '^.*/', ''), id DESC
    ) latest, LATERAL (SELECT regexp_replace(latest.path, '^.*/', '') AS name) own,
      LATERAL (SELECT size FROM "Document" WHERE id = latest."documentId") document`;
}

/** For each record, the one that it is now. Nothing for one that is gone, or whose collection is deleted. */
async function standingRecords(db: Database, ids: string[]): Promise<Map<string, string>> {
  const rows = await db.$queryRaw<{ asked: string; id: string }[]>`
    WITH RECURSIVE led(asked, id) AS (
      SELECT id, id FROM unnest(${ids}::text[]) id
      UNION SELECT asked, "mergedIntoId" FROM led JOIN "Record" USING (id) WHERE "mergedIntoId" IS NOT NULL
    )
    SELECT asked, led.id FROM led JOIN "Record" USING (id) JOIN "Collection" ON "Collection".id = "collectionId"
    WHERE "mergedIntoId" IS NULL AND NOT deleted`;
  return new Map(rows.map(({ asked, id }) => [asked, id]));
}

/** A record that was made of a file. */
export interface FileHome {
  documentId: string;
  recordId: string;
  isWithdrawn: boolean;
}

/** Those in the collection, and those that a person has moved out of it. */
export function homesOf(db: Database, collectionId: string, documentIds: string[]): Promise<FileHome[]> {
  return db.$queryRaw<FileHome[]>`
    SELECT "documentId", "recordId", state = 'WITHDRAWN' AS "isWithdrawn" FROM (
      SELECT "documentId", "recordId", id AS "sourceId" FROM "Source" WHERE kind = 'FILE' AND "documentId" = ANY(${documentIds})
      UNION ALL SELECT "documentId", "recordId", NULL FROM "FileStanding" JOIN "Record" ON "Record".id = "recordId"
      WHERE "documentId" = ANY(${documentIds}) AND files ->> 'main' = "documentId"
    ) held JOIN "Record" ON "Record".id = "recordId" JOIN "Collection" ON "Collection".id = "collectionId"
    WHERE "mergedIntoId" IS NULL AND NOT deleted AND ("Collection".id = ${collectionId} OR EXISTS (
      SELECT FROM "ImportItem" item JOIN "Import" ON "Import".id = "importId"
      WHERE item."documentId" = held."documentId" AND "Import"."collectionId" = ${collectionId}
        AND (item."recordId" = held."recordId" OR item."sourceId" = held."sourceId")
    )) ORDER BY "recordId"`;
}
