import { setMaxListeners } from "node:events";
import type { JobWithMetadata } from "pg-boss";
import { InputError } from "../extraction/input-error.ts";
import type { Library } from "../server/library/library.ts";
import { BACKGROUND_JOBS, type JobName, type Jobs } from "../server/queue/jobs.ts";
import { HEARTBEAT_SECONDS } from "../server/queue/queue.ts";
import type { Worker } from "./worker.ts";

/** Jobs that this process enqueues wake it at once. Polling finds other machines', and retries. */
const POLL_MS = 2000;
/** An error of our own or of the machine may pass. After this many tries it is reported. */
const MOST_TRIES = 8;
/** Background work waits until nothing else has run for this long. */
const CALM_MS = 500;
/** A batch that is not full waits this long for company, since a write costs much the same for one record as for many. */
const GATHER_MS = 800;

type Job = JobWithMetadata<Jobs[JobName]>;

/** Takes jobs from the queues and runs them, until it is stopped. */
export class Runner {
  readonly #library: Library;
  readonly #stopping = new AbortController();
  readonly #loops: Promise<void>[];
  #busy = 0;
  #lastBusy = 0;

  constructor(library: Library, workers: Worker<JobName>[]) {
    this.#library = library;
    setMaxListeners(0, this.#stopping.signal, library.queue.arrivals);
    this.#loops = workers.flatMap((worker) =>
      Array.from({ length: worker.parallel ? library.settings.processes : 1 }, () => this.#loop(worker)),
    );
  }

  /** Ends the pool's processes too, so that no long reading holds it up. Their jobs go back to the queue. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    await Promise.all([this.#library.pool.close(), this.#library.fetcher.close(), ...this.#loops]);
  }

  async #loop(worker: Worker<JobName>): Promise<void> {
    const { queue, log } = this.#library;
    const isBackground = BACKGROUND_JOBS.includes(worker.name);
    let wake: (() => void) | undefined;
    let arrived = false;
    queue.arrivals.on(worker.name, () => {
      arrived = true;
      wake?.();
    });
    while (!this.#stopping.signal.aborted) {
      if (isBackground && (this.#busy > 0 || Date.now() - this.#lastBusy < CALM_MS)) {
        await this.#pause(CALM_MS);
        continue;
      }
      arrived = false;
      const done = await this.#take(worker, isBackground).catch((error: unknown) => {
        if (!this.#stopping.signal.aborted)
          log.warn({ err: error, job: worker.name }, "The job queue could not be reached");
        return 0;
      });
      if (done === 0 && !arrived) await this.#pause(POLL_MS, (end) => (wake = end));
      else if (done > 0 && done < (worker.batch ?? 1)) await this.#pause(GATHER_MS);
      wake = undefined;
    }
  }

  #pause(ms: number, wakeable?: (end: () => void) => void): Promise<void> {
    const { signal } = this.#stopping;
    return new Promise((resolve) => {
      const end = (): void => {
        clearTimeout(timer);
        signal.removeEventListener("abort", end);
        resolve();
      };
      const timer = setTimeout(end, signal.aborted ? 0 : ms);
      signal.addEventListener("abort", end);
      wakeable?.(end);
    });
  }

  async #take(worker: Worker<JobName>, isBackground: boolean): Promise<number> {
    const { boss } = this.#library.queue;
    const jobs: Job[] = await boss.fetch(worker.name, { batchSize: worker.batch ?? 1, includeMetadata: true });
    if (jobs.length === 0) return 0;
    const heartbeat = setInterval(
      () =>
        void boss
          .touch(
            worker.name,
            jobs.map(({ id }) => id),
          )
          .catch(() => {}),
      (HEARTBEAT_SECONDS * 1000) / 3,
    );
    if (!isBackground) this.#busy++;
    try {
      await this.#run(worker, jobs);
    } finally {
      clearInterval(heartbeat);
      if (!isBackground) [this.#busy, this.#lastBusy] = [this.#busy - 1, Date.now()];
    }
    return jobs.length;
  }

  async #run(worker: Worker<JobName>, jobs: Job[]): Promise<void> {
    const [library, { signal }, ids] = [this.#library, this.#stopping, jobs.map(({ id }) => id)];
    const { boss } = library.queue;
    try {
      await worker.work(
        jobs.map(({ data }) => data),
        { library, signal, priority: Math.max(...jobs.map(({ priority }) => priority)) },
      );
    } catch (error) {
      const [job] = jobs as [Job];
      if (signal.aborted) return void (await boss.fail(worker.name, ids));
      if (jobs.length > 1) {
        // One bad document must not take its batch with it.
        for (const one of jobs) await this.#run(worker, [one]);
        return;
      }
      if (!worker.giveUp || (!(error instanceof InputError) && job.retryCount + 1 < MOST_TRIES)) {
        library.log.warn({ err: error, job: worker.name }, "A job failed and will be tried again");
        return this.#settle(() => boss.fail(worker.name, ids));
      }
      await worker.giveUp(job.data, error, library);
    }
    await this.#settle(() => boss.complete(worker.name, ids));
  }

  /** While the database restarts, a job's end cannot be noted. Left so, it would wait for its heartbeat to lapse. */
  async #settle(note: () => Promise<unknown>): Promise<void> {
    for (let tries = 1; ; tries++) {
      try {
        return void (await note());
      } catch (error) {
        if (tries >= MOST_TRIES * 3 || this.#stopping.signal.aborted) throw error;
        await this.#pause(CALM_MS);
      }
    }
  }
}
