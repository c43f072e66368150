import { amongRecords } from "../../search/filters.ts";
import type { Caller } from "../caller.ts";
import { findableFilter } from "../visibility.ts";

/** With more records than this waiting to leave the index, the database answers instead. */
const MOST_LEAVING = 500;

interface Sight {
  filter: string[];
  /** The records whose full text is no longer for this caller. */
  closed: Set<string>;
}

/** What the caller may see of the index, without what the database already hides and the index has yet to. */
export async function sightOf(caller: Caller): Promise<Sight | undefined> {
  const isVisitor = caller.role === null;
  // The number of stale records swings too fast for the planner, which would go through all the records instead. The
  // inner LIMIT makes it look each one up.
  const [{ slugs, leaving }] = await caller.library.db.$queryRaw<
    [{ slugs: string[]; leaving: { id: string; hidden: boolean }[] }]
  >`
    SELECT (SELECT coalesce(json_agg(slug), '[]') FROM "Collection" WHERE public) AS slugs,
      (SELECT coalesce(json_agg(rows), '[]') FROM (
        SELECT "recordId" AS id, coalesce(hidden, true) AS hidden FROM "StaleRecord" LEFT JOIN LATERAL (
          SELECT version, "filesPublic",
            state = 'WITHDRAWN' OR "mergedIntoId" IS NOT NULL OR (${isVisitor} AND (state = 'NEEDS_REVIEW' OR NOT public)) AS hidden
          FROM "Record" JOIN "Collection" ON "Collection".id = "collectionId" WHERE "Record".id = "recordId" LIMIT 1
        ) record ON true
        WHERE version IS NULL OR (version > 1 AND (hidden OR (${isVisitor} AND NOT "filesPublic"))) LIMIT ${MOST_LEAVING + 1}
      ) rows) AS leaving`;
  if (leaving.length > MOST_LEAVING) return undefined;
  const hidden = leaving.filter((row) => row.hidden).map(({ id }) => id);
  return {
    filter: [...findableFilter(caller, slugs), ...(hidden.length > 0 ? [`NOT ${amongRecords(hidden)}`] : [])],
    closed: new Set(leaving.map(({ id }) => id)),
  };
}
