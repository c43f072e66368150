import type { Pool } from "../../../extraction/pool/pool.ts";
import type { Connection } from "../../database/connect.ts";
import type { Gate } from "../../database/gate.ts";
import type { Fetcher } from "../../fetch/fetcher.ts";
import type { Prisma, PrismaClient } from "../../generated/prisma/client.ts";
import type { Log } from "../../log.ts";
import type { Job, JobName } from "../../queue/jobs.ts";
import type { JobOptions, Queue } from "../../queue/queue.ts";
import type { Settings } from "../../settings.ts";
import type { Original } from "../../storage/originals.ts";
import type { Storage } from "../../storage/storage.ts";
import type { SearchEngine } from "../search/engine/engine.ts";
import type { UseCounter } from "../usage/counter.ts";

/** The open parts of one library. */
export interface Library {
  settings: Settings;
  log: Log;
  connection: Connection;
  db: PrismaClient;
  queue: Queue;
  storage: Storage;
  /** Puts off the sweeping of an original that was discarded, since the same bytes are arriving again. */
  spare(original: Original): Promise<unknown>;
  /** A folder for files on their way into storage. */
  scratch: string;
  pool: Pool;
  /** For reading that nobody is watching, at a lower priority. With one pool, previews beside it took a quarter longer. */
  backlogPool: Pool;
  search: SearchEngine;
  fetcher: Fetcher;
  /** Closed while a backup of the embedded database is taken. */
  writes: Gate;
  usage: UseCounter;
}

export type Database = Prisma.TransactionClient;

/** Writes, and the jobs that they make necessary: both happen or neither does. */
export interface Transaction {
  db: Database;
  enqueue<Name extends JobName>(name: Name, jobs: Job<Name>[], options?: JobOptions): Promise<void>;
}

/**
 * Keep it short, do no file or network work in it, and query only through `tx.db`: on PGlite it holds the
 * only connection, so `library.db` would wait for it for ever.
 */
export async function transaction<Result>(
  library: Library,
  work: (tx: Transaction) => Promise<Result>,
): Promise<Result> {
  const enqueued = new Set<JobName>();
  const result = await library.writes.pass(() =>
    library.db.$transaction((db) =>
      work({
        db,
        async enqueue(name, jobs, options) {
          if (jobs.length === 0) return;
          await library.queue.insert(db, name, jobs, options);
          enqueued.add(name);
        },
      }),
    ),
  );
  for (const name of enqueued) library.queue.wake(name);
  return result;
}
