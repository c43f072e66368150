/** Lets writers through, except while someone needs the database to stand still. */
export class Gate {
  readonly #passing = new Set<Promise<unknown>>();
  #closed: Promise<unknown> | undefined;
  readonly #width: number;

  /** `width` is how many may pass side by side. With one connection it is 1, so that a reader waits for only one. */
  constructor(width = Infinity) {
    this.#width = width;
  }

  async pass<Result>(write: () => Promise<Result>): Promise<Result> {
    while (this.#closed || this.#passing.size >= this.#width) await (this.#closed ?? Promise.allSettled(this.#passing));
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
}
