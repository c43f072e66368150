import type { Meilisearch } from "meilisearch";
import { storableText } from "../database/storable.ts";
import { fullTextOf } from "../library/full-text.ts";
import type { Library } from "../library/library.ts";
import { isFindable } from "../library/visibility.ts";
import { oneOf } from "./filters.ts";
import { done } from "./indexes.ts";
import { INDEXED_PARTS, type IndexedPassage, indexedRecord, PASSAGE_INDEX, RECORD_INDEX } from "./record-index.ts";

/** Meilisearch takes about as long over one record as over thousands. They are read from the database in less. */
const RECORDS = { sent: 10_000, read: 200 };
const DOCUMENTS = 1000;
/** Well under the 100 MB that Meilisearch accepts, at three bytes to a character. */
const CHARACTERS_SENT = 20_000_000;
/** What a passage's ids add to its text. */
const PASSAGE_OVERHEAD = 150;

/** Runs `step` until it has nothing left. While Meilisearch is away the changes wait, and its return queues the job again. */
async function follow(
  { search }: Library,
  signal: AbortSignal,
  step: (client: Meilisearch) => Promise<boolean>,
): Promise<void> {
  for (let client = search.client(); client; client = search.client()) {
    signal.throwIfAborted();
    try {
      if (!(await step(client))) return;
    } catch (error) {
      await search.check();
      if (search.client() === client || signal.aborted) throw error;
    }
  }
}

/** Brings the index of records up to the database. */
export function followRecords(library: Library, signal: AbortSignal): Promise<void> {
  const { db, search } = library;
  return follow(library, signal, async (client) => {
    const stale = await db.staleRecord.findMany({ orderBy: { id: "asc" }, take: RECORDS.sent });
    if (stale.length === 0) {
      const { count } = await db.searchIndex.updateMany({ where: { complete: false }, data: { complete: true } });
      if (count > 0) await search.check();
      return false;
    }
    const ids = [...new Set(stale.map((row) => row.recordId))];
    const entries = new Map<string, object>();
    for (let at = 0; at < ids.length; at += RECORDS.read) {
      const records = await db.record.findMany({
        where: { id: { in: ids.slice(at, at + RECORDS.read) } },
        include: INDEXED_PARTS,
      });
      for (const record of records.filter(isFindable)) entries.set(record.id, indexedRecord(record));
    }
    const [index, leaving] = [client.index(RECORD_INDEX.uid), ids.filter((id) => !entries.has(id))];
    if (leaving.length > 0) await done(index.deleteDocuments(leaving), signal);
    if (entries.size > 0) await done(index.addDocuments([...entries.values()], { primaryKey: "id" }), signal);
    await db.$executeRaw`DELETE FROM "StaleRecord" WHERE id = ANY(${stale.map((row) => row.id)})`;
    return true;
  });
}

/** Brings the index of passages up to the text that has been read. */
export function followTexts(library: Library, signal: AbortSignal): Promise<void> {
  const { db } = library;
  return follow(library, signal, async (client) => {
    const stale = await db.staleText.findMany({ orderBy: { id: "asc" }, take: DOCUMENTS });
    if (stale.length === 0) return false;
    const ids = [...new Set(stale.map((row) => row.documentId))];
    const sources = await db.source.findMany({
      where: { kind: "FILE", key: { in: ids } },
      select: { recordId: true, document: true },
    });
    const index = client.index(PASSAGE_INDEX.uid);
    const gone = ids.filter((id) => !sources.some(({ document }) => document?.id === id));
    if (gone.length > 0) await done(index.deleteDocuments({ filter: oneOf("documentId", gone) }), signal);
    const passages: IndexedPassage[] = [];
    let characters = 0;
    const send = (): Promise<void> => {
      characters = 0;
      return done(index.addDocuments(passages.splice(0), { primaryKey: "id" }), signal);
    };
    for (const { recordId, document } of sources) {
      for await (const pages of fullTextOf(library, document!)) {
        passages.push(
          ...pages.map(({ page, text }) => ({
            id: `${document!.id}-${page}`,
            recordId,
            documentId: document!.id,
            page,
            text: storableText(text),
          })),
        );
        characters += pages.reduce((sum, { text }) => sum + text.length + PASSAGE_OVERHEAD, 0);
        if (characters >= CHARACTERS_SENT) await send();
      }
    }
    if (passages.length > 0) await send();
    await db.staleText.deleteMany({ where: { id: { in: stale.map((row) => row.id) } } });
    return true;
  });
}
