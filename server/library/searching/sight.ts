import { amongRecords } from "../../search/filters.ts";
import { OPEN_ATTRIBUTES } from "../../search/record-index.ts";
import { READING } from "../access/rules.ts";
import type { Caller } from "../caller.ts";
import { findableFilter } from "../visibility.ts";

/** With more records than this waiting to leave the index, the database answers instead. */
const MOST_LEAVING = 500;

export interface ClosedFile {
  recordId: string;
  documentId: string;
}

export interface Sight {
  filter: string[];
  /** The records whose full text is no longer for this caller. */
  closed: Set<string>;
  /** The documents whose text is not for this caller, though that of their records' other files may be. */
  closedDocuments: string[];
  /** The files of some records that are closed by their own access. A library has too many to list for each search. */
  closedFilesOf(recordIds: string[]): Promise<ClosedFile[]>;
  /** Where the caller's words may be found in a record. Undefined for everywhere. */
  attributesToSearchOn: string[] | undefined;
}

/** What the caller may see of the index, without what the database already hides and the index has yet to. */
export async function sightOf(caller: Caller, hasWords: boolean): Promise<Sight | undefined> {
  const isVisitor = caller.role === null;
  const readable = READING.sql(caller);
  // The number of stale records swings too fast for the planner, which would go through all the records instead. The
  // inner LIMIT makes it look each one up.
  const [{ open, shut, closedDocuments, leaving }] = await caller.library.db.$queryRaw<
    [{ open: string[]; shut: string[]; closedDocuments: string[]; leaving: { id: string; hidden: boolean }[] }]
  >`
    SELECT (SELECT coalesce(json_agg(slug), '[]') FROM "Collection" WHERE ${readable}) AS open,
      (SELECT coalesce(json_agg(slug), '[]') FROM "Collection" WHERE NOT ${readable} AND slug NOT LIKE '%~%') AS shut,
      (SELECT coalesce(json_agg("documentId"), '[]') FROM (
        SELECT "documentId" FROM "Record" JOIN "Source" ON "Source".id = ANY("closedSources")
        WHERE cardinality("closedSources") > 0 AND "mergedIntoId" IS NULL AND kind = 'FILE'
          AND ${isVisitor}
        UNION SELECT "documentId" FROM "StaleText" WHERE parted
      ) closed) AS "closedDocuments",
      (SELECT coalesce(json_agg(rows), '[]') FROM (
        SELECT "recordId" AS id, coalesce(hidden, true) AS hidden FROM "StaleRecord" LEFT JOIN LATERAL (
          SELECT "Record".version, deleted,
            "filesPublic" AND cardinality("closedSources") = 0
              AND NOT EXISTS (SELECT FROM "FileStanding" own WHERE own."recordId" = "Record".id AND (closed OR NOT listed)) AS "allOpen",
            NOT ${readable} OR state = 'WITHDRAWN' OR "mergedIntoId" IS NOT NULL OR (${isVisitor} AND state = 'NEEDS_REVIEW') AS hidden
          FROM "Record" JOIN "Collection" ON "Collection".id = "collectionId" WHERE "Record".id = "recordId" LIMIT 1
        ) record ON true
        WHERE version IS NULL OR deleted OR (version > 1 AND (hidden OR (${isVisitor} AND NOT "allOpen"))) LIMIT ${MOST_LEAVING + 1}
      ) rows) AS leaving`;
  if (leaving.length > MOST_LEAVING) return undefined;
  const hidden = leaving.filter((row) => row.hidden).map(({ id }) => id);
  const closing = leaving.filter((row) => !row.hidden).map(({ id }) => id);
  return {
    filter: [
      ...findableFilter(caller, { open, shut }),
      ...(hidden.length > 0 ? [`NOT ${amongRecords(hidden)}`] : []),
      // An entry that still takes its files for open has their names among its open words.
      ...(hasWords && closing.length > 0 ? [`NOT (filesPublic = true AND ${amongRecords(closing)})`] : []),
    ],
    closedDocuments,
    closedFilesOf: async (ids) =>
      isVisitor && ids.length > 0
        ? caller.library.db
            .$queryRaw`SELECT "recordId", "documentId" FROM "FileStanding" WHERE "recordId" = ANY(${ids}) AND closed`
        : [],
    attributesToSearchOn: isVisitor && hasWords ? OPEN_ATTRIBUTES : undefined,
    closed: new Set(leaving.map(({ id }) => id)),
  };
}
