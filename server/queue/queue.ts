import { EventEmitter } from "node:events";
import type { QueryResult, QueryResultRow } from "pg";
import { fromPrisma, PgBoss } from "pg-boss";
import type { Connection } from "../database/connect.ts";
import type { Prisma } from "../generated/prisma/client.ts";
import type { Log } from "../log.ts";
import { JOB_KEYS, JOB_NAMES, type Job, type JobName } from "./jobs.ts";

export const HEARTBEAT_SECONDS = 15;

const QUEUE_OPTIONS = {
  // The runner decides when to give up, since it alone can tell a document that it failed.
  retryLimit: 1_000_000,
  retryDelay: 1,
  retryBackoff: true,
  retryDelayMax: 20,
  heartbeatSeconds: HEARTBEAT_SECONDS,
  expireInSeconds: 12 * 60 * 60,
  // A waiting job must outlast any time for which the library is switched off.
  retentionSeconds: 50 * 365 * 24 * 60 * 60,
  deleteAfterSeconds: 60 * 60,
  warningQueueSize: 10_000_000,
};

export interface JobOptions {
  /** In seconds. */
  startAfter?: number;
}

export interface Queue {
  boss: PgBoss;
  /** Emits a name, and the highest priority, when jobs are there: at once for those that this process commits. */
  arrivals: EventEmitter;
  /** Looks for jobs that other processes left, or whose time has come. */
  poll(): Promise<void>;
  insert<Name extends JobName>(
    tx: Prisma.TransactionClient,
    name: Name,
    jobs: Job<Name>[],
    options?: JobOptions,
  ): Promise<void>;
  /** How many jobs of each name are waiting or running. */
  unfinished(): Promise<Partial<Record<JobName, number>>>;
  close(): Promise<void>;
}

export async function openQueue({ kind, pool, statementName }: Connection, log: Log): Promise<Queue> {
  const query = <Row extends QueryResultRow>(text: string, values: unknown[] = []): Promise<QueryResult<Row>> =>
    pool.query<Row>({ name: statementName(text, values.length), text, values });
  const boss = new PgBoss({
    db: { executeSql: query },
    backend: kind === "pglite" ? "pglite" : "postgres",
    schedule: false,
    superviseIntervalSeconds: 10,
    monitorIntervalSeconds: 10,
    maintenanceIntervalSeconds: 600,
  });
  boss.on("error", (error) => log.warn({ err: error }, "The job queue reported an error"));
  await boss.start();

  const existing = new Set((await boss.getQueues()).map(({ name }) => name));
  for (const name of JOB_NAMES.filter((job) => !existing.has(job))) {
    await boss.createQueue(name, { ...QUEUE_OPTIONS, policy: JOB_KEYS[name] ? "stately" : "standard" });
  }
  // pg-boss looks a queue up on first use. From inside a transaction, that would wait for the only connection.
  for (const name of JOB_NAMES) await boss.findJobs(name, { id: "00000000-0000-0000-0000-000000000000" });

  if (kind === "pglite") {
    // Nobody else can open this database, so whatever is marked as running was cut off.
    const { rows } = await pool.query<{ name: string; ids: string[] }>(
      "SELECT name, array_agg(id::text) AS ids FROM pgboss.job WHERE state = 'active' GROUP BY name",
    );
    for (const { name, ids } of rows) await boss.fail(name, ids);
    // The wait before a retry is for faults that may pass. A restart is none.
    await pool.query("UPDATE pgboss.job SET start_after = now() WHERE state = 'retry'");
  }

  const arrivals = new EventEmitter();
  return {
    boss,
    arrivals,
    async poll() {
      const { rows } = await query<{ name: JobName; priority: number }>(
        `SELECT queue AS name, priority FROM unnest($1::text[]) queue, LATERAL (
          SELECT priority FROM pgboss.job WHERE name = queue AND state < 'active' AND NOT blocked AND start_after <= now()
          ORDER BY priority DESC LIMIT 1) first`,
        [JOB_NAMES],
      );
      for (const { name, priority } of rows) arrivals.emit(name, priority);
    },
    async insert(tx, name, jobs, options = {}) {
      const rows = jobs.map((job) => {
        const { priority = 0, ...data } = job;
        return { data, priority, singletonKey: JOB_KEYS[name]?.(job), ...options };
      });
      await boss.insert(name, rows, { db: fromPrisma(tx) });
    },
    async unfinished() {
      const { rows } = await pool.query<{ name: JobName; count: number }>(
        "SELECT name, count(*)::int FROM pgboss.job WHERE state < 'completed' GROUP BY name",
      );
      return Object.fromEntries(rows.map(({ name, count }) => [name, count]));
    },
    close: () => boss.stop({ graceful: false, close: false }),
  };
}
