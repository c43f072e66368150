import { isDeepStrictEqual } from "node:util";
import { InputError } from "../../../extraction/input-error.ts";
import { storable } from "../../database/storable.ts";
import type { ChangeKind, Collection, Prisma, Source } from "../../generated/prisma/client.ts";
import { searchWords } from "../../search/limited.ts";
import { teachLater } from "../classes/teach-later.ts";
import { notFound } from "../input.ts";
import type { Database, Transaction } from "../library.ts";
import { difference, verifiedIn } from "./difference.ts";
import { type Draft, draftOf } from "./draft.ts";
import { publish } from "./publication.ts";
import { writeTerms } from "./terms.ts";

/** More rows than this in one statement would keep everyone else waiting on PGlite. */
export const WRITE_BATCH = 50;

/** What a change may look at besides the record. */
export interface Surroundings {
  id: string;
  version: number;
  sources: Source[];
  collection: Pick<Collection, "threshold" | "defaults">;
}

/** An existing change set, or one to begin if anything turns out to change. */
export type ChangeSetRef = string | { kind?: ChangeKind; summary: string; actor: string; userId?: string | null };

export interface Write {
  /** At most `WRITE_BATCH`. Those that no longer exist are passed over. */
  ids: readonly string[];
  changeSet: ChangeSetRef;
  change(draft: Draft, surroundings: Surroundings): Draft;
  /** The version that the writer saw. If the record has moved on, nothing is written. */
  expectedVersion?: number | undefined;
}

export interface Written extends Draft {
  id: string;
  version: number;
}

/**
 * The one way in which records are written: checks the version, appends to history, updates what harvesters see,
 * and tells the search index. Call it last in its transaction, since harvests wait from here until the commit.
 */
export async function writeRecords(tx: Transaction, write: Write): Promise<Written[]> {
  const rows = await lockRecords(tx.db, write.ids);
  const outcomes = rows.map((row) => {
    if (write.expectedVersion !== undefined && row.version !== write.expectedVersion) {
      throw new InputError("CONFLICT", "This record has changed since you opened it. Look at its new version first.");
    }
    const before = draftOf(row);
    const after = storable(
      write.change(before, { id: row.id, version: row.version, sources: row.sources, collection: row.collection }),
    );
    const changed = difference(before, after);
    const written: Written = { ...after, id: row.id, version: row.version + (changed ? 1 : 0) };
    const classId = row.sources.find(({ kind }) => kind === "FILE")?.document?.classId ?? null;
    // A new record is stored even if nothing was read for it, so that its file name can be found.
    const dirty = row.version === 0 || classId !== row.classId || !isDeepStrictEqual(before, after);
    return { row, written, changed, classId, dirty };
  });

  const dirty = outcomes.filter((outcome) => outcome.dirty);
  await updateRows(
    tx.db,
    dirty.map(({ row, written, classId }) => ({
      ...written,
      classId,
      words: searchWords(written.values, fileNames(row)),
    })),
  );
  await writeTerms(
    tx.db,
    outcomes.flatMap(({ row, written, changed, classId }) =>
      changed || row.version === 0 || classId !== row.classId ? { ...written, classId } : [],
    ),
  );
  // What a person verified teaches the record's class.
  await teachLater(
    tx,
    outcomes.flatMap(({ changed, classId }) => (classId && changed && verifiedIn(changed).length > 0 ? classId : [])),
  );

  const changes = outcomes.flatMap(({ written, changed }) =>
    changed ? { recordId: written.id, version: written.version, ...changed } : [],
  );
  if (changes.length > 0) {
    const changeSetId =
      typeof write.changeSet === "string"
        ? write.changeSet
        : (await tx.db.changeSet.create({ data: write.changeSet })).id;
    await tx.db.change.createMany({
      data: changes.map((change) => ({ ...change, changeSetId }) as Prisma.ChangeCreateManyInput),
    });
  }

  // An unchanged record counts too: its collection or its sources may be what changed.
  await markStale(
    tx,
    rows.map((row) => row.id),
  );
  const collections = await tx.db.collection.findMany({
    where: { id: { in: outcomes.map(({ written }) => written.collectionId) } },
  });
  await publish(
    tx.db,
    outcomes.map(({ row, written }) => ({
      record: written,
      collection: collections.find(({ id }) => id === written.collectionId) ?? notFound("collection"),
      harvested: row.sources.length > 0 && row.sources.every(({ kind }) => kind === "HARVEST"),
      files: row.sources.flatMap((source) => (source.kind === "FILE" && source.document) || []),
    })),
  );
  return outcomes.map(({ written }) => written);
}

export async function markStale(tx: Transaction, ids: readonly string[]): Promise<void> {
  if (ids.length === 0) return;
  await tx.db.staleRecord.createMany({ data: ids.map((recordId) => ({ recordId })) });
  await tx.enqueue("index", [{}]);
}

const WITH_SURROUNDINGS = {
  collection: true,
  sources: { include: { document: true }, orderBy: { id: "asc" } },
} as const;
type Row = Prisma.RecordGetPayload<{ include: typeof WITH_SURROUNDINGS }>;

function fileNames(row: Row): string[] {
  return row.sources.flatMap((source) => source.document?.name ?? []);
}

export async function lockRecords(db: Database, ids: readonly string[]): Promise<Row[]> {
  // In order of id, so that two writers never wait for each other. The share of the collection keeps its
  // visibility from changing unseen between this write and the job that follows such a change.
  await db.$executeRaw`
    SELECT 1 FROM "Record" JOIN "Collection" ON "Collection".id = "collectionId"
    WHERE "Record".id = ANY(${ids}) ORDER BY "Record".id FOR NO KEY UPDATE OF "Record" FOR SHARE OF "Collection"`;
  return db.record.findMany({ where: { id: { in: [...ids] } }, include: WITH_SURROUNDINGS, orderBy: { id: "asc" } });
}

async function updateRows(db: Database, rows: (Written & { classId: string | null; words: string })[]): Promise<void> {
  if (rows.length === 0) return;
  await db.$executeRaw`
    UPDATE "Record" SET
      "collectionId" = next."collectionId", version = next.version, state = next.state, held = next.held,
      "values" = next."values", verified = next.verified, confidence = next.confidence, doubts = next.doubts,
      restriction = next.restriction, "filesPublic" = next."filesPublic", "mergedIntoId" = next."mergedIntoId",
      "classId" = next."classId", words = next.words, "updatedAt" = now()
    FROM jsonb_populate_recordset(NULL::"Record", ${JSON.stringify(rows)}::jsonb) next
    WHERE "Record".id = next.id`;
}
