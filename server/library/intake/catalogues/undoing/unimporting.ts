import type { Database } from "../../../core/library.ts";
import { differenceOf, undone } from "../../../records/model/difference.ts";
import type { Draft } from "../../../records/model/draft.ts";
import { resolved } from "../../../records/model/resolve.ts";
import { restoreReadings } from "../../../records/store/replaced.ts";
import { lockRecords } from "../../../records/store/rows.ts";
import type { Surroundings } from "../../../records/store/write.ts";
import type { EntryEffect } from "../model.ts";
import { withdrawnByUndo } from "./undone.ts";

/** A source that an import made or changed. */
interface Brought {
  sourceId: string;
  recordId: string;
  effect: EntryEffect;
  /** A later import, which still stands, has changed it again. */
  isSuperseded: boolean;
}

/** What the undoing of an import does to each record of one batch. It gives nothing for one that it has to leave. */
export async function unimporting(
  db: Database,
  { importId, undoId, turn }: { importId: string; undoId: string; turn: number },
  ids: string[],
): Promise<(draft: Draft, surroundings: Surroundings) => Draft | undefined> {
  const brought = await db.$queryRaw<Brought[]>`
    WITH made AS (
      SELECT "Source".id, "Source"."recordId", item.details ->> 'effect' AS effect
      FROM "Source" JOIN "ImportItem" item ON "entryId" = "Source".id
      WHERE "Source"."recordId" = ANY(${ids}) AND "importId" = ${importId} AND outcome IN ('CATALOGUED', 'NEEDS_REVIEW')
      UNION ALL SELECT "Source".id, "Source"."recordId", 'new'
      FROM "Source" JOIN "ImportItem" item ON item."documentId" = "Source"."documentId" AND "sourceId" = "Source".id AND item.kind = 'FILE'
      WHERE "Source"."recordId" = ANY(${ids}) AND "importId" = ${importId} AND outcome IN ('CATALOGUED', 'NEEDS_REVIEW')
    )
    SELECT id AS "sourceId", "recordId", effect, EXISTS (
      SELECT FROM "Source" JOIN "ImportItem" later ON "entryId" = "Source".id JOIN "Package" USING ("importId")
      WHERE "Source"."recordId" = made."recordId" AND "importId" > ${importId} AND stage <> 'UNDONE'
        AND outcome IN ('CATALOGUED', 'NEEDS_REVIEW')
    ) AS "isSuperseded" FROM made`;
  const having = (test: (one: Brought) => boolean): Set<string> =>
    new Set(brought.filter(test).map(({ recordId }) => recordId));
  const superseded = having((one) => one.isSuperseded);
  const founded = having(({ effect }) => effect === "new");
  const returning = ids.filter((id) => !superseded.has(id) && !founded.has(id));
  await restoreReadings(db, { changeSetId: importId, undoId }, returning);
  await lockRecords(db, ids);
  const joined = brought.filter(({ effect, recordId }) => effect === "joined" && returning.includes(recordId));
  if (joined.length > 0) await db.source.deleteMany({ where: { id: { in: joined.map(({ sourceId }) => sourceId) } } });
  const changes = await db.change.findMany({
    where: {
      recordId: { in: ids },
      OR: [
        { changeSetId: importId, recordId: { in: returning } },
        { changeSet: { details: { path: ["approves"], equals: importId } } },
      ],
    },
    orderBy: { version: "desc" },
  });

  return (draft, surroundings) => {
    const { id } = surroundings;
    if (draft.mergedIntoId || superseded.has(id)) return undefined;
    const own = changes.filter(({ recordId }) => recordId === id).map(differenceOf);
    const result = own.reduce(undone, draft);
    if (!founded.has(id)) return resolved(result, surroundings);
    // A merge has made it another work's record too.
    const isWanted = result.state === "APPROVED" || result.turns.closedSources || (result.turns.state ?? 0) > turn;
    if (isWanted || surroundings.sources.some(({ kind }) => kind === "HARVEST")) return undefined;
    return result.state === "WITHDRAWN" ? result : withdrawnByUndo(result, turn);
  };
}
