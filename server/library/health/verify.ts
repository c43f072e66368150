import { setTimeout as sleep } from "node:timers/promises";
import { chunk } from "es-toolkit";
import type { Document } from "../../generated/prisma/client.ts";
import { type CheckedFiles, isWhole } from "../../storage/originals.ts";
import { permit } from "../access/permissions.ts";
import { findableRecords } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { transaction } from "../core/library.ts";
import { mendText } from "../documents/full-text.ts";
import { markStale } from "../records/store/write.ts";
import { RECORD_INDEX } from "../search/index/definition.ts";

const ORIGINALS_AT_A_TIME = 100;
const IDS_AT_A_TIME = 5000;
/** A look at Meilisearch may be waiting for a task that is stuck. */
const CHECK_LIMIT_MS = 10_000;

/** Checks the next stretch of originals against their checksums, and has missing text read again. */
export async function verifyOriginals(caller: Caller, after = ""): Promise<CheckedFiles<Document>> {
  permit(caller, "manage the library");
  const documents = await caller.library.db.document.findMany({
    where: { id: { gt: after } },
    orderBy: { id: "asc" },
    take: ORIGINALS_AT_A_TIME,
  });
  const damaged: Document[] = [];
  for (const document of documents) {
    if (await isWhole(caller.library.storage, document)) await mendText(caller.library, document);
    else damaged.push(document);
  }
  return { checked: documents.length, damaged, next: documents.at(ORIGINALS_AT_A_TIME - 1)?.id ?? null };
}

/** Compares the index with the database, and has every entry that is missing, outdated or left over written again. */
export async function verifyIndex(caller: Caller): Promise<number | null> {
  permit(caller, "manage the library");
  const { library } = caller;
  // The last look may be from before whatever made somebody ask.
  await Promise.race([library.search.check(), sleep(CHECK_LIMIT_MS, undefined, { ref: false })]);
  const index = library.search.client()?.index<{ id: string; version: number }>(RECORD_INDEX.uid);
  if (!index) return null;
  const indexed = new Map<string, number>();
  for (let offset = 0, total = 1; offset < total; offset += IDS_AT_A_TIME) {
    const page = await index.getDocuments({ offset, limit: IDS_AT_A_TIME, fields: ["id", "version"] });
    for (const { id, version } of page.results) indexed.set(id, version);
    total = page.total;
  }
  const wrong: string[] = [];
  for (let after: string | undefined = ""; after !== undefined;) {
    const rows: { id: string; version: number }[] = await library.db.record.findMany({
      where: { ...findableRecords(caller), id: { gt: after } },
      select: { id: true, version: true },
      orderBy: { id: "asc" },
      take: IDS_AT_A_TIME,
    });
    for (const { id, version } of rows) {
      if (indexed.get(id) !== version) wrong.push(id);
      indexed.delete(id);
    }
    after = rows.at(-1)?.id;
  }
  const all = [...wrong, ...indexed.keys()];
  for (const batch of chunk(all, 500)) await transaction(library, (tx) => markStale(tx, batch));
  return all.length;
}
