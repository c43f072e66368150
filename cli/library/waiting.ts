import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../extraction/input-error.ts";
import type { Client } from "./client.ts";

/** Counting a large import is work too, so a slow answer is asked for less often. */
const PATIENCE = { times: 20, mostMs: 2000 };

export async function until(isDone: () => Promise<boolean>, pauseMs = 200): Promise<void> {
  for (let asked = Date.now(); !(await isDone()); asked = Date.now())
    await sleep(Math.max(pauseMs, Math.min(PATIENCE.mostMs, PATIENCE.times * (Date.now() - asked))));
}

/** Waits until search answers as well as it will: Meilisearch has started, if it is going to, and has caught up. */
export function untilSearchable(client: Client): Promise<void> {
  let fewest = Infinity;
  return until(async () => {
    const { status } = await client.ask<{ status: { search: string; searchStarting: boolean; unindexed: number } }>(
      "{ status { search searchStarting unindexed } }",
    );
    // While others keep writing, the index never catches up wholly. Once it falls behind again, ours is in.
    const hasTurned = status.unindexed > fewest;
    fewest = Math.min(fewest, status.unindexed);
    return !status.searchStarting && (status.search !== "meilisearch" || status.unindexed === 0 || hasTurned);
  }, 100).catch((error: unknown) => {
    // A visitor may search, and is told no status.
    if (!(error instanceof InputError && error.code === "UNAUTHENTICATED")) throw error;
  });
}

export function untilApplied(client: Client, changeSetId: string): Promise<void> {
  const query = "query($id: ID!) { changeSet(id: $id) { done } }";
  return until(
    async () => (await client.ask<{ changeSet: { done: boolean } }>(query, { id: changeSetId })).changeSet.done,
  );
}
