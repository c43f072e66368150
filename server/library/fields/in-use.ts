import { findableTerms } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";

/** By name: how many of the records that the caller finds have each field that is not built in. Internal ones count too. */
export async function fieldsInUse(caller: Caller): Promise<Map<string, number>> {
  const rows = await caller.library.db.$queryRaw<{ key: string; count: number }[]>`
    SELECT key, sum(count)::int AS count FROM "TermCount" WHERE field = 'field' AND ${findableTerms(caller)}
    GROUP BY 1 ORDER BY 1`;
  return new Map(rows.map(({ key, count }) => [key, count]));
}
