import type { Meilisearch } from "meilisearch";
import { alone } from "../../../database/alone.ts";
import type { StaleRecord, StaleText } from "../../../generated/prisma/client.ts";
import { done } from "../../../meilisearch/tasks.ts";
import { isFindable } from "../../access/visibility.ts";
import { type Library, transaction } from "../../core/library.ts";
import { inBatches } from "../../core/paging.ts";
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
/** A round ends after about so much, so that an edit does not wait long behind it. */
const ROUND_BYTES = 60_000_000;

/** Runs `step`, and queues the job again if that says so. */
async function follow(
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
  for (const batch of inBatches(ids, RECORDS.read)) {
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
    await db.$executeRaw`DELETE FROM "WordPairs" WHERE "recordId" = ANY(${leaving})`;
  }
  return round;
}

const LAST_ROUNDS = new WeakMap<Library, Promise<unknown>>();

/** Both jobs write whole entries. They take turns, or an older entry might overwrite a newer one. */
function writeEntries(library: Library, client: Meilisearch, ids: string[], signal: AbortSignal): Promise<Round> {
  const write = (): Promise<Round> =>
    alone(library.connection, "writing the search index", () => writeRound(library, client, ids, signal));
  const round = (LAST_ROUNDS.get(library) ?? Promise.resolve()).then(write, write);
  LAST_ROUNDS.set(library, round);
  return round;
}

/** Brings the index up to the records that have changed. */
export function followRecords(library: Library, signal: AbortSignal): Promise<void> {
  const { db, search } = library;
  return follow(library, "index", signal, async (client) => {
    const filling = await db.searchIndex.findFirst({ where: { complete: false } });
    // With every other mark of the same records, so that none is sent twice.
    const stale = await db.$queryRaw<StaleRecord[]>`
      SELECT * FROM "StaleRecord"
      WHERE "recordId" = ANY(ARRAY(SELECT "recordId" FROM "StaleRecord" ORDER BY id LIMIT ${RECORDS.sent})) ORDER BY id`;
    const ids = [...new Set(stale.map((row) => row.recordId))];
    const { written, unread } = await writeEntries(library, client, ids, signal);
    if (unread.length > 0) await transaction(library, (tx) => markTextStale(tx, unread));
    const followed = stale.filter(({ recordId }) => written.has(recordId));
    await db.$executeRaw`DELETE FROM "StaleRecord" WHERE id = ANY(${followed.map((row) => row.id)})`;
    if (stale.length >= RECORDS.sent || followed.length < stale.length) return true;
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
export function followTexts(library: Library, signal: AbortSignal): Promise<void> {
  const { db } = library;
  return follow(library, "passages", signal, async (client) => {
    // Meilisearch does one thing at a time, and search is limited until it has all the records.
    if (library.search.status().engine !== "meilisearch") return false;
    const stale = await db.$queryRaw<StaleText[]>`
      SELECT * FROM "StaleText"
      WHERE "documentId" IN (SELECT "documentId" FROM "StaleText" ORDER BY id LIMIT ${DOCUMENTS})`;
    if (stale.length === 0) return false;
    const documentIds = stale.map(({ documentId }) => documentId);
    const holders = await db.$queryRaw<{ recordId: string; documentId: string }[]>`
      SELECT "recordId", "documentId" FROM "Source" WHERE "documentId" = ANY(${documentIds}) AND kind = 'FILE'
      UNION SELECT "recordId", "documentId" FROM "FileStanding" WHERE "documentId" = ANY(${documentIds})`;
    const ids = [...new Set(holders.map(({ recordId }) => recordId))];
    const { written, unread } = await writeEntries(library, client, ids, signal);
    // Outside the turn, since it may take minutes of OCR.
    await restoreText(library, unread, signal);
    const left = holders.filter(({ recordId }) => !written.has(recordId)).map(({ documentId }) => documentId);
    await transaction(library, async (tx) => {
      await tx.db.staleText.deleteMany({ where: { id: { in: stale.map((row) => row.id) } } });
      await markTextStale(tx, [...new Set([...left, ...unread])]);
    });
    return stale.length >= DOCUMENTS;
  });
}
