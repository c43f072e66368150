import { BACKGROUND_JOBS, type JobName } from "../queue/jobs.ts";
import type { SearchStatus } from "../search/engine.ts";
import type { Caller } from "./caller.ts";
import { permit } from "./permissions.ts";
import { findableRecords } from "./visibility.ts";

export interface Status {
  documents: number;
  records: number;
  needsReview: number;
  failed: number;
  pending: number;
  unindexed: number;
  background: number;
  database: "pglite" | "postgresql";
  search: SearchStatus;
}

export async function getStatus(caller: Caller): Promise<Status> {
  permit(caller, "read the catalogue's workings");
  const { db, queue, search, connection } = caller.library;
  const jobs = Object.entries(await queue.unfinished()) as [JobName, number][];
  const sum = (counted: (name: JobName) => boolean): number =>
    jobs.reduce((total, [name, count]) => total + (counted(name) ? count : 0), 0);
  return {
    documents: await db.document.count({ where: { state: { not: "FAILED" } } }),
    records: await db.record.count({ where: findableRecords(caller) }),
    needsReview: await db.record.count({ where: { state: "NEEDS_REVIEW", mergedIntoId: null } }),
    failed: await db.document.count({ where: { state: "FAILED" } }),
    pending: sum((name) => !BACKGROUND_JOBS.includes(name)),
    unindexed: await db.staleRecord.count(),
    background: sum((name) => BACKGROUND_JOBS.includes(name)),
    database: connection.kind,
    search: search.status(),
  };
}
