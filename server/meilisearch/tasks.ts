import { once } from "node:events";
import type { EnqueuedTaskPromise } from "meilisearch";

const TASK_LIMIT_MS = 30 * 60 * 1000;

/** `waitTask` alone does not throw when the task failed. */
export async function done(task: EnqueuedTaskPromise, signal?: AbortSignal): Promise<void> {
  const over = new AbortController();
  const stopped = signal && once(signal, "abort", { signal: over.signal }).then(() => Promise.reject(signal.reason));
  const waiting = task.waitTask({ timeout: TASK_LIMIT_MS, interval: 50 });
  const { error } = await Promise.race(stopped ? [waiting, stopped] : [waiting]).finally(() => over.abort());
  if (error) throw new Error(`Meilisearch refused a change: ${error.message}`);
}
