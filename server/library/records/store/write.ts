import { isDeepStrictEqual } from "node:util";
import { type Columns, insertRows, updateRows } from "../../../database/rows.ts";
import { storable } from "../../../database/storable.ts";
import type { ChangeKind, Collection } from "../../../generated/prisma/client.ts";
import { teachLater, unlearnLater } from "../../classes/learning/teach-later.ts";
import { idsOf, ulid } from "../../core/ids.ts";
import { notFound } from "../../core/input.ts";
import type { Transaction } from "../../core/library.ts";
import { harvestedTest } from "../../exchange/harvesting/fetched.ts";
import { internalAmong } from "../../fields/own-fields.ts";
import { heldForOwnFields } from "../../fields/required.ts";
import { filesOf, isRemoved, mainSourceOf } from "../../files/model.ts";
import { publishedFiles } from "../../files/published.ts";
import { writeStandings } from "../../files/standing.ts";
import { searchWords } from "../../search/database/words.ts";
import { fileNamesOf } from "../../search/records/file-names.ts";
import { conflictSince } from "../history/conflict.ts";
import { difference, teaches } from "../model/difference.ts";
import { doubtColumnsOf, type Draft, draftOf } from "../model/draft.ts";
import { keptToRequirements, type Standard } from "../model/judge.ts";
import { publish } from "./publication.ts";
import { lockRecords, readRows, type StoredRecord } from "./rows.ts";
import { writeTerms } from "./terms.ts";

/** More rows than this in one statement would keep everyone else waiting on PGlite. */
export const WRITE_BATCH = 50;

/** What a change may look at besides the record. */
export interface Surroundings extends Pick<StoredRecord, "id" | "sources" | "ownFields"> {
  collection: Standard & Pick<Collection, "defaults">;
}

/** An existing change set, or one to begin if anything turns out to change. Writes that give it one id share it. */
export type ChangeSetRef =
  | string
  | { id?: string; kind?: ChangeKind; summary: string; actor: string; userId?: string | null };

export interface Write {
  /** At most `WRITE_BATCH`. Those that no longer exist are passed over. */
  ids: readonly string[];
  changeSet: ChangeSetRef;
  change(draft: Draft, surroundings: Surroundings): Draft;
  /** The version that the writer saw. If the record has moved on, nothing is written. */
  expectedVersion?: number;
  /** Their sources or their collection's standing changed, so all that follows from them is written anew. */
  afresh?: boolean;
  /** The change set that this write takes back, with all that it taught. */
  undoes?: string;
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
  await lockRecords(tx.db, write.ids);
  const rows = await readRows(tx.db, write.ids);
  const { expectedVersion } = write;
  const outdated = rows.find(({ version }) => version !== expectedVersion);
  if (outdated && expectedVersion !== undefined) throw await conflictSince(tx.db, outdated.id, expectedVersion);
  const drafts = rows.map((row) => {
    const before = draftOf(row);
    return { row, before, asked: write.change(before, row) };
  });
  const movedTo = drafts.flatMap(({ row, asked }) =>
    asked.collectionId === row.collectionId ? [] : asked.collectionId,
  );
  const collections = [
    ...rows.map((row) => row.collection),
    ...(movedTo.length > 0 ? await tx.db.collection.findMany({ where: { id: { in: movedTo } } }) : []),
  ];
  const outcomes = drafts.map(({ row, before, asked }) => {
    const collection = collections.find(({ id }) => id === asked.collectionId) ?? notFound("collection");
    const after = storable(heldForOwnFields(before, keptToRequirements(asked, collection), row.ownFields, collection));
    const changed = difference(before, after);
    const written: Written = { ...after, id: row.id, version: row.version + (changed ? 1 : 0) };
    const classId = mainSourceOf(after, row.sources)?.document?.classId ?? null;
    // A new record is stored even if nothing was read for it, so that its file name can be found.
    const isAfresh = write.afresh || row.version === 0 || classId !== row.classId;
    const isDirty = isAfresh || !isDeepStrictEqual(before, after);
    return { row, written, changed, classId, isAfresh, isDirty, collection };
  });

  const dirty = outcomes.filter(({ isDirty }) => isDirty);
  const updatedAt = new Date();
  await updateRows(
    tx.db,
    "Record",
    dirty.map(({ row, written, classId }): Omit<Columns<"Record">, "createdAt"> => ({
      ...written,
      ...doubtColumnsOf(written.doubts),
      classId,
      words: searchWords(written.values, fileNamesOf(written, row.sources), internalAmong(row.ownFields)),
      updatedAt,
    })),
  );
  await writeTerms(
    tx.db,
    outcomes.flatMap(({ written, changed, classId, isAfresh, collection }) =>
      changed || isAfresh ? { ...written, classId, collection } : [],
    ),
  );
  await writeStandings(
    tx,
    dirty.map(({ row, written }) => ({ before: row, after: written })),
  );
  const teaching = outcomes.filter(({ changed }) => changed && teaches(changed));
  // With another main file, what people verified teaches that one's class.
  const refiled = outcomes.filter(({ row, changed, classId }) => changed?.after.files && classId !== row.classId);
  await teachLater(tx, [
    ...[...teaching, ...refiled].flatMap(({ classId }) => classId ?? []),
    ...refiled.flatMap(({ row }) => row.classId ?? []),
  ]);
  const teachingIds = teaching.map(({ row }) => row.id);
  if (write.undoes) await unlearnLater(tx, teachingIds, write.undoes);

  const changes = outcomes.flatMap(({ written, changed }) =>
    changed ? { recordId: written.id, version: written.version, ...changed } : [],
  );
  if (changes.length > 0) {
    const changeSetId = await begun(tx, write.changeSet);
    const history = changes.map((change) => ({ ...change, id: ulid(), changeSetId }));
    await insertRows(tx.db, "Change", history);
  }

  // An unchanged record counts too: its collection or its sources may be what changed.
  await markStale(tx, idsOf(rows));
  const isHarvested = await harvestedTest(tx.db, rows);
  await publish(
    tx.db,
    outcomes.map(({ row, written, collection }) => {
      const open = row.sources.filter(
        (source) => !written.closedSources.includes(source.id) && !isRemoved(written.files, source),
      );
      return {
        record: written,
        collection,
        harvested: isHarvested(open),
        files: publishedFiles(written, filesOf(written, row.sources)),
      };
    }),
  );
  return outcomes.map(({ written }) => written);
}

/** Writes all that follows from some records anew, without changing them. */
export async function rewriteRecords(tx: Transaction, ids: readonly string[], summary: string): Promise<void> {
  await writeRecords(tx, { ids, changeSet: { summary, actor: "Recto" }, afresh: true, change: (draft) => draft });
}

async function begun({ db }: Transaction, changeSet: ChangeSetRef): Promise<string> {
  if (typeof changeSet === "string") return changeSet;
  const id = changeSet.id ?? ulid();
  await db.changeSet.createMany({ data: { ...changeSet, id }, skipDuplicates: true });
  return id;
}

export async function markStale(tx: Transaction, ids: readonly string[]): Promise<void> {
  if (ids.length === 0) return;
  const rows = ids.map((recordId) => ({ recordId }));
  await insertRows(tx.db, "StaleRecord", rows);
  await tx.enqueue("index", [{}]);
}
