import { pick } from "es-toolkit";
import { keysOf } from "../../../extraction/classes/keys.ts";
import type { Signature } from "../../../extraction/classes/signature.ts";
import { LAYOUT_VERSION, SIGNATURE_VERSION } from "../../../extraction/versions.ts";
import { lockRows } from "../../database/locks.ts";
import { updateRows } from "../../database/rows.ts";
import type { Rereading } from "../../generated/prisma/client.ts";
import { DatabaseIndex, lockClasses } from "../classes/placing/database-index.ts";
import { type Database, type Library, type Transaction, transaction } from "../core/library.ts";
import { markTextStale } from "../documents/full-text.ts";
import { failureOf } from "../intake/imports/outcomes.ts";
import { storeExtracted, WRITTEN_TOGETHER } from "../intake/jobs/cataloguing.ts";
import { keepingReplaced } from "../records/store/replaced.ts";
import { type FreshReading, readAfresh, type FailedReading } from "./afresh.ts";
import { keepLayout, renewedSignature } from "./derived.ts";
import { outdatedIn, type Rereadable } from "./outdated.ts";
import { endRereading } from "./rereadings.ts";

interface RereadingStep {
  run: Rereading;
  /** In order of id. None are left at the end of a run. */
  documents: Rereadable[];
}

interface Renewed extends FreshReading {
  signature: Signature | undefined;
}

async function nextStep(library: Library, id: string): Promise<RereadingStep | undefined> {
  const run = await library.db.rereading.findFirst({ where: { id, endedAt: null } });
  if (!run) return undefined;
  const { collectionId, after } = run;
  return { run, documents: await outdatedIn(library, collectionId, { by: "id", after, limit: WRITTEN_TOGETHER }) };
}

/** Reads the next few documents of a re-reading, and queues the step after. */
export async function rereadMore(library: Library, rereadingId: string, signal: AbortSignal): Promise<void> {
  const step = await nextStep(library, rereadingId);
  if (!step) return;
  const { results, unread } = await readAfresh(library, step.documents, library.backlogPool, async (reading) => {
    const signature = await renewedSignature(library, reading);
    await keepLayout(library, reading);
    return { ...reading, signature };
  });
  // What failed because this process is stopping is no fault of the documents.
  signal.throwIfAborted();
  await finishStep(library, step, results, unread);
}

/** Counts the documents of a step that cannot be written as failed, so that the run goes on. */
export async function skipRereadingStep(library: Library, rereadingId: string, error: unknown): Promise<void> {
  const step = await nextStep(library, rereadingId);
  if (!step) return;
  const unread = step.documents.map((document) => ({ document, error }));
  await finishStep(library, step, [], unread);
}

/** The run moves on in the transaction that writes the records, so that a step which is cut off is simply done again. */
async function finishStep(
  library: Library,
  { run, documents }: RereadingStep,
  readings: Renewed[],
  unread: FailedReading[],
): Promise<void> {
  const { id, after } = run;
  const failures = unread.map(({ document, error }) => {
    const { failure, failureCode } = failureOf(library, error);
    return { rereadingId: id, documentId: document.id, failure, failureCode };
  });
  await transaction(library, async (tx) => {
    await lockRows(tx.db, "Rereading", [id]);
    const isDue = (await tx.db.rereading.count({ where: { id, after, endedAt: null } })) > 0;
    if (!isDue) return;
    const last = documents.at(-1);
    if (!last) return endRereading(tx.db, id, { stopped: false });
    await tx.enqueue("reread", [{ rereadingId: id }]);
    await lockClasses(tx.db);
    if (!(await areAsLoaded(tx.db, documents))) return;
    await tx.db.rereading.update({ where: { id }, data: { after: last.id, read: { increment: readings.length } } });
    await tx.db.rereadingFailure.createMany({ data: failures });
    if (readings.length > 0) await storeRenewed(tx, id, readings);
  });
}

/** While they were read, a person may have chosen a title page, moved one to another class, or deleted its collection. */
async function areAsLoaded(db: Database, documents: Rereadable[]): Promise<boolean> {
  const unchanged = documents.map((one) => pick(one, ["id", "classId", "titlePage", "titlePageChosen"]));
  return (await db.document.count({ where: { OR: unchanged } })) === documents.length;
}

/** Each document stays in its class. Only the signature by which newcomers find it is replaced. */
async function storeRenewed(tx: Transaction, changeSetId: string, readings: Renewed[]): Promise<void> {
  const index = new DatabaseIndex(tx);
  for (const { document, signature } of readings) {
    if (!signature) continue;
    const { id, classId } = document;
    await index.remove([id]);
    await index.add({ id, classId, signature }, keysOf(signature));
  }
  const facts = readings.map(({ document: { id }, layout: { pageCount, titlePage } }) => ({
    id,
    pageCount,
    titlePage,
    layoutVersion: LAYOUT_VERSION,
    signatureVersion: SIGNATURE_VERSION,
  }));
  const sourceIds = readings.flatMap(({ document }) => document.sources.map(({ id }) => id));
  await keepingReplaced(tx.db, changeSetId, sourceIds, async () => {
    await updateRows(tx.db, "Document", facts);
    await storeExtracted(tx, changeSetId, readings);
  });
  await takeNewPages(tx, readings);
}

/** Documents that LibreOffice has now laid out have other pages, so their text and their covers are made again. */
async function takeNewPages(tx: Transaction, readings: FreshReading[]): Promise<void> {
  const ids = readings.flatMap(({ document, layout }) => (layout.laidOut && !document.laidOut ? document.id : []));
  if (ids.length === 0) return;
  await tx.db.document.updateMany({ where: { id: { in: ids } }, data: { laidOut: true, textPages: 0 } });
  // There may be fewer pages than before, so the old ones leave the index.
  await markTextStale(tx, ids, { parted: true });
  const jobs = ids.map((documentId) => ({ documentId }));
  await tx.enqueue("text", jobs);
  await tx.enqueue("cover", jobs);
}
