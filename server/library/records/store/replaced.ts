import type { Database } from "../../core/library.ts";
import { lockRecords } from "./rows.ts";

// History keeps a record's values. A change set that gives sources other readings must keep the old readings too, or
// the next time that a record is brought up to date from its sources would bring back what was undone.

/** A change set, and the one that undoes it. */
export interface Undoing {
  changeSetId: string;
  undoId: string;
}

/** A source's reading as JSON, before a change set replaced it. */
export interface Replaced {
  sourceId: string;
  json: string;
}

/** Keeps the readings that a change set has just replaced, where that changed the record or was another reader's. */
export async function keepReplaced(db: Database, changeSetId: string, replaced: Replaced[]): Promise<void> {
  if (replaced.length === 0) return;
  // Where it changed nothing, the change before it can still be undone.
  await db.$executeRaw`
    WITH old AS (
      SELECT "sourceId", json::jsonb AS extraction, md5(json) AS digest, md5("Source".extraction::text) AS successor,
        "Source".extraction -> 'version' AS version,
        EXISTS (SELECT FROM "Change" WHERE "changeSetId" = ${changeSetId} AND "recordId" = "Source"."recordId") AS changed
      FROM jsonb_to_recordset(${JSON.stringify(replaced)}::jsonb) AS given("sourceId" text, json text)
      JOIN "Source" ON id = "sourceId"
    ), carried AS (
      UPDATE "ReplacedReading" kept SET successor = old.successor FROM old
      WHERE kept."sourceId" = old."sourceId" AND kept.successor = digest AND NOT changed AND "layoutVersion" IS NULL
    )
    INSERT INTO "ReplacedReading" ("changeSetId", "sourceId", extraction, "readerVersion", successor)
    SELECT ${changeSetId}, "sourceId", extraction, coalesce((extraction ->> 'version')::int, 0), successor
    FROM old WHERE digest <> successor
      AND (changed OR version IS DISTINCT FROM extraction -> 'version' AND EXISTS (SELECT FROM "ChangeSet" WHERE id = ${changeSetId}))
    ON CONFLICT ("changeSetId", "sourceId") DO UPDATE SET successor = excluded.successor`;
}

/** Runs `replace`, and keeps with a change set what some sources held before it, with their documents' versions. */
export async function keepingReplaced(
  db: Database,
  changeSetId: string,
  sourceIds: string[],
  replace: () => Promise<unknown>,
): Promise<void> {
  await db.$executeRaw`
    WITH locked AS (
      SELECT id, "layoutVersion", "readerVersion" FROM "Document"
      WHERE id IN (SELECT "documentId" FROM "Source" WHERE kind = 'FILE' AND id = ANY(${sourceIds}))
      ORDER BY sha256 FOR NO KEY UPDATE
    )
    INSERT INTO "ReplacedReading" ("changeSetId", "sourceId", extraction, "layoutVersion", "readerVersion", successor)
    SELECT ${changeSetId}, "Source".id, extraction, "layoutVersion", "readerVersion", ''
    FROM "Source" LEFT JOIN locked ON locked.id = "documentId" WHERE "Source".id = ANY(${sourceIds})`;
  await replace();
  await db.$executeRaw`
    UPDATE "ReplacedReading" SET successor = md5("Source".extraction::text) FROM "Source"
    WHERE "changeSetId" = ${changeSetId} AND "sourceId" = "Source".id AND "Source".id = ANY(${sourceIds})`;
}

/** The records whose sources a change set gave other readings, whether or not their values changed. */
export async function recordsReadAgainIn(db: Database, changeSetId: string): Promise<string[]> {
  const sources = await db.source.findMany({
    where: { replaced: { some: { changeSetId } } },
    select: { recordId: true },
  });
  return sources.map(({ recordId }) => recordId);
}

/**
 * Gives some records' sources back the readings that a change set replaced, unless they have been read again since. The
 * undo keeps what it replaces in turn, so it can be undone too. Gives the records that got a reading back.
 */
export async function restoreReadings(
  db: Database,
  { changeSetId, undoId }: Undoing,
  recordIds: string[],
): Promise<Set<string>> {
  // Whoever else gives a source a reading takes its document first.
  await db.$executeRaw`
    SELECT 1 FROM "Document" WHERE id IN (SELECT "documentId" FROM "Source" WHERE kind = 'FILE' AND "recordId" = ANY(${recordIds}))
    ORDER BY sha256 FOR NO KEY UPDATE`;
  await lockRecords(db, recordIds);
  const untouched = await db.$queryRaw<{ id: string; recordId: string }[]>`
    SELECT id, "recordId" FROM "Source" JOIN "ReplacedReading" ON "sourceId" = id
    WHERE "changeSetId" = ${changeSetId} AND "recordId" = ANY(${recordIds}) AND successor = md5("Source".extraction::text)`;
  if (untouched.length === 0) return new Set();
  const sourceIds = untouched.map(({ id }) => id);
  await keepingReplaced(
    db,
    undoId,
    sourceIds,
    () => db.$executeRaw`
      WITH restored AS (
        UPDATE "Source" SET extraction = kept.extraction FROM "ReplacedReading" kept
        WHERE "changeSetId" = ${changeSetId} AND "sourceId" = id AND id = ANY(${sourceIds})
        RETURNING kind, "documentId", "layoutVersion", "readerVersion", (kept.extraction ->> 'fitsTemplate')::boolean AS fits
      )
      UPDATE "Document"
      SET "layoutVersion" = coalesce(restored."layoutVersion", "Document"."layoutVersion"),
        "readerVersion" = restored."readerVersion", "fitsTemplate" = fits
      FROM restored WHERE id = "documentId" AND kind = 'FILE'`,
  );
  return new Set(untouched.map(({ recordId }) => recordId));
}
