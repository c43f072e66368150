import type { Record as RecordRow } from "../../../generated/prisma/client.ts";
import { permit } from "../../access/permissions.ts";
import { CATALOGUING } from "../../access/rules.ts";
import { editableRecords } from "../../access/visibility.ts";
import type { Caller } from "../../core/caller.ts";
import { notFound } from "../../core/input.ts";

/** The pairs that people have called different works, the newest records first. */
export async function listKeptApart(caller: Caller, limit: number): Promise<RecordRow[][]> {
  permit(caller, "edit records");
  const { db } = caller.library;
  const pairs = await db.$queryRaw<{ ids: string[] }[]>`
    SELECT ARRAY["firstId", "secondId"] AS ids FROM "DistinctPair"
    WHERE (SELECT count(*) FROM "Record" WHERE id IN ("firstId", "secondId") AND "mergedIntoId" IS NULL AND ${CATALOGUING.rows(caller)}) = 2
    ORDER BY "secondId" DESC, "firstId" LIMIT ${limit}`;
  const records = await db.record.findMany({
    where: { id: { in: pairs.flatMap(({ ids }) => ids) } },
    orderBy: { id: "asc" },
  });
  return pairs.map(({ ids }) => records.filter(({ id }) => ids.includes(id)));
}

/** The two can be offered as duplicates again. */
export async function undoKeepApart(caller: Caller, ids: string[]): Promise<void> {
  permit(caller, "edit records");
  const { db } = caller.library;
  if ((await db.record.count({ where: { AND: [{ id: { in: ids } }, editableRecords(caller)] } })) < 2)
    notFound("record");
  const [firstId = "", secondId = ""] = ids.toSorted();
  await db.distinctPair.deleteMany({ where: { firstId, secondId } });
}
