import { hash } from "node:crypto";
import { chunk } from "es-toolkit";
import pMap from "p-map";
import { startLibrary } from "../../cli/library/running.ts";
import type { Recto } from "../../e2e/testing/recto.ts";
import { DEFAULT_THRESHOLD, type Extraction } from "../../extraction/values/model.ts";
import { LAYOUT_VERSION, READER_VERSION, SIGNATURE_VERSION } from "../../extraction/versions.ts";
import { madeUpCreators, madeUpPlace } from "../../samples/names.ts";
import { seededRandom } from "../../samples/random.ts";
import { ulid } from "../../server/library/core/ids.ts";
import { type Library, transaction } from "../../server/library/core/library.ts";
import { markTextStale, textKey } from "../../server/library/documents/full-text.ts";
import { catalogueSources } from "../../server/library/records/store/sources.ts";
import { WRITE_BATCH } from "../../server/library/records/store/write.ts";
import { readSettings } from "../../server/settings.ts";
import { prepareDataFolder } from "../../server/storage/data-folder.ts";
import { putJson } from "../../server/storage/derived.ts";
import { madeUpPages, type Pages } from "./pages.ts";
import { englishWords } from "./words.ts";

export const TEXT = { everyRecord: 10, pages: 20 };
const RANGE_PAGES = 10;

function extractionOf(serial: number): Extraction {
  const random = seededRandom(serial);
  const texts = {
    title: [englishWords(random.whole(4, 10), random)],
    creator: [...madeUpCreators(random.whole(0, 2), random), `${madeUpPlace(random.whole(0, 20_000))}, A.`],
    date: [String(random.whole(1950, 2025))],
    identifier: [`MU-TR-${serial}`],
    publisher: [`University of ${madeUpPlace(random.whole(0, 300))}`],
    subject: [englishWords(1, random), englishWords(1, random)],
    abstract: [englishWords(60, random)],
    type: [serial % 4 === 0 ? "doctoral thesis" : "technical report"],
  };
  const origin = { rule: "made up", page: 1 };
  const values = Object.entries(texts).map(([field, all]) => [
    field,
    all.map((text) => ({ text, printed: text, origin, confidence: 0.99, doubts: [] })),
  ]);
  return {
    version: READER_VERSION,
    values: Object.fromEntries(values),
    alternatives: {},
    confidence: serial % 5 === 4 ? 0.5 : 0.99,
    doubts: [],
  };
}

async function addBatch(library: Library, collectionIds: string[], first: number): Promise<void> {
  const documents = Array.from({ length: WRITE_BATCH }, (_, at) => ({
    id: ulid(),
    sha256: hash("sha256", String(first + at)),
    name: `${first + at}.pdf`,
    size: 1,
    state: "CATALOGUED" as const,
    mediaType: "application/pdf",
    pageCount: TEXT.pages,
    titlePage: 1,
    layoutVersion: LAYOUT_VERSION,
    signatureVersion: SIGNATURE_VERSION,
    readerVersion: READER_VERSION,
  }));
  await transaction(library, async (tx) => {
    await tx.db.document.createMany({ data: documents });
    const readings = documents.map(({ id }, at) => ({
      kind: "FILE" as const,
      key: id,
      documentId: id,
      extraction: extractionOf(first + at),
      home: { collectionId: collectionIds[(first + at) % collectionIds.length]! },
    }));
    await catalogueSources(tx, { summary: "Made up", actor: "The benchmark" }, readings);
  });
}

/** Opens a stopped library without Meilisearch. Its index is filled afterwards, in large batches. */
export async function withLibrary<Result>(server: Recto, use: (library: Library) => Promise<Result>): Promise<Result> {
  const settings = readSettings({ ...server.environment, RECTO_MEILISEARCH: "off" });
  const { library, stop } = await startLibrary(settings, prepareDataFolder(server.data));
  return use(library).finally(stop);
}

/** Fills a stopped library up with made-up records, by its own write path but without PDFs. A fifth wait for review. */
export function growRecords(server: Recto, size: number, collections = 1): Promise<void> {
  return withLibrary(server, async (library) => {
    const ids: string[] = [];
    for (let at = 0; at < collections; at++) {
      const slug = at === 0 ? "made-up" : `made-up-${at}`;
      const create = { slug, name: "Made up", public: true, threshold: DEFAULT_THRESHOLD };
      ids.push((await library.db.collection.upsert({ where: { slug }, create, update: {} })).id);
    }
    const made = await library.db.record.count({ where: { collectionId: { in: ids } } });
    for (let first = made; first < size; first += WRITE_BATCH) await addBatch(library, ids, first);
  });
}

/** Gives every tenth made-up record a text, unless it has one. Returns how many pages that added. */
export function growText(server: Recto, pagesOf: Pages): Promise<number> {
  return withLibrary(server, async (library) => {
    const select = { id: true, name: true, sha256: true };
    const bare = await library.db.document.findMany({ where: { size: 1, textPages: 0 }, select });
    const chosen = bare.filter(({ name }) => parseInt(name) % TEXT.everyRecord === 0);
    for (const batch of chunk(chosen, WRITE_BATCH)) {
      await pMap(batch, async (document) => {
        const pages = pagesOf(parseInt(document.name) / TEXT.everyRecord).map((text, at) => ({ page: at + 1, text }));
        for (const [at, range] of chunk(pages, RANGE_PAGES).entries())
          await putJson(library.storage, textKey(document, at * RANGE_PAGES + 1), range);
      });
      const ids = batch.map(({ id }) => id);
      await transaction(library, async (tx) => {
        await tx.db.document.updateMany({ where: { id: { in: ids } }, data: { textPages: TEXT.pages } });
        await markTextStale(tx, ids);
      });
    }
    return chosen.length * TEXT.pages;
  });
}

export async function growLibrary(server: Recto, size: number, collections = 1): Promise<void> {
  await growRecords(server, size, collections);
  await growText(server, madeUpPages(TEXT.pages));
}
