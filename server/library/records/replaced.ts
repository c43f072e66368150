import type { Database } from "../library.ts";

// History keeps a record's values. A change set that gives sources other readings must keep the old readings too, or
// the next time that a record is brought up to date from its sources would bring back what was undone.

/** Runs `replace`, and keeps with a change set what some documents' sources held before it. */
export async function keepingReplaced(
  db: Database,
  changeSetId: string,
  sourceIds: string[],
  replace: () => Promise<unknown>,
): Promise<void> {
  await db.$executeRaw`
    INSERT INTO "ReplacedReading" ("changeSetId", "sourceId", extraction, "layoutVersion", "readerVersion", successor)
    SELECT ${changeSetId}, "Source".id, extraction, "layoutVersion", "readerVersion", ''
    FROM "Source" JOIN "Document" ON "Document".id = "documentId" WHERE "Source".id = ANY(${sourceIds})
    ORDER BY "Document".id FOR NO KEY UPDATE OF "Document"`;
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
  { changeSetId, undoId }: { changeSetId: string; undoId: string },
  recordIds: string[],
): Promise<Set<string>> {
  // Whoever else gives a source a reading takes its document first.
  await db.$executeRaw`
    SELECT 1 FROM "Document" WHERE id IN (SELECT "documentId" FROM "Source" WHERE kind = 'FILE' AND "recordId" = ANY(${recordIds}))
    ORDER BY id FOR NO KEY UPDATE`;
  const untouched = await db.$queryRaw<{ id: string; recordId: string }[]>`
    SELECT id, "recordId" FROM "Source" JOIN "ReplacedReading" ON "sourceId" = id
    WHERE "changeSetId" = ${changeSetId} AND "recordId" = ANY(${recordIds}) AND successor = md5("Source".extraction::text)`;
  const sourceIds = untouched.map(({ id }) => id);
  await keepingReplaced(
    db,
    undoId,
    sourceIds,
    () => db.$executeRaw`
      WITH restored AS (
        UPDATE "Source" SET extraction = kept.extraction FROM "ReplacedReading" kept
        WHERE "changeSetId" = ${changeSetId} AND "sourceId" = id AND id = ANY(${sourceIds})
        RETURNING "documentId", "layoutVersion", "readerVersion", (kept.extraction ->> 'fitsTemplate')::boolean AS fits
      )
      UPDATE "Document"
      SET "layoutVersion" = restored."layoutVersion", "readerVersion" = restored."readerVersion", "fitsTemplate" = fits
      FROM restored WHERE id = "documentId"`,
  );
  return new Set(untouched.map(({ recordId }) => recordId));
}
