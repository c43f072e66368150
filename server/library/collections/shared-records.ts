import { chunk } from "es-toolkit";
import type { Collection } from "../../generated/prisma/client.ts";
import type { Caller } from "../core/caller.ts";
import { idsOf, ulid } from "../core/ids.ts";
import type { Database } from "../core/library.ts";
import type { Draft } from "../records/model/draft.ts";
import { decided } from "../records/model/judge.ts";
import { claimed, inTurn } from "../records/store/turns.ts";
import { WRITE_BATCH, writeRecords } from "../records/store/write.ts";

/** A record that another collection depends on, and that therefore outlasts its own. */
export interface SharedRecord {
  id: string;
  /** The other collection. Of several, the oldest. */
  homeId: string;
  /** What it was merged with had been published there. */
  wasPublishedThere: boolean;
  /** The turns of its last move and of its last merge. */
  moved: number;
  merged: number;
}

/**
 * Those that were merged with a record of another collection, and those whose file another collection was told is a
 * duplicate. A move ends both: whoever moves a record says where it belongs. Nothing leaves a restricted collection unasked.
 */
export function sharedRecordsOf(db: Database, collectionId: string): Promise<SharedRecord[]> {
  return db.$queryRaw<SharedRecord[]>`
    WITH RECURSIVE link AS (
      SELECT id, "mergedIntoId" FROM "Record" WHERE "mergedIntoId" IS NOT NULL UNION ALL SELECT id, "mergedIntoId" FROM "Redirect"
    ), own AS (
      SELECT id, coalesce((turns ->> 'collectionId')::int, 0) AS moved FROM "Record"
      WHERE "collectionId" = ${collectionId} AND "mergedIntoId" IS NULL
    ), family AS (
      SELECT id AS heir, id AS member FROM own WHERE id IN (SELECT "mergedIntoId" FROM link)
      UNION SELECT heir, link.id FROM family JOIN link ON "mergedIntoId" = member
    ), merges AS (
      SELECT heir, before ->> 'collectionId' AS "leftId", (details ->> 'turn')::int AS turn
      FROM family JOIN "Change" ON "recordId" = member JOIN "ChangeSet" ON "ChangeSet".id = "changeSetId"
      WHERE kind = 'MERGE' AND details IS NOT NULL
    ), claims AS (
      SELECT heir, "collectionId" AS "homeId", state IN ('ACCEPTED', 'APPROVED') AS published, true AS "byMerge"
      FROM family JOIN "Record" ON id = member
      UNION SELECT heir, "leftId", false, true FROM merges
      UNION SELECT own.id, "Import"."collectionId", false, false
      FROM "Import" JOIN "ImportItem" item ON "importId" = "Import".id
      JOIN "Source" ON "Source".id = "sourceId" JOIN own ON own.id = "Source"."recordId"
      WHERE outcome = 'DUPLICATE' AND NOT EXISTS (
        SELECT FROM "Change" WHERE "recordId" = own.id AND "Change".id > item.id AND after ->> 'collectionId' IS NOT NULL
      )
    )
    SELECT DISTINCT ON (heir) heir AS id, "homeId", published AS "wasPublishedThere", moved, coalesce(merged, 0) AS merged
    FROM claims JOIN own ON own.id = heir JOIN "Collection" home ON home.id = "homeId"
    LEFT JOIN (SELECT heir, max(turn) AS merged FROM merges GROUP BY heir) latest USING (heir)
    WHERE "homeId" <> ${collectionId} AND NOT home.deleted
      AND NOT (SELECT restricted FROM "Collection" WHERE id = ${collectionId}) AND (NOT "byMerge" OR moved <= coalesce(merged, 0))
    ORDER BY heir, "homeId", published DESC`;
}

/** Moves records to the collections that depend on them, in one change set. One that has been moved meanwhile is left. */
export async function handOver(caller: Caller, leaving: Collection, shared: SharedRecord[]): Promise<void> {
  const summary = `Moved out of ${leaving.name} before its deletion, since other collections depend on them`;
  const changeSet = { id: ulid(), summary, actor: caller.name, userId: caller.userId };
  for (const batch of chunk(shared, WRITE_BATCH)) {
    await inTurn(caller.library, async (tx, turn) => {
      const homes = await tx.db.collection.findMany({ where: { deleted: false } });
      await writeRecords(tx, {
        ids: idsOf(batch),
        changeSet,
        change(draft, { id }) {
          const record = batch.find((one) => one.id === id);
          const from = homes.find((home) => home.id === draft.collectionId);
          const to = homes.find((home) => home.id === record?.homeId);
          if (!record || !to || draft.mergedIntoId) return draft;
          const isAsFound = from?.id === leaving.id && (draft.turns.collectionId ?? 0) === record.moved;
          if (!isAsFound) return draft;
          // With the turn of its merge, so that it does not count as moved by a person.
          const moved = claimed({ ...draft, collectionId: to.id }, ["collectionId"], record.merged);
          return to.public ? noMoreOpen(moved, from, record, turn) : moved;
        },
      });
    });
  }
}

/** A deletion publishes nothing, and keeps nothing public that only the deleted collection had published. */
function noMoreOpen(draft: Draft, from: Collection, { wasPublishedThere }: SharedRecord, turn: number): Draft {
  const result = from.public ? draft : claimed({ ...draft, filesPublic: false }, ["filesPublic"], turn);
  if ((from.public && wasPublishedThere) || draft.state === "WITHDRAWN") return result;
  return claimed(decided(result, "NEEDS_REVIEW"), ["state"], turn);
}
