import { EventEmitter } from "node:events";
import { chunk } from "es-toolkit";
import { fromPrisma, type JobInsert, type JobResult, type JobWithMetadata, PgBoss, type WorkOptions } from "pg-boss";
import { isNonEmpty, type NonEmpty } from "../../common/non-empty.ts";
import type { Connection } from "../database/connect.ts";
import type { Prisma } from "../generated/prisma/client.ts";
import type { Log } from "../log.ts";
import { type Job, JOB_KEYS, JOB_NAMES, type JobName, type Jobs } from "./jobs.ts";
import {
  countUnfinished,
  dueQueues,
  listRunning,
  type Queryable,
  retryAtOnce,
  type SavedJob,
  unfinishedAmong,
} from "./sql.ts";

const HEARTBEAT_SECONDS = 15;
const RESTORED_AT_A_TIME = 500;

const QUEUE_OPTIONS = {
  // pg-boss counts a restart as a try, so any limit here could fail a good document. See `workers/attempt.ts`.
  retryLimit: 1_000_000,
  retryDelay: 1,
  retryBackoff: true,
  retryDelayMax: 20,
  heartbeatSeconds: HEARTBEAT_SECONDS,
  expireInSeconds: 12 * 60 * 60,
  // A waiting job must outlast any time for which the library is switched off.
  retentionSeconds: 50 * 365 * 24 * 60 * 60,
  // Nothing reads a finished job, and many of them would slow every look at the queue.
  deleteAfterSeconds: 1,
  warningQueueSize: 10_000_000,
};

const WORK_OPTIONS = {
  includeMetadata: true,
  perJobResults: true,
  heartbeatRefreshSeconds: HEARTBEAT_SECONDS / 3,
  // Loops are woken by `wake` and `poll`. If each polled for itself, PGlite would never be idle.
  pollingIntervalSeconds: 600,
} as const;

export interface JobOptions {
  /** In seconds. */
  startAfter?: number;
}

/** Which jobs of a queue one loop takes, and how many at a time. */
export type Loop = Pick<WorkOptions, "batchSize" | "minPriority" | "maxPriority">;

export type QueuedJob<Name extends JobName> = JobWithMetadata<Jobs[Name]>;

/** Recto's jobs in pg-boss. */
export class Queue {
  readonly #boss: PgBoss;
  readonly #db: Queryable;
  readonly #wakings = new EventEmitter().setMaxListeners(0);

  constructor(boss: PgBoss, db: Queryable) {
    this.#boss = boss;
    this.#db = db;
  }

  /** The jobs are committed with the transaction. */
  async insert<Name extends JobName>(
    tx: Prisma.TransactionClient,
    name: Name,
    jobs: Job<Name>[],
    options: JobOptions = {},
  ): Promise<void> {
    const rows = jobs.map((job) => ({ ...rowOf(name, job), ...options }));
    await this.#boss.insert(name, rows, { db: fromPrisma(tx) });
  }

  /** Queues the jobs of a backup, in the transaction that restores its rows. */
  async restore(tx: Queryable, jobs: SavedJob[]): Promise<void> {
    for (const name of JOB_NAMES) {
      const rows = jobs.filter((job) => job.name === name).map(({ data }) => rowOf(name, data as Job<JobName>));
      for (const batch of chunk(rows, RESTORED_AT_A_TIME))
        await this.#boss.insert(name, batch, { db: { executeSql: (text, values) => tx.query(text, values) } });
    }
  }

  /** Starts one of pg-boss's loops, which fetches jobs, keeps their heartbeat, and completes or retries them. */
  async work<Name extends JobName>(
    name: Name,
    loop: Loop,
    handle: (jobs: NonEmpty<QueuedJob<Name>>) => Promise<JobResult[]>,
  ): Promise<void> {
    const id = await this.#boss.work(name, { ...WORK_OPTIONS, ...loop }, async (jobs: QueuedJob<Name>[]) => {
      // So that it looks for more as soon as these are done.
      this.#boss.notifyWorker(id);
      // They are chosen by priority and age, but handed over in any order.
      jobs.sort((a, b) => b.priority - a.priority || Number(a.createdOn) - Number(b.createdOn));
      return isNonEmpty(jobs) ? handle(jobs) : [];
    });
    this.#wakings.on(name, () => this.#boss.notifyWorker(id));
  }

  /** Waits for the jobs that are running, and takes no more. */
  async stopWork(): Promise<void> {
    await Promise.all(JOB_NAMES.map((name) => this.#boss.offWork(name, { wait: true })));
  }

  /** Has this process's loops look for jobs now. */
  wake(name: JobName): void {
    this.#wakings.emit(name);
  }

  /** Looks for jobs that other processes left, or whose time has come. */
  async poll(): Promise<void> {
    for (const name of await dueQueues(this.#db)) this.wake(name);
  }

  /** How many jobs of each name are waiting or running. */
  unfinished(): Promise<Partial<Record<JobName, number>>> {
    return countUnfinished(this.#db);
  }

  /** Those of the documents or classes for which one of these jobs is waiting or running. */
  unfinishedAmong<Name extends JobName>(
    names: Name[],
    part: keyof Jobs[Name] & string,
    ids: readonly string[],
  ): Promise<Set<string>> {
    return unfinishedAmong(this.#db, names, part, ids);
  }

  /** Whether a job with this key has yet to start. */
  async isWaiting(name: JobName, key: string): Promise<boolean> {
    return (await this.#boss.findJobs(name, { key, queued: true })).length > 0;
  }

  close(): Promise<void> {
    return this.#boss.stop({ graceful: false, close: false });
  }
}

function rowOf<Name extends JobName>(name: Name, job: Job<Name>): JobInsert {
  const { priority = 0, ...data } = job;
  return { data, priority, singletonKey: JOB_KEYS[name]?.(job) };
}

export async function openQueue({ kind, pool, statementName }: Connection, log: Log): Promise<Queue> {
  const boss = new PgBoss({
    db: { executeSql: (text, values = []) => pool.query({ name: statementName(text, values.length), text, values }) },
    backend: kind === "pglite" ? "pglite" : "postgres",
    schedule: false,
    superviseIntervalSeconds: 10,
    monitorIntervalSeconds: 10,
    maintenanceIntervalSeconds: 60,
  });
  boss.on("error", (error) => log.warn({ err: error }, "The job queue reported an error"));
  await boss.start();

  // Either call has pg-boss remember the queue. Looking it up from inside a transaction would wait for the only connection.
  const existing = new Set((await boss.getQueues()).map(({ name }) => name));
  for (const name of JOB_NAMES) {
    if (existing.has(name)) await boss.updateQueue(name, QUEUE_OPTIONS);
    else await boss.createQueue(name, { ...QUEUE_OPTIONS, policy: JOB_KEYS[name] ? "stately" : "standard" });
  }

  if (kind === "pglite") {
    // Nobody else can open this database, so whatever is marked as running was cut off.
    for (const { name, ids } of await listRunning(pool)) await boss.fail(name, ids);
    // The wait before a retry is for faults that may pass. A restart is none.
    await retryAtOnce(pool);
  }
  return new Queue(boss, pool);
}
