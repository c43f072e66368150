import { setTimeout as sleep } from "node:timers/promises";

/** The longest that a writer lets readers go first. */
const COURTESY_MS = 100;

/** Lets writers through, except while someone needs the database to stand still. */
export class Gate {
  readonly #reading = new Set<Promise<void>>();
  readonly #passing = new Set<Promise<unknown>>();
  #closed: Promise<unknown> | undefined;
  readonly #width: number;

  /** `width` is how many may pass side by side. With one connection it is 1, so that a reader waits for only one. */
  constructor(width = Infinity) {
    this.#width = width;
  }

  /**
   * With one connection, a reader's several queries would each wait for a whole transaction. So the next one waits, until
   * the reader calls what this gives.
   */
  ahead(): () => void {
    let finish = (): void => {};
    const reading = new Promise<void>((resolve) => {
      finish = resolve;
    });
    if (this.#width < Infinity) this.#reading.add(reading);
    return () => {
      this.#reading.delete(reading);
      finish();
    };
  }

  async pass<Result>(write: () => Promise<Result>): Promise<Result> {
    // Courtesy is owed anew after each other writer, or those that waited together would follow each other at once.
    do {
      while (this.#isBarred) await this.#opening();
      if (this.#reading.size > 0) await Promise.race([Promise.all(this.#reading), sleep(COURTESY_MS)]);
    } while (this.#isBarred);
    const running = write();
    this.#passing.add(running);
    return running.finally(() => this.#passing.delete(running));
  }

  /** Waits for the writers that are under way, and holds back the others until `work` is done. */
  async whileClosed<Result>(work: () => Promise<Result>): Promise<Result> {
    while (this.#closed) await this.#closed;
    const running = Promise.allSettled(this.#passing).then(work);
    this.#closed = running
      .catch(() => {})
      .finally(() => {
        this.#closed = undefined;
      });
    return running;
  }

  get #isBarred(): boolean {
    return this.#closed !== undefined || this.#passing.size >= this.#width;
  }

  #opening(): Promise<unknown> {
    return this.#closed ?? Promise.allSettled(this.#passing);
  }
}
