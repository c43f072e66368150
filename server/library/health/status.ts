import { once, sumBy } from "es-toolkit";
import { Prisma } from "../../generated/prisma/client.ts";
import { BACKGROUND_JOBS, JOB_NAMES, type JobName } from "../../queue/jobs.ts";
import { permit } from "../access/permissions.ts";
import { READING, shutTo } from "../access/rules.ts";
import type { Caller } from "../core/caller.ts";
import { countFindable } from "../records/counts.ts";
import type { SearchStatus } from "../search/engine/engine.ts";

/** Each figure is counted only when it is asked for, since commands poll for a few of them. */
export interface Status {
  documents(): Promise<number>;
  records(): Promise<number>;
  needsReview(): Promise<number>;
  failed(): Promise<number>;
  pending(): Promise<number>;
  unindexed(): Promise<number>;
  background(): Promise<number>;
  database: "pglite" | "postgresql";
  search: SearchStatus;
}

/** Those that only deleted collections have are kept for a while, and are no part of the library. */
async function countDocuments(caller: Caller): Promise<number> {
  const isRead = READING.sql(caller);
  const readsAll = Prisma.sql`${shutTo(caller).length === 0} AND NOT EXISTS (SELECT FROM "Collection" WHERE deleted)`;
  // As in `visibleDocuments`.
  const isCounted = Prisma.sql`(${shutTo(caller).length === 0} OR "Document".state <> 'ATTACHED')`;
  const [{ count }] = await caller.library.db.$queryRaw<[{ count: number }]>`
    SELECT count(*)::int FROM "Document" WHERE state <> 'FAILED' AND (
      ${readsAll} OR coalesce(
        (SELECT bool_or(${isRead})
          FROM (SELECT "recordId", "documentId" FROM "Source" UNION ALL SELECT "recordId", "documentId" FROM "FileStanding") held
          JOIN "Record" ON "Record".id = "recordId"
          JOIN "Collection" ON "Collection".id = "collectionId" WHERE "documentId" = "Document".id),
        (SELECT bool_or(${isRead} AND ${isCounted}) FROM "ImportItem" JOIN "Import" ON "Import".id = "importId"
          JOIN "Collection" ON "Collection".id = "collectionId" WHERE "documentId" = "Document".id),
        true))`;
  return count;
}

export function getStatus(caller: Caller): Status {
  permit(caller, "read the catalogue's workings");
  const { db, queue, search, connection } = caller.library;
  const unfinished = once(() => queue.unfinished());
  async function sum(counted: (name: JobName) => boolean): Promise<number> {
    const jobs = await unfinished();
    // Commands must not wait for an index that is held up. The advice tells of that.
    const { advice, starting } = search.status();
    const heldUp: JobName[] = advice && !starting ? ["index", "passages"] : [];
    return sumBy(JOB_NAMES, (name) => (counted(name) && !heldUp.includes(name) ? (jobs[name] ?? 0) : 0));
  }
  return {
    documents: () => countDocuments(caller),
    records: () => countFindable(caller, {}),
    needsReview: () => countFindable(caller, { waiting: true }),
    failed: () =>
      db.document.count({
        where: { state: "FAILED", items: { some: { import: { collection: READING.where(caller) } } } },
      }),
    // Commands wait for these, and must not wait for a mail server.
    pending: () => sum((name) => name !== "mail" && !BACKGROUND_JOBS.includes(name)),
    unindexed: () => db.staleRecord.count(),
    background: () => sum((name) => BACKGROUND_JOBS.includes(name)),
    database: connection.kind,
    search: search.status(),
  };
}
