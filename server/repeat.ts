import { setTimeout as sleep } from "node:timers/promises";
import type { Log } from "./log.ts";

/** Runs a chore again and again, with a pause before each run. A failure is logged and the next run still comes. */
export function repeat(
  pauseMs: number,
  log: Log,
  chore: () => Promise<void>,
  { firstPauseMs = pauseMs } = {},
): { stop(): Promise<void> } {
  const stopping = new AbortController();
  const { signal } = stopping;
  const pause = (ms: number): Promise<void> => sleep(ms, undefined, { signal }).catch(() => {});
  async function run(): Promise<void> {
    await pause(firstPauseMs);
    while (!signal.aborted) {
      await chore().catch((error: unknown) => log.warn({ err: error }, "A background chore failed"));
      await pause(pauseMs);
    }
  }
  const loop = run();
  return {
    async stop() {
      stopping.abort();
      await loop;
    },
  };
}
