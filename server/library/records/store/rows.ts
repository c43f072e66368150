import { uniq } from "es-toolkit";
import type { Collection, Document, Source } from "../../../generated/prisma/client.ts";
import type { Database } from "../../core/library.ts";
import { heldOwnFields, type OwnField } from "../../fields/own-fields.ts";
import { withDefinedReadings } from "../../fields/values.ts";
import type { Shape } from "../../listings/corrections/shape.ts";
import { shapesNamed } from "../../listings/corrections/shapes.ts";
import { type Constants, type StoredDraft, valuesOf } from "../model/draft.ts";

// The statements of the write path. Each takes any number of records with one text, so that it is planned only once.

/** A record as it is stored, with what a write needs to know of its collection and its sources. */
export interface StoredRecord extends StoredDraft {
  id: string;
  version: number;
  classId: string | null;
  collection: Omit<Collection, "createdAt" | "keptUntil">;
  sources: (Source & {
    document: Pick<Document, "id" | "name" | "mediaType" | "classId"> | null;
    /** Those of its document's class, without any that are kept to other collections. */
    constants: Constants | null;
    /** That of a listing's ontology. */
    shape?: Shape;
  })[];
  ownFields: OwnField[];
}

export async function lockRecords(db: Database, ids: readonly string[]): Promise<void> {
  // In order of id, so that two writers never wait for each other. The share of the collection keeps its
  // visibility from changing unseen between this write and the job that follows such a change.
  await db.$executeRaw`
    SELECT 1 FROM "Record" JOIN "Collection" ON "Collection".id = "collectionId"
    WHERE "Record".id = ANY(${ids}) ORDER BY "Record".id FOR NO KEY UPDATE OF "Record" FOR SHARE OF "Collection"`;
}

/** Apart from the lock, since a statement that waited for one still sees the other tables as they were before. */
export async function readRows(db: Database, ids: readonly string[]): Promise<StoredRecord[]> {
  const ownFields = await heldOwnFields(db);
  const rows = await db.$queryRaw<{ json: string }[]>`
    SELECT to_json(whole)::text AS json FROM (
      SELECT id, version, "collectionId", state, held, "values", verified, "bulkMarks", confidence, doubts, "codedDoubts",
        restriction, "filesPublic", "closedSources", files, turns, "mergedIntoId", "classId",
        (SELECT to_json("Collection") FROM "Collection" WHERE id = "collectionId") AS collection,
        (SELECT coalesce(json_agg(source ORDER BY id), '[]') FROM (
          SELECT *, (
            SELECT json_build_object('id', id, 'name', name, 'mediaType', "mediaType", 'classId', "classId")
            FROM "Document" WHERE id = "documentId"
          ) AS document, (
            SELECT constants - array(
              SELECT key FROM jsonb_each("constantHomes") WHERE NOT jsonb_exists(value, "Record"."collectionId")
                AND NOT EXISTS (SELECT FROM "Collection" WHERE NOT restricted AND jsonb_exists(value, "Collection".id))
            ) FROM "Document" JOIN "Class" ON "Class".id = "Document"."classId"
            WHERE "Document".id = "documentId" AND kind = 'FILE'
          ) AS constants FROM "Source" WHERE "recordId" = "Record".id
        ) source) AS sources
      FROM "Record" WHERE id = ANY(${ids})
    ) whole ORDER BY id`;
  const stored = rows.map(({ json }): StoredRecord => JSON.parse(json));
  const shapes = await shapesNamed(db, uniq(stored.flatMap((row) => row.sources.flatMap(ontologyOf))), ownFields);
  return stored.map((row) => {
    const sources = row.sources.map((source) => ({
      ...withDefinedReadings(source, ownFields, valuesOf(row)),
      shape: shapes.get(ontologyOf(source)[0] ?? ""),
    }));
    return { ...row, sources, ownFields };
  });
}

function ontologyOf({ kind, details }: Source): string[] {
  const name = kind === "LISTING" && (details as { ontology?: string } | null)?.ontology;
  return name ? [name] : [];
}
