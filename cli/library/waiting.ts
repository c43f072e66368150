import { setTimeout as sleep } from "node:timers/promises";
import { InputError } from "../../extraction/input-error.ts";
import type { Client } from "./client.ts";

/** Counting a large import is work too, so a slow answer is asked for less often. */
const PATIENCE = { times: 20, mostMs: 2000 };

export async function until(isDone: () => Promise<boolean>, pauseMs = 200): Promise<void> {
  for (let asked = Date.now(); !(await isDone()); asked = Date.now())
    await sleep(Math.max(pauseMs, Math.min(PATIENCE.mostMs, PATIENCE.times * (Date.now() - asked))));
}

export interface SearchState {
  search: string;
  searchStarting: boolean;
  searchAdvice: string | null;
  unindexed: number;
}

/** What is wrong with search, in full. */
export function troubleOf({ search, searchAdvice }: Pick<SearchState, "search" | "searchAdvice">): string | null {
  return searchAdvice && (search === "meilisearch" ? searchAdvice : `Search is limited. ${searchAdvice}`);
}

/** A visitor may search, and is told no status. */
async function searchState(client: Client): Promise<SearchState | undefined> {
  const query = "{ status { search searchStarting searchAdvice unindexed } }";
  try {
    return (await client.ask<{ status: SearchState }>(query)).status;
  } catch (error) {
    if (error instanceof InputError && error.code === "UNAUTHENTICATED") return undefined;
    throw error;
  }
}

/** Waits until Meilisearch has started and has caught up, or until the library says why it will not. */
export async function settledSearch(client: Client): Promise<SearchState | undefined> {
  let state: SearchState | undefined;
  let fewest = Infinity;
  await until(async () => {
    state = await searchState(client);
    if (!state) return true;
    // While others keep writing, the index never catches up wholly. Once it falls behind again, ours is in.
    const hasTurned = state.unindexed > fewest;
    fewest = Math.min(fewest, state.unindexed);
    return !state.searchStarting && (state.searchAdvice !== null || state.unindexed === 0 || hasTurned);
  }, 100);
  return state;
}

/** Waits until search answers as well as it will. It warns of an index that is held up, which no result shows. */
export async function untilSearchable(client: Client): Promise<void> {
  const state = await settledSearch(client);
  if (state?.search === "meilisearch" && state.searchAdvice) console.error(state.searchAdvice);
}

export function untilApplied(client: Client, changeSetId: string): Promise<void> {
  const query = "query($id: ID!) { changeSet(id: $id) { done } }";
  return until(
    async () => (await client.ask<{ changeSet: { done: boolean } }>(query, { id: changeSetId })).changeSet.done,
  );
}
