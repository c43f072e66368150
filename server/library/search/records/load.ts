import type { Document, Record as RecordRow } from "../../../generated/prisma/client.ts";
import type { Database } from "../../core/library.ts";
import { closureOf } from "../../files/closure.ts";
import { type FileSource, filesOf } from "../../files/model.ts";

export type TextHolder = Pick<Document, "id" | "sha256" | "laidOut" | "textPages">;

type Columns = "id" | "version" | "state" | "values" | "classId" | "mergedIntoId";

/** All of a record that it can be found by. */
export interface Searchable extends Pick<RecordRow, Columns | "files" | "filesPublic" | "closedSources"> {
  collection: { slug: string; deleted: boolean };
  sources: (FileSource & { ontology: string | null })[];
  /** Those of its files, and of any that were removed, whose text has been read. */
  documents: TextHolder[];
}

export async function loadSearchable(db: Database, ids: readonly string[]): Promise<Searchable[]> {
  if (ids.length === 0) return [];
  const rows = await db.$queryRaw<{ json: string }[]>`
    SELECT to_json(whole)::text AS json FROM (
      SELECT id, version, state, "values", "classId", "mergedIntoId", files, "filesPublic", "closedSources",
        (SELECT json_build_object('slug', slug, 'deleted', deleted) FROM "Collection" WHERE id = "collectionId") AS collection,
        (SELECT coalesce(json_agg(source ORDER BY id), '[]') FROM (
          SELECT id, kind, (SELECT ontology FROM "Listing" WHERE id = "Source"."listingId"), (
            SELECT json_build_object('id', id, 'name', name, 'mediaType', "mediaType")
            FROM "Document" WHERE id = "Source"."documentId"
          ) AS document FROM "Source" WHERE "recordId" = "Record".id
        ) source) AS sources,
        (SELECT coalesce(json_agg(document), '[]') FROM (
          SELECT id, sha256, "laidOut", "textPages" FROM "Document" WHERE "textPages" > 0 AND id = ANY(ARRAY(
            SELECT "documentId" FROM "Source" WHERE "recordId" = "Record".id AND kind = 'FILE'
            UNION ALL SELECT "documentId" FROM "FileStanding" WHERE "recordId" = "Record".id))
        ) document) AS documents
      FROM "Record" WHERE id = ANY(${ids})
    ) whole`;
  return rows.map(({ json }): Searchable => JSON.parse(json));
}

export interface TextFile {
  document: TextHolder;
  /** Visitors may have it. */
  isOpen: boolean;
}

/** A record's files that have text, in their order. */
export function textFilesOf(record: Searchable): TextFile[] {
  if (record.documents.length === 0) return [];
  return filesOf(record, record.sources).flatMap((file) => {
    const document = record.documents.find(({ id }) => id === file.id);
    return document ? { document, isOpen: closureOf(record, file) === undefined } : [];
  });
}
