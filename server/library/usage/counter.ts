import type { Log } from "../../log.ts";
import { type Burst, DOUBLE_CLICK_MS } from "./clicks.ts";

const WRITE_AFTER_MS = 10_000;
/** How long the database remembers a click. That leaves room for a server that writes late, or whose clock is off. */
export const REMEMBERED_MS = 120_000;
/** Only a database that takes no writes for long lets so many gather. */
const MOST_WAITING = 100_000;

/** Gathers uses in memory and writes them in batches, so that no reader waits for a write. */
export class UseCounter {
  readonly #write: (bursts: Burst[]) => Promise<void>;
  readonly #log: Pick<Log, "warn">;
  /** By key, the oldest first. */
  #waiting = new Map<string, Burst[]>();
  readonly #arriving = new Set<Promise<void>>();
  #writing: Promise<void> = Promise.resolve();
  #soon: NodeJS.Timeout | undefined;
  readonly #forgetting: NodeJS.Timeout;
  #isClosed = false;

  /** `write` also drops the clicks that need no longer be remembered. */
  constructor(write: (bursts: Burst[]) => Promise<void>, log: Pick<Log, "warn">) {
    this.#write = write;
    this.#log = log;
    this.#forgetting = setTimeout(() => void this.#inTurn(() => write([])), REMEMBERED_MS + WRITE_AFTER_MS).unref();
  }

  /** Takes a click while it is still being looked up. It comes to nothing if it was on no record. */
  note(finding: Promise<Burst | undefined>): void {
    const arriving = finding
      .then((click) => click && this.#add(click))
      .catch((error: unknown) => this.#log.warn({ err: error }, "A use could not be counted"))
      .finally(() => this.#arriving.delete(arriving));
    this.#arriving.add(arriving);
  }

  /** Writes all that has been noted. It never fails: what cannot be written waits for the next time. */
  async flush(): Promise<void> {
    await Promise.all(this.#arriving);
    await this.#inTurn(async () => {
      clearTimeout(this.#soon);
      this.#soon = undefined;
      const bursts = [...this.#waiting.values()].flat();
      if (bursts.length === 0) return;
      this.#waiting = new Map();
      try {
        await this.#write(bursts);
        if (!this.#isClosed) this.#forgetting.refresh();
      } catch (error) {
        for (const burst of bursts) this.#add(burst);
        throw error;
      }
    });
  }

  close(): Promise<void> {
    this.#isClosed = true;
    clearTimeout(this.#forgetting);
    return this.flush();
  }

  #add(burst: Burst): void {
    const bursts = this.#waiting.get(burst.key) ?? [];
    const previous = bursts.at(-1);
    if (previous && burst.first >= previous.first && burst.first - previous.last <= DOUBLE_CLICK_MS)
      previous.last = Math.max(previous.last, burst.last);
    else if (this.#waiting.size < MOST_WAITING) this.#waiting.set(burst.key, [...bursts, burst]);
    if (!this.#isClosed) this.#soon ??= setTimeout(() => void this.flush(), WRITE_AFTER_MS).unref();
  }

  #inTurn(work: () => Promise<void>): Promise<void> {
    this.#writing = this.#writing
      .then(work)
      .catch((error: unknown) => this.#log.warn({ err: error }, "The counts of use could not be written"));
    return this.#writing;
  }
}
