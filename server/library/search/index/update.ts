import { chunk, Mutex, uniq } from "es-toolkit";
import type { Meilisearch } from "meilisearch";
import { remembered } from "../../../../extraction/remembered.ts";
import { exclusively } from "../../../database/exclusively.ts";
import { done } from "../../../meilisearch/tasks.ts";
import { isFindable } from "../../access/visibility.ts";
import { type Library, transaction } from "../../core/library.ts";
import { fullTextOf, markTextStale } from "../../documents/full-text.ts";
import { ownFields } from "../../fields/own-fields.ts";
import { loadSearchable } from "../records/load.ts";
import { RECORD_INDEX } from "./definition.ts";
import { indexed } from "./entry.ts";
import { type PairFilters, storePairs } from "./pairs.ts";
import { Sender } from "./send.ts";

/** Meilisearch takes about as long over one record as over thousands. They are read from the database in less. */
const RECORDS = { sent: 10_000, read: 50 };
const DOCUMENTS = 500;
/** A long statement holds up everyone else on PGlite. */
const IDS_IN_A_STATEMENT = 1000;
/** A round ends after about so much, so that an edit does not wait long behind it. */
const ROUND_BYTES = 60_000_000;

/** Runs `step`, and queues the job again if that says so. */
async function runRound(
  library: Library,
  job: "index" | "passages",
  signal: AbortSignal,
  step: (client: Meilisearch) => Promise<boolean>,
): Promise<void> {
  if (await library.search.write(job, signal, step)) await transaction(library, (tx) => tx.enqueue(job, [{}]));
}

interface Round {
  /** The records that it got to. */
  written: Set<string>;
  /** The documents whose stored text is missing. */
  unread: string[];
}

async function writeRound(library: Library, client: Meilisearch, ids: string[], signal: AbortSignal): Promise<Round> {
  const { db, storage, log } = library;
  const index = client.index(RECORD_INDEX.uid);
  const sender = new Sender(index, log);
  const round: Round = { written: new Set(), unread: [] };
  const leaving: string[] = [];
  for (const batch of chunk(ids, RECORDS.read)) {
    if (sender.bytes > ROUND_BYTES) break;
    const records = (await loadSearchable(db, batch)).filter(isFindable);
    // After the records, so that no value is indexed as public that was given once its field was internal.
    const own = await ownFields(db);
    const filters: PairFilters[] = [];
    for (const record of records) {
      signal.throwIfAborted();
      const { entry, pairs, unread } = await indexed(storage, record, own);
      await sender.add(entry);
      filters.push(pairs);
      round.unread.push(...unread);
    }
    await storePairs(db, filters);
    leaving.push(...batch.filter((id) => !records.some((record) => record.id === id)));
    for (const id of batch) round.written.add(id);
  }
  await sender.finish(signal);
  if (leaving.length > 0) {
    await done(index.deleteDocuments(leaving), signal);
    for (const some of chunk(leaving, IDS_IN_A_STATEMENT))
      await db.wordPairs.deleteMany({ where: { recordId: { in: some } } });
  }
  return round;
}

const mutexOf = remembered<Library, Mutex>(() => new Mutex());

/** Both jobs write whole entries. They take turns, or an older entry might overwrite a newer one. */
async function writeEntries(library: Library, client: Meilisearch, ids: string[], signal: AbortSignal): Promise<Round> {
  const mutex = mutexOf(library);
  await mutex.acquire();
  try {
    return await exclusively(library.connection, "writing the search index", () =>
      writeRound(library, client, ids, signal),
    );
  } finally {
    mutex.release();
  }
}

/** Brings the index up to the records that have changed. */
export function indexChangedRecords(library: Library, signal: AbortSignal): Promise<void> {
  const { db, search } = library;
  return runRound(library, "index", signal, async (client) => {
    const filling = await db.searchIndex.findFirst({ where: { complete: false } });
    const oldest = await db.staleRecord.findMany({ orderBy: { id: "asc" }, take: RECORDS.sent });
    const ids = uniq(oldest.map(({ recordId }) => recordId));
    // With every other mark of the same records, so that none is sent twice.
    const stale =
      oldest.length < RECORDS.sent ? oldest : await db.staleRecord.findMany({ where: { recordId: { in: ids } } });
    const { written, unread } = await writeEntries(library, client, ids, signal);
    if (unread.length > 0) await transaction(library, (tx) => markTextStale(tx, unread));
    const cleared = stale.filter(({ recordId }) => written.has(recordId)).map(({ id }) => id);
    for (const some of chunk(cleared, IDS_IN_A_STATEMENT))
      await db.staleRecord.deleteMany({ where: { id: { in: some } } });
    if (oldest.length === RECORDS.sent || cleared.length < stale.length) return true;
    if (filling) {
      await db.searchIndex.updateMany({ where: { stamp: filling.stamp }, data: { complete: true } });
      await search.check();
    }
    return false;
  });
}

/** Reads again whatever is missing of some documents' stored text. */
async function restoreText(library: Library, documentIds: string[], signal: AbortSignal): Promise<void> {
  for (const document of await library.db.document.findMany({ where: { id: { in: documentIds } } }))
    for await (const _pages of fullTextOf(library, document)) signal.throwIfAborted();
}

/** Brings the index up to the text that has been read. */
export function indexNewTexts(library: Library, signal: AbortSignal): Promise<void> {
  const { db } = library;
  return runRound(library, "passages", signal, async (client) => {
    // Meilisearch does one thing at a time, and search is limited until it has all the records.
    if (library.search.status().engine !== "meilisearch") return false;
    const oldest = await db.staleText.findMany({ orderBy: { id: "asc" }, take: DOCUMENTS });
    if (oldest.length === 0) return false;
    const where = { documentId: { in: oldest.map(({ documentId }) => documentId) } };
    const select = { recordId: true, documentId: true } as const;
    const stale = await db.staleText.findMany({ where });
    const holders = [
      ...(await db.source.findMany({ where: { ...where, kind: "FILE" }, select })),
      ...(await db.fileStanding.findMany({ where, select })),
    ];
    const ids = uniq(holders.map(({ recordId }) => recordId));
    const { written, unread } = await writeEntries(library, client, ids, signal);
    // Outside the turn, since it may take minutes of OCR.
    await restoreText(library, unread, signal);
    const left = holders.filter(({ recordId }) => !written.has(recordId)).flatMap(({ documentId }) => documentId ?? []);
    await transaction(library, async (tx) => {
      await tx.db.staleText.deleteMany({ where: { id: { in: stale.map((row) => row.id) } } });
      await markTextStale(tx, uniq([...left, ...unread]));
    });
    return stale.length >= DOCUMENTS;
  });
}
