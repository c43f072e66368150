import { setTimeout as sleep } from "node:timers/promises";
import { LRUCache } from "lru-cache";
import type { JobWithMetadata } from "pg-boss";
import { InputError } from "../extraction/input-error.ts";
import type { JobName, Jobs } from "../server/queue/jobs.ts";
import { HEARTBEAT_SECONDS } from "../server/queue/queue.ts";
import type { Run, Worker } from "./worker.ts";

/** An error of our own or of the machine may pass. After this many tries it is reported. */
const MOST_TRIES = 8;
/** How often, and how far apart, the end of a job is told to a database that does not answer. */
const NOTING = { tries: 24, pauseMs: 500 };

/** By job. The queue's own count includes every restart and every batch that the job was in, which are no fault of its own. */
const failures = new LRUCache<string, number>({ max: 50_000 });

type Job = JobWithMetadata<Jobs[JobName]>;

/** Which of a worker's jobs one loop takes, and how many at a time. */
export interface Lane {
  batchSize: number;
  minPriority?: number;
  maxPriority?: number;
}

interface Taking extends Run {
  lane: Lane;
  /** Called if there is work. It gives what to call when that is over. */
  onStart?: (() => () => void) | undefined;
}

/** Runs one batch of a worker's jobs to their end, good or bad. Gives how many there were. */
export async function takeJobs(worker: Worker<JobName>, { lane, onStart, ...run }: Taking): Promise<number> {
  const { queue, log } = run.library;
  let heartbeat: NodeJS.Timeout | undefined;
  let end: (() => void) | undefined;
  try {
    const jobs: Job[] = await queue.boss.fetch(worker.name, { ...lane, includeMetadata: true });
    if (jobs.length === 0) return 0;
    // The queue chooses them by priority and age, but hands them over in any order. A worker may put the last back.
    jobs.sort((a, b) => b.priority - a.priority || Number(a.createdOn) - Number(b.createdOn));
    const ids = jobs.map(({ id }) => id);
    heartbeat = setInterval(
      () => void queue.boss.touch(worker.name, ids).catch(() => {}),
      (HEARTBEAT_SECONDS * 1000) / 3,
    );
    end = onStart?.();
    await runJobs(worker, jobs, run);
    return jobs.length;
  } catch (error) {
    if (!run.signal.aborted) log.warn({ err: error, job: worker.name }, "The job queue could not be reached");
    return 0;
  } finally {
    clearInterval(heartbeat);
    end?.();
  }
}

async function runJobs(worker: Worker<JobName>, jobs: Job[], run: Run): Promise<void> {
  const { library, signal } = run;
  const { boss } = library.queue;
  const ids = jobs.map(({ id }) => id);
  try {
    await worker.work(
      jobs.map(({ data, priority }) => ({ ...data, priority })),
      run,
    );
  } catch (error) {
    const [job] = jobs as [Job];
    if (signal.aborted) return void (await boss.fail(worker.name, ids));
    if (jobs.length > 1) {
      // One bad document must not take its batch with it.
      for (const one of jobs) await runJobs(worker, [one], run);
      return;
    }
    const tries = (failures.get(job.id) ?? 0) + 1;
    failures.set(job.id, tries);
    if (!worker.giveUp || (!(error instanceof InputError) && tries < MOST_TRIES)) {
      library.log.warn({ err: error, job: worker.name }, "A job failed and will be tried again");
      return persistently(() => boss.fail(worker.name, ids), signal);
    }
    await worker.giveUp(job.data, error, library);
  }
  // Nothing reads a finished job, and an hour's worth of them would slow every look at the queue.
  await persistently(() => boss.deleteJob(worker.name, ids), signal);
}

/** While the database restarts, a job's end cannot be noted. Left so, it would wait for its heartbeat to lapse. */
async function persistently(note: () => Promise<unknown>, signal: AbortSignal): Promise<void> {
  for (let tries = 1; ; tries++) {
    try {
      return void (await note());
    } catch (error) {
      if (tries >= NOTING.tries || signal.aborted) throw error;
      await sleep(NOTING.pauseMs);
    }
  }
}
