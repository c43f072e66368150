import { chunk } from "es-toolkit";
import { isNonEmpty, lastOf } from "../../../../common/non-empty.ts";
import { idsOf } from "../../core/ids.ts";
import { type Database, type Library, transaction } from "../../core/library.ts";
import { extractDocuments } from "../../intake/jobs/cataloguing.ts";
import { FIRST_READING } from "../../records/history/history.ts";
import { withConstantsResolved } from "../../records/model/resolve.ts";
import { WRITE_BATCH, writeRecords } from "../../records/store/write.ts";
import { findVersion } from "../templates/versions.ts";
import { digestOf } from "./examples.ts";
import { relearn } from "./learning.ts";
import { type ClassLesson, type Effects, lessonOf } from "./lessons.ts";
import { untilCommitted } from "./teach-later.ts";
import { unlearn } from "./unlearning.ts";

/** Relearns a class's template if its verified values have changed, and brings its records up to the live one. */
export async function teachClass(library: Library, classId: string, signal: AbortSignal): Promise<void> {
  const { db } = library;
  await untilCommitted(db, classId);
  await unlearn(library, classId);
  const found = await db.class.findFirst({ where: { id: classId, mergedIntoId: null } });
  if (!found) return;
  const earlier = lessonOf(found);
  const { freshStarts } = found;
  const afresh = freshStarts !== (earlier?.freshStarts ?? 0);
  if (afresh && (await awaitsLayouts(library, classId)))
    return transaction(library, (tx) => tx.enqueue("teach", [{ classId }], { startAfter: 1 }));
  await moveRecordsWithDocuments(library, classId, signal);
  const digest = await digestOf(db, found);
  const isDue = digest !== "" && (afresh || digest !== earlier?.digest);
  const learnedId = isDue ? await relearn(library, found, { afresh }) : digest === "" ? null : earlier?.learnedId;
  const changeSetIds = [
    ...((earlier?.continues && earlier.changeSetIds) || []),
    ...(await extractAgain(library, classId, signal)),
  ];
  const effects = await effectsOf(db, changeSetIds);
  const continues = await library.queue.isWaiting("teach", classId);
  const at = new Date().toISOString();
  const lastLesson = { ...effects, digest, freshStarts, learnedId, changeSetIds, continues, at } satisfies ClassLesson;
  await db.class.update({ where: { id: classId }, data: { lastLesson } });
}

/** Whether some of its documents have yet to be read from their new title page. */
async function awaitsLayouts({ db, queue }: Library, classId: string): Promise<boolean> {
  const documents = await db.document.findMany({ where: { classId }, select: { id: true } });
  const ids = idsOf(documents);
  return (await queue.unfinishedAmong(["read", "classify", "extract"], "documentId", ids)).size > 0;
}

/** Brings records into the class, or out of it, after their documents, so that the right ones teach it. */
async function moveRecordsWithDocuments(library: Library, classId: string, signal: AbortSignal): Promise<void> {
  const elsewhere = { OR: [{ classId: null }, { classId: { not: classId } }] };
  const joining = await library.db.record.findMany({
    where: { sources: { some: { kind: "FILE", document: { classId } } }, ...elsewhere },
    select: { id: true },
  });
  const leaving = await library.db.record.findMany({
    where: { classId, sources: { some: { kind: "FILE", document: elsewhere } } },
    select: { id: true },
  });
  for (const batch of chunk([...joining, ...leaving], WRITE_BATCH)) {
    signal.throwIfAborted();
    const ids = idsOf(batch);
    await transaction(library, (tx) =>
      writeRecords(tx, { ids, changeSet: FIRST_READING, change: withConstantsResolved }),
    );
  }
}

/** Reads again the documents that were read with another template. Gives the change set, if anything changed. */
async function extractAgain(library: Library, classId: string, signal: AbortSignal): Promise<string[]> {
  const { db } = library;
  let changeSetId: string | undefined;
  for (let after = ""; ;) {
    signal.throwIfAborted();
    const batch = await readWithOtherTemplates(db, classId, after);
    if (!isNonEmpty(batch)) break;
    changeSetId ??= await beginReading(db, classId);
    await extractDocuments(library, batch, changeSetId);
    after = lastOf(batch);
  }
  if (!changeSetId) return [];
  // A reading that changed nothing would only clutter the history.
  const { count } = await db.changeSet.deleteMany({
    where: { id: changeSetId, changes: { none: {} }, replaced: { none: {} } },
  });
  return count > 0 ? [] : [changeSetId];
}

/** The ids of the next few. Another template may have gone live since the last were read. */
async function readWithOtherTemplates(db: Database, classId: string, after: string): Promise<string[]> {
  const { templateId } = await db.class.findUniqueOrThrow({ where: { id: classId }, select: { templateId: true } });
  const OR = [{ templateId: { not: templateId } }, ...(templateId ? [{ templateId: null }] : [])];
  const documents = await db.document.findMany({
    where: { classId, id: { gt: after }, sources: { some: { kind: "FILE" } }, OR },
    select: { id: true },
    orderBy: { id: "asc" },
    take: WRITE_BATCH,
  });
  return idsOf(documents);
}

async function beginReading(db: Database, classId: string): Promise<string> {
  const { name, templateId } = await db.class.findUniqueOrThrow({ where: { id: classId } });
  const live = await findVersion(db, templateId);
  const summary = `Read the class “${name}” again ${live ? `with version ${live.version} of its template` : "without a template"}`;
  return (await db.changeSet.create({ data: { summary, actor: "Recto", classId } })).id;
}

/** For each class, whether its teaching is waiting or under way. */
export async function teachingAmong({ queue }: Library, ids: readonly string[]): Promise<boolean[]> {
  const unfinished = await queue.unfinishedAmong(["teach"], "classId", ids);
  return ids.map((id) => unfinished.has(id));
}

/** Of some change sets together: a record that one sent back and the next accepted counts as neither. */
async function effectsOf(db: Database, changeSetIds: string[]): Promise<Required<Effects>> {
  const [effects] = await db.$queryRaw<[Required<Effects>]>`
    SELECT count(*) FILTER (WHERE was <> 'ACCEPTED' AND becomes = 'ACCEPTED')::int AS accepted,
      count(*) FILTER (WHERE was <> 'NEEDS_REVIEW' AND becomes = 'NEEDS_REVIEW')::int AS "sentBack",
      count(*) FILTER (WHERE changed)::int AS changed
    FROM (
      SELECT (array_agg(before ->> 'state' ORDER BY version) FILTER (WHERE before ->> 'state' IS NOT NULL))[1] AS was,
        (array_agg(after ->> 'state' ORDER BY version DESC) FILTER (WHERE after ->> 'state' IS NOT NULL))[1] AS becomes,
        bool_or(after -> 'fields' <> '{}') AS changed
      FROM "Change" WHERE "changeSetId" = ANY(${changeSetIds}) GROUP BY "recordId"
    ) records`;
  return effects;
}
