import { setTimeout as sleep } from "node:timers/promises";

/** The longest that a writer lets readers go first. */
const COURTESY_MS = 100;

/** Lets writers through, except while someone needs the database to stand still. */
export class Gate {
  readonly #reading = new Set<Promise<unknown>>();
  readonly #passing = new Set<Promise<unknown>>();
  #closed: Promise<unknown> | undefined;
  readonly #width: number;

  /** `width` is how many may pass side by side. With one connection it is 1, so that a reader waits for only one. */
  constructor(width = Infinity) {
    this.#width = width;
  }

  /** With one connection, a reader's several queries would each wait for a whole transaction. So the next one waits. */
  async ahead<Result>(read: () => Promise<Result>): Promise<Result> {
    const running = read();
    if (this.#width < Infinity) this.#reading.add(running);
    return running.finally(() => this.#reading.delete(running));
  }

  async pass<Result>(write: () => Promise<Result>): Promise<Result> {
    for (let patient = true; ;) {
      if (this.#closed || this.#passing.size >= this.#width) await (this.#closed ?? Promise.allSettled(this.#passing));
      else if (patient && this.#reading.size > 0) {
        await Promise.race([Promise.allSettled(this.#reading), sleep(COURTESY_MS)]);
        patient = false;
      } else break;
    }
    const running = write();
    this.#passing.add(running);
    return running.finally(() => this.#passing.delete(running));
  }

  /** Waits for the writers that are under way, and holds back the others until `work` is done. */
  async whileClosed<Result>(work: () => Promise<Result>): Promise<Result> {
    while (this.#closed) await this.#closed;
    const running = Promise.allSettled(this.#passing).then(work);
    this.#closed = running.catch(() => {}).finally(() => (this.#closed = undefined));
    return running;
  }
}
