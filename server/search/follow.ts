import type { EnqueuedTaskPromise, Meilisearch } from "meilisearch";
import type { StaleRecord, StaleText } from "../generated/prisma/client.ts";
import { ownFields } from "../library/fields/own-fields.ts";
import { textsHeld } from "../library/files/texts.ts";
import { fullTextOf } from "../library/full-text.ts";
import { type Library, transaction } from "../library/library.ts";
import { isFindable } from "../library/visibility.ts";
import { done } from "../meilisearch/tasks.ts";
import { oneOf } from "./filters.ts";
import { type IndexedPassage, indexedPassage, PASSAGE_INDEX } from "./passage-index.ts";
import { INDEXED_PARTS, indexedRecord, RECORD_INDEX } from "./record-index.ts";

/** Meilisearch takes about as long over one record as over thousands. They are read from the database in less. */
const RECORDS = { sent: 10_000, read: 50 };
const DOCUMENTS = 1000;
/** Under the 100 MB that Meilisearch accepts, at three bytes to a character. */
const CHARACTERS_SENT = 30_000_000;
/** What a passage's ids add to its text. */
const PASSAGE_OVERHEAD = 150;

/** Runs `step`, and queues the job again if that says so. */
async function follow(
  library: Library,
  job: "index" | "passages",
  signal: AbortSignal,
  step: (client: Meilisearch) => Promise<boolean>,
): Promise<void> {
  if (await library.search.write(job, signal, step)) await transaction(library, (tx) => tx.enqueue(job, [{}]));
}

/** Brings the index of records up to the database. */
export function followRecords(library: Library, signal: AbortSignal): Promise<void> {
  const { db, search } = library;
  return follow(library, "index", signal, async (client) => {
    const filling = await db.searchIndex.findFirst({ where: { complete: false } });
    // With every other mark of the same records, so that none is sent twice.
    const stale = await db.$queryRaw<StaleRecord[]>`
      SELECT * FROM "StaleRecord"
      WHERE "recordId" IN (SELECT "recordId" FROM "StaleRecord" ORDER BY id LIMIT ${RECORDS.sent})`;
    const ids = [...new Set(stale.map((row) => row.recordId))];
    const entries = new Map<string, object>();
    for (let at = 0; at < ids.length; at += RECORDS.read) {
      const records = await db.record.findMany({
        where: { id: { in: ids.slice(at, at + RECORDS.read) } },
        include: INDEXED_PARTS,
      });
      // After the records, so that no value is indexed as public that was given once its field was internal.
      const own = await ownFields(db);
      for (const record of records.filter(isFindable)) entries.set(record.id, indexedRecord(record, own));
    }
    const [index, leaving] = [client.index(RECORD_INDEX.uid), ids.filter((id) => !entries.has(id))];
    if (leaving.length > 0) await done(index.deleteDocuments(leaving), signal);
    if (entries.size > 0) await done(index.addDocuments([...entries.values()], { primaryKey: "id" }), signal);
    await db.$executeRaw`DELETE FROM "StaleRecord" WHERE id = ANY(${stale.map((row) => row.id)})`;
    if (stale.length >= RECORDS.sent) return true;
    if (filling) {
      await db.searchIndex.updateMany({ where: { stamp: filling.stamp }, data: { complete: true } });
      await search.check();
    }
    return false;
  });
}

/** Brings the index of passages up to the text that has been read. */
export function followTexts(library: Library, signal: AbortSignal): Promise<void> {
  const { db } = library;
  return follow(library, "passages", signal, async (client) => {
    // Meilisearch does one thing at a time, and search is limited until it has all the records.
    if (library.search.status().engine !== "meilisearch") return false;
    const stale = await db.$queryRaw<StaleText[]>`
      SELECT * FROM "StaleText"
      WHERE "documentId" IN (SELECT "documentId" FROM "StaleText" ORDER BY id LIMIT ${DOCUMENTS})`;
    if (stale.length === 0) return false;
    const { held, leaving } = await textsHeld(db, stale);
    const index = client.index(PASSAGE_INDEX.uid);
    if (leaving.length > 0) await done(index.deleteDocuments({ filter: oneOf("documentId", leaving) }), signal);
    const passages: IndexedPassage[] = [];
    let characters = 0;
    // Those that wait together are indexed as one, which costs far less than one by one.
    const sent: EnqueuedTaskPromise[] = [];
    const send = (): EnqueuedTaskPromise => {
      characters = 0;
      sent.push(index.addDocuments(passages.splice(0), { primaryKey: "id" }));
      return sent.at(-1)!;
    };
    for (const { key, recordId, document } of held) {
      for await (const pages of fullTextOf(library, document)) {
        for (const page of pages) {
          const passage = indexedPassage({ key, recordId, documentId: document.id }, page);
          passages.push(passage);
          characters += passage.text.length + passage.pairs.length + PASSAGE_OVERHEAD;
        }
        if (characters >= CHARACTERS_SENT) await send();
      }
    }
    if (passages.length > 0) await send();
    for (const task of sent) await done(task, signal);
    await db.staleText.deleteMany({ where: { id: { in: stale.map((row) => row.id) } } });
    return stale.length >= DOCUMENTS;
  });
}
