import { retry } from "es-toolkit";
import type { JobResult } from "pg-boss";
import { mapNonEmpty, type NonEmpty } from "../common/non-empty.ts";
import { InputError } from "../extraction/input-error.ts";
import type { Library } from "../server/library/core/library.ts";
import type { JobName } from "../server/queue/jobs.ts";
import type { QueuedJob } from "../server/queue/queue.ts";
import type { Worker } from "./worker.ts";

/** An error of our own or of the machine may pass. After this many in a row it is reported. */
const MOST_FAILURES = 8;
const DATABASE_RESTART = { retries: 24, delay: 500 };

/**
 * pg-boss keeps this with a job from one try to the next. Its own `retryCount` rises with each restart too, which is no
 * fault of the job's.
 */
interface Output {
  failures?: number;
}

/** Runs a batch, and tells pg-boss which of its jobs are done and which to try again. */
export async function attempt<Name extends JobName>(
  library: Library,
  worker: Worker<Name>,
  jobs: NonEmpty<QueuedJob<Name>>,
  signal: AbortSignal,
): Promise<JobResult[]> {
  try {
    signal.throwIfAborted();
    await worker.work(
      library,
      mapNonEmpty(jobs, ({ data, priority }) => ({ ...data, priority })),
      signal,
    );
    return jobs.map(({ id }) => ({ id, status: "completed" }));
  } catch (error) {
    if (signal.aborted) return jobs.map(({ id, output }) => ({ id, status: "failed", output }));
    if (jobs.length === 1) return [await afterFailure(library, worker, jobs[0], error, signal)];
    // One bad document must not take its batch with it.
    const results: JobResult[] = [];
    for (const job of jobs) results.push(...(await attempt(library, worker, [job], signal)));
    return results;
  }
}

async function afterFailure<Name extends JobName>(
  library: Library,
  { giveUp }: Worker<Name>,
  { id, name, data, output }: QueuedJob<Name>,
  error: unknown,
  signal: AbortSignal,
): Promise<JobResult<Output>> {
  // If the database is restarting, the result could not be noted, and the job would wait for its heartbeat to lapse.
  await retry(() => library.connection.pool.query("SELECT 1"), { ...DATABASE_RESTART, signal });
  const earlier: Output | null = output;
  const failures = (earlier?.failures ?? 0) + 1;
  if (giveUp && (error instanceof InputError || failures >= MOST_FAILURES)) {
    await giveUp(library, data, error);
    return { id, status: "completed" };
  }
  library.log.warn({ err: error, job: name }, "A job failed and will be tried again");
  return { id, status: "failed", output: { failures } };
}
