import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import type { Caller } from "../caller.ts";
import { inOrderOf } from "../paging.ts";
import { findableTerms } from "../visibility.ts";

/** Of a term that many records have, only so many are looked at. */
const MOST_NEIGHBOURS = 40;
const MOST_RELATED = 6;

/** The records that share most creators and subjects with one. */
export async function relatedRecords(caller: Caller, recordId: string): Promise<RecordRow[]> {
  const { db } = caller.library;
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT other."recordId" AS id
    FROM (SELECT field, key FROM "Term" WHERE "recordId" = ${recordId} AND field IN ('creator', 'subject', 'publisher') LIMIT 20) own,
    LATERAL (
      SELECT "recordId" FROM "Term"
      WHERE field = own.field AND key = own.key AND "recordId" <> ${recordId} AND ${findableTerms(caller)} LIMIT ${MOST_NEIGHBOURS}
    ) other
    GROUP BY 1 ORDER BY sum(CASE own.field WHEN 'publisher' THEN 1 ELSE 3 END) DESC, 1 DESC LIMIT ${MOST_RELATED}`;
  const ids = rows.map(({ id }) => id);
  return inOrderOf(ids, await db.record.findMany({ where: { id: { in: ids } } }));
}
