import { READING } from "../../access/rules.ts";
import { findableFilter } from "../../access/visibility.ts";
import type { Caller } from "../../core/caller.ts";
import { OPEN_FILES_MARK } from "./entry.ts";
import { allOf, amongRecords, marked, negated } from "./filter.ts";

/** With more records than this waiting to leave the index, the database answers instead. */
const MOST_LEAVING = 500;

interface Lag {
  open: string[];
  shut: string[];
  /** Unless it is `hidden`, the record is still for the caller, but some of its files may no longer be. */
  leaving: { id: string; hidden: boolean }[];
}

/** The filter for what the caller may see of the index, without what the database already hides and the index has yet to. */
export async function sightOf(caller: Caller, hasWords: boolean): Promise<string[] | undefined> {
  const isVisitor = caller.role === null;
  const readable = READING.sql(caller);
  // The number of stale records swings too fast for the planner, which would go through all the records instead. The
  // inner LIMIT makes it look each one up.
  const [{ open, shut, leaving }] = await caller.library.db.$queryRaw<[Lag]>`
    SELECT (SELECT coalesce(json_agg(slug), '[]') FROM "Collection" WHERE ${readable}) AS open,
      (SELECT coalesce(json_agg(slug), '[]') FROM "Collection" WHERE NOT ${readable} AND slug NOT LIKE '%~%') AS shut,
      (SELECT coalesce(json_agg(rows), '[]') FROM (
        SELECT "recordId" AS id, coalesce(hidden, true) AS hidden FROM "StaleRecord" LEFT JOIN LATERAL (
          SELECT "Record".version, deleted,
            "filesPublic" AND cardinality("closedSources") = 0
              AND NOT EXISTS (SELECT FROM "FileStanding" own WHERE own."recordId" = "Record".id AND (closed OR NOT listed))
              AND NOT EXISTS (SELECT FROM "StaleText" WHERE parted) AS "allOpen",
            NOT ${readable} OR state = 'WITHDRAWN' OR "mergedIntoId" IS NOT NULL OR (${isVisitor} AND state = 'NEEDS_REVIEW') AS hidden
          FROM "Record" JOIN "Collection" ON "Collection".id = "collectionId" WHERE "Record".id = "recordId" LIMIT 1
        ) record ON true
        WHERE version IS NULL OR deleted OR (version > 1 AND (hidden OR (${isVisitor} AND NOT "allOpen"))) LIMIT ${MOST_LEAVING + 1}
      ) rows) AS leaving`;
  if (leaving.length > MOST_LEAVING) return undefined;
  const hidden = leaving.filter((row) => row.hidden).map(({ id }) => id);
  const closing = leaving.filter((row) => !row.hidden).map(({ id }) => id);
  return [
    ...findableFilter(caller, { open, shut }),
    negated(amongRecords(hidden)),
    // An entry that still takes its files for open has their names and their text among its open words.
    negated(allOf([marked([OPEN_FILES_MARK]), amongRecords(hasWords ? closing : [])])),
  ];
}
