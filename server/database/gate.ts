/** Lets writers through side by side, except while someone needs the database to stand still. */
export class Gate {
  readonly #passing = new Set<Promise<unknown>>();
  #closed: Promise<unknown> | undefined;

  async pass<Result>(write: () => Promise<Result>): Promise<Result> {
    while (this.#closed) await this.#closed;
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
