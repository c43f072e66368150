import { setMaxListeners } from "node:events";
import { setTimeout as sleep } from "node:timers/promises";
import type { Library } from "../server/library/core/library.ts";
import { BACKGROUND_JOBS, type JobName, URGENT } from "../server/queue/jobs.ts";
import { repeat } from "../server/repeat.ts";
import { type Lane, takeJobs } from "./take.ts";
import type { Worker } from "./worker.ts";

/** Jobs that this process enqueues wake it at once. Polling finds other machines', and retries. */
const POLL_MS = 1000;
/** Background work waits until nothing else has run for this long. */
const CALM_MS = 500;
/** A batch that is not full waits this long for company, since a write costs much the same for one record as for many. */
const GATHER_MS = 800;
/** While others work, one that gives way rests for this many times as long as it took, up to a limit. */
const REST = { times: 8, mostMs: 30_000 };

/** Whether jobs of some kind are running, or were a moment ago. */
class Activity {
  #running = 0;
  #lastEnd = 0;

  begin(): () => void {
    this.#running++;
    return () => {
      this.#running--;
      this.#lastEnd = Date.now();
    };
  }

  get isCalm(): boolean {
    return this.#running === 0 && Date.now() - this.#lastEnd >= CALM_MS;
  }
}

function lanesOf({ batch: batchSize = 1, parallel, urgentLane }: Worker<JobName>, processes: number): Lane[] {
  if (!urgentLane) return Array<Lane>(parallel ? processes : 1).fill({ batchSize });
  const urgent: Lane = { batchSize: parallel ? 1 : batchSize, minPriority: URGENT };
  const backlog: Lane = { batchSize, maxPriority: URGENT - 1 };
  // Either kind can keep all the processes busy and no more, which leaves the pool's spare one for short tasks.
  const either = parallel ? Array<Lane>(processes - 1).fill({ batchSize }) : [];
  return [urgent, backlog, ...either];
}

/** Decides when each worker takes jobs, until it is stopped. */
export class Runner {
  readonly #library: Library;
  readonly #stopping = new AbortController();
  readonly #loops: Promise<void>[];
  readonly #polling: { stop(): Promise<void> };
  readonly #foreground = new Activity();
  readonly #background = new Activity();

  constructor(library: Library, workers: Worker<JobName>[]) {
    this.#library = library;
    const { queue, settings, log } = library;
    setMaxListeners(0, this.#stopping.signal, queue.arrivals);
    this.#polling = repeat(POLL_MS, log, queue.poll);
    this.#loops = workers.flatMap((worker) =>
      lanesOf(worker, settings.processes).map((lane) => this.#loop(worker, lane)),
    );
  }

  /** Ends the pool's processes too, so that no long reading holds it up. Their jobs go back to the queue. */
  async stop(): Promise<void> {
    this.#stopping.abort();
    const { pool, backlogPool, fetcher } = this.#library;
    await Promise.all([this.#polling.stop(), pool.close(), backlogPool.close(), fetcher.close(), ...this.#loops]);
  }

  async #loop(worker: Worker<JobName>, lane: Lane): Promise<void> {
    const library = this.#library;
    const { signal } = this.#stopping;
    const isBackground = BACKGROUND_JOBS.includes(worker.name);
    const activity = isBackground ? this.#background : this.#foreground;
    let arrived = true;
    let wake = (): void => {};
    signal.addEventListener("abort", () => wake());
    library.queue.arrivals.on(worker.name, (priority: number) => {
      if (priority < (lane.minPriority ?? 0)) return;
      arrived = true;
      wake();
    });
    while (!signal.aborted) {
      if (!arrived) {
        await new Promise<void>((resolve) => {
          wake = resolve;
        });
      } else if (isBackground && !this.#foreground.isCalm) await this.#pause(CALM_MS);
      else {
        arrived = false;
        const started = Date.now();
        const onStart = worker.givesWay || worker.leavesRoom ? undefined : (): (() => void) => activity.begin();
        const done = await takeJobs(worker, { library, signal, lane, onStart });
        if (done === 0) continue;
        arrived = true;
        if (worker.givesWay) await this.#rest(activity, Math.min(REST.mostMs, REST.times * (Date.now() - started)));
        else if (!worker.parallel && !lane.minPriority && done < lane.batchSize) await this.#pause(GATHER_MS);
      }
    }
  }

  async #rest(others: Activity, ms: number): Promise<void> {
    const end = Date.now() + ms;
    while (Date.now() < end && !others.isCalm && !this.#stopping.signal.aborted) await this.#pause(CALM_MS / 5);
  }

  #pause(ms: number): Promise<void> {
    return sleep(ms, undefined, { signal: this.#stopping.signal }).catch(() => {});
  }
}
