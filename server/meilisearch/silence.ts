import { setTimeout as sleep } from "node:timers/promises";
import { Meilisearch, MeilisearchRequestTimeOutError } from "meilisearch";

// A Meilisearch that is suspended or cut off takes requests and never answers. One that is only busy may be slow over a
// search, but still tells its health at once. So that question decides, and not the time that a search takes.

/** How long an answer may take before Meilisearch is asked about its health. */
const PATIENCE_MS = 300;
/** It is asked twice, since the first wait may run out while this process itself is held up. */
const HEALTH_LIMITS_MS = [500, 1000];

export class SilenceError extends Error {
  constructor() {
    super("it does not answer.");
  }
}

function timesOut(client: Meilisearch, timeout: number): Promise<boolean> {
  return new Meilisearch({ ...client.config, timeout }).health().then(
    () => false,
    (error: unknown) => error instanceof Error && error.cause instanceof MeilisearchRequestTimeOutError,
  );
}

/** A refusal is no silence: whatever is asked next fails at once, and with its own cause. */
export async function isSilent(client: Meilisearch): Promise<boolean> {
  for (const limit of HEALTH_LIMITS_MS) {
    if (!(await timesOut(client, limit))) return false;
  }
  return true;
}

/** Waits for an answer for as long as Meilisearch shows signs of life, and otherwise throws a `SilenceError`. */
export function unlessSilent<Answer>(client: Meilisearch, answer: Promise<Answer>): Promise<Answer> {
  const answered = new AbortController();
  async function watch(): Promise<never> {
    for (;;) {
      await sleep(PATIENCE_MS, undefined, { signal: answered.signal });
      if (await isSilent(client)) throw new SilenceError();
    }
  }
  return Promise.race([answer, watch()]).finally(() => answered.abort());
}
