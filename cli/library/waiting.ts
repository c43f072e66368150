import { setTimeout as sleep } from "node:timers/promises";
import { hasCode } from "../../extraction/input-error.ts";
import type { Client } from "./client.ts";

/** Counting a large import is work too, so a slow answer is asked for less often. */
const PATIENCE = { times: 20, mostMs: 2000 };

/** Asks again and again, and gives the first answer that is final. */
export async function until<Answer>(
  ask: () => Promise<Answer>,
  isFinal: (answer: Answer) => boolean,
  pauseMs = 200,
): Promise<Answer> {
  for (;;) {
    const askedAt = Date.now();
    const answer = await ask();
    if (isFinal(answer)) return answer;
    await sleep(Math.max(pauseMs, Math.min(PATIENCE.mostMs, PATIENCE.times * (Date.now() - askedAt))));
  }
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
    return await client.ask<SearchState>(query);
  } catch (error) {
    if (hasCode(error, "UNAUTHENTICATED")) return undefined;
    throw error;
  }
}

/** Waits until Meilisearch has started and has caught up, or until the library says why it will not. */
export function settledSearch(client: Client): Promise<SearchState | undefined> {
  let fewest = Infinity;
  function isSettled(state: SearchState | undefined): boolean {
    if (!state) return true;
    // While others keep writing, the index never catches up wholly. Once it falls behind again, ours is in.
    const hasTurned = state.unindexed > fewest;
    fewest = Math.min(fewest, state.unindexed);
    return !state.searchStarting && (state.searchAdvice !== null || state.unindexed === 0 || hasTurned);
  }
  return until(() => searchState(client), isSettled, 100);
}

/** Waits until search answers as well as it will. It warns of an index that is held up, which no result shows. */
export async function untilSearchable(client: Client): Promise<void> {
  const state = await settledSearch(client);
  if (state?.search === "meilisearch" && state.searchAdvice) console.error(state.searchAdvice);
}

export interface Applied {
  summary: string;
  /** How many records it changed, and how many it left alone. */
  count: number;
  skipped: number;
}

/** Waits for a bulk change, and gives what it did. */
export async function untilApplied(client: Client, { id }: { id: string }): Promise<Applied> {
  const askFor = <Fields>(fields: string): Promise<Fields> =>
    client.ask(`query($id: ID!) { changeSet(id: $id) { ${fields} } }`, { id });
  await until(
    () => askFor<{ done: boolean }>("done"),
    ({ done }) => done,
  );
  return askFor("summary count skipped");
}
