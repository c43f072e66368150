import { MeilisearchTaskTimeOutError } from "meilisearch";
import { messageOf } from "../../../../extraction/input-error.ts";

/** A failure that has come this often in a row is not expected to pass by itself. */
const LASTING_TRIES = 3;
const PAUSE_AFTER_FAILURE_MS = 5000;
/** Several times what the largest batch of changes takes. */
export const STALL_MINUTES = 5;

/**
 * How one of the index's jobs is getting on. It is kept in memory, which works on a full disk too. Another process may
 * do the job, so what counts most is whether the oldest waiting change is still the same.
 */
export class Progress {
  #oldest: bigint | undefined;
  #movedAt = performance.now();
  #failures = 0;
  #failedAt = 0;
  /** Why the job keeps failing, if it does. */
  lastingFailure: string | undefined;

  /** Queued again at once, a job that fails would run without a pause. */
  get hasJustFailed(): boolean {
    return this.#failures > 0 && performance.now() - this.#failedAt < PAUSE_AFTER_FAILURE_MS;
  }

  get isStalled(): boolean {
    return performance.now() - this.#movedAt > STALL_MINUTES * 60_000;
  }

  /** Takes the id of the oldest change that waits, if any does. */
  see(oldest: bigint | undefined): void {
    if (oldest === undefined || oldest !== this.#oldest) this.reset();
    this.#oldest = oldest;
  }

  fail(error: unknown): void {
    this.#failures++;
    this.#failedAt = performance.now();
    // A task that never ended has had its time already.
    if (error instanceof MeilisearchTaskTimeOutError) this.lastingFailure = "Meilisearch did not finish a change.";
    else if (this.#failures >= LASTING_TRIES) this.lastingFailure = messageOf(error);
  }

  reset(): void {
    this.#movedAt = performance.now();
    this.#failures = 0;
    this.lastingFailure = undefined;
  }
}
