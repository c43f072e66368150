// pg-boss's priorities order the jobs of one queue. This is the only place where one kind of job waits for another.
import { setTimeout as sleep } from "node:timers/promises";
import type { JobName } from "../server/queue/jobs.ts";

const CATALOGUING: JobName[] = ["read", "classify", "extract", "place", "rearrange", "teach", "reread"];

/** These start only when the others have stopped. Beside them, an import would run at three fifths of its rate. */
const WAITS_FOR: Partial<Record<JobName, JobName[]>> = { cover: CATALOGUING, text: CATALOGUING, passages: CATALOGUING };

/**
 * These rest between rounds while the others run. A round costs Meilisearch much the same however little has changed, so
 * without rests an import into 20,000 records takes a third more processor time.
 */
const RESTS_FOR: Partial<Record<JobName, JobName[]>> = { index: CATALOGUING, passages: ["cover", "text"] };
/** A rest is this many times as long as the round before it, up to a limit. */
const REST = { times: 8, mostMs: 30_000 };

/** One job of an import leads to the next, so a shorter gap does not mean that it is over. */
const GAP_MS = 500;
const LOOK_MS = 100;

/** Knows which jobs this process is running, and holds back those that give way to them. */
export class Pacing {
  readonly #runs = new Set<{ name: JobName }>();
  readonly #restEnds = new Map<JobName, number>();
  readonly #stopping: AbortSignal;

  constructor(stopping: AbortSignal) {
    this.#stopping = stopping;
  }

  async inTurn<Result>(name: JobName, work: () => Promise<Result>): Promise<Result> {
    await this.#whileRunning(RESTS_FOR[name], this.#restEnds.get(name) ?? 0);
    await this.#whileRunning(WAITS_FOR[name], Infinity);
    const run = { name };
    const start = Date.now();
    this.#runs.add(run);
    try {
      return await work();
    } finally {
      setTimeout(() => this.#runs.delete(run), GAP_MS).unref();
      this.#restEnds.set(name, Date.now() + Math.min(REST.mostMs, REST.times * (Date.now() - start)));
    }
  }

  async #whileRunning(names: JobName[] = [], latest: number): Promise<void> {
    const isAnyRunning = (): boolean => [...this.#runs].some(({ name }) => names.includes(name));
    while (isAnyRunning() && Date.now() < latest && !this.#stopping.aborted) await sleep(LOOK_MS);
  }
}
