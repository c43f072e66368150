import { once } from "node:events";
import { type EnqueuedTaskPromise, MeilisearchApiError } from "meilisearch";

const TASK_LIMIT_MS = 30 * 60 * 1000;

class FailedTaskError extends Error {}

/** Whether Meilisearch did answer, and said no. */
export const isRefusal = (error: unknown): boolean =>
  error instanceof FailedTaskError || error instanceof MeilisearchApiError;

/** Stops waiting at the signal. The work itself goes on. */
export function unlessAborted<Result>(work: Promise<Result>, signal: AbortSignal): Promise<Result> {
  const over = new AbortController();
  async function aborted(): Promise<never> {
    if (!signal.aborted) await once(signal, "abort", { signal: over.signal });
    throw signal.reason;
  }
  return Promise.race([work, aborted()]).finally(() => over.abort());
}

/** `waitTask` alone does not throw when the task failed. */
export async function done(task: EnqueuedTaskPromise, signal?: AbortSignal): Promise<void> {
  const waiting = task.waitTask({ timeout: TASK_LIMIT_MS, interval: 50 });
  const { error } = await (signal ? unlessAborted(waiting, signal) : waiting);
  // Its cause has the same shape as that of a request that was refused.
  if (error) throw new FailedTaskError(`Meilisearch refused a change: ${error.message}`, { cause: error });
}
