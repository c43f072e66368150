// All of Recto's SQL on pg-boss's tables, for what pg-boss has no call. Its own counts are cached for many seconds, and
// `findJobs` takes one queue at a time and cannot ask for a state.
import type { Pool } from "pg";
import { hasTable } from "../database/migrate.ts";
import { JOB_NAMES, type JobName } from "./jobs.ts";

export type Queryable = Pick<Pool, "query">;

/** A job as a backup holds it. */
export interface SavedJob {
  name: string;
  data: object;
}

export async function dueQueues(db: Queryable): Promise<JobName[]> {
  const { rows } = await db.query<{ queue: JobName }>(
    `SELECT queue FROM unnest($1::text[]) queue, LATERAL (
      SELECT FROM pgboss.job WHERE name = queue AND state < 'active' AND NOT blocked AND start_after <= now()
      ORDER BY priority DESC LIMIT 1) first`,
    [JOB_NAMES],
  );
  return rows.map(({ queue }) => queue);
}

export async function countUnfinished(db: Queryable): Promise<Partial<Record<JobName, number>>> {
  const { rows } = await db.query<{ name: JobName; count: number }>(
    "SELECT name, count(*)::int FROM pgboss.job WHERE state < 'completed' GROUP BY name",
  );
  return Object.fromEntries(rows.map(({ name, count }) => [name, count]));
}

/** Those of the ids that a waiting or running job has in the given part of its data. */
export async function unfinishedAmong(
  db: Queryable,
  names: JobName[],
  part: string,
  ids: readonly string[],
): Promise<Set<string>> {
  const { rows } = await db.query<{ id: string }>(
    "SELECT data ->> $2 AS id FROM pgboss.job WHERE name = ANY($1) AND state < 'completed' AND data ->> $2 = ANY($3)",
    [names, part, ids],
  );
  return new Set(rows.map(({ id }) => id));
}

export async function listUnfinished(db: Queryable): Promise<SavedJob[]> {
  // A first start that was cut off between two migrations has left no queue.
  if (!(await hasTable(db, "job", "pgboss"))) return [];
  const query = "SELECT name, data FROM pgboss.job WHERE state < 'completed' ORDER BY created_on";
  return (await db.query<SavedJob>(query)).rows;
}

export async function listRunning(db: Queryable): Promise<{ name: string; ids: string[] }[]> {
  const query = "SELECT name, array_agg(id::text) AS ids FROM pgboss.job WHERE state = 'active' GROUP BY name";
  return (await db.query(query)).rows;
}

export async function retryAtOnce(db: Queryable): Promise<void> {
  await db.query("UPDATE pgboss.job SET start_after = now() WHERE state = 'retry'");
}
