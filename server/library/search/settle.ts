import pMap from "p-map";
import type { Caller } from "../caller.ts";
import { inBatches } from "../paging.ts";
import { check } from "./check.ts";
import type { Finder, Plan } from "./model.ts";
import { among, and, isPhrase, leavesOf, not, onSide, or, type Term, type Tree, verdictOn } from "./query/tree.ts";
import { ranked, type Tier } from "./ranking.ts";
import { loadSearchable } from "./records/load.ts";

/**
 * The work that a search does for an exact total, beyond what its hits need. It is counted in pages read, and not in
 * time, so that one search always gives one answer.
 */
const ALLOWANCE = 2000;
const COSTS = { listed: 0.25, loaded: 4, firstPages: 10 };
const FIRST_LISTED = 1000;
const LOADED_AT_A_TIME = 24;
const READ_AT_A_TIME = 4;

/** More than any library has. */
export const EVERY_RECORD = 10_000_000;

/** A tree's records, in terms that the engine settles by itself. */
export interface Settled {
  /** Those that are known to match. */
  sure: Tree;
  /** With those that passed every cheap test, and were not checked. */
  likely: Tree;
  /** An estimate of how many more would have passed, had they been listed. */
  beyond: number;
  isExact: boolean;
}

export interface Search {
  caller: Caller;
  plan: Plan;
  finder: Finder;
}

/** A record that the engine leaves in doubt. */
interface Doubt {
  id: string;
  lacking: Term[];
  isMatch: boolean | undefined;
}

/** Settles the doubts that follow from a record's lack of some phrases alone. */
async function sifted({ finder }: Search, tree: Tree, ids: string[]): Promise<Doubt[]> {
  const unsettled = leavesOf(tree).filter(({ leaf }) => !finder.settles(leaf));
  const phrases = unsettled.flatMap(({ leaf }) => (leaf.kind === "term" && isPhrase(leaf) ? leaf : []));
  const lackingById = await finder.lacking(ids, phrases);
  // A record in doubt has passed all the rest, so it matches once no excluded phrase can be in it.
  const onlyExcludes = unsettled.every(({ leaf, isWanted }) => !isWanted && isPhrase(leaf));
  return ids.map((id) => {
    const lacking = lackingById.get(id) ?? [];
    if (onlyExcludes && lacking.length === phrases.length) return { id, lacking, isMatch: true };
    const isMatch = verdictOn(tree, (leaf) => (leaf.kind === "term" && lacking.includes(leaf) ? false : undefined));
    return { id, lacking, isMatch };
  });
}

/** Gives each doubt its verdict, and returns the work that this took. */
async function decide({ caller, plan, finder }: Search, tree: Tree, doubts: Doubt[]): Promise<number> {
  const records = await loadSearchable(
    caller.library.db,
    doubts.map(({ id }) => id),
  );
  let work = COSTS.loaded * doubts.length;
  async function decideOne(doubt: Doubt): Promise<void> {
    const record = records.find(({ id }) => id === doubt.id);
    const checking = { tree, readsFiles: finder.readsFiles, lacking: doubt.lacking };
    const checked = record && (await check(caller, plan, record, checking));
    doubt.isMatch = checked?.isMatch ?? false;
    work += checked?.pagesRead ?? 0;
  }
  await pMap(doubts, decideOne, { concurrency: READ_AT_A_TIME });
  return work;
}

/** How many matches come before the first record that is still in doubt. */
function leadingMatches(doubts: Doubt[]): number {
  const end = doubts.findIndex(({ isMatch }) => isMatch === undefined);
  return doubts.slice(0, end === -1 ? undefined : end).filter(({ isMatch }) => isMatch).length;
}

/**
 * Checks the records that the engine leaves in doubt, such as those with all the words of a phrase. It goes in the
 * order of the hits, so the first `needed` are right whatever is left unchecked.
 */
export async function settle(search: Search, tree: Tree, tiers: Tier[], needed: number): Promise<Settled> {
  const { finder } = search;
  if (leavesOf(tree).every(({ leaf }) => finder.settles(leaf)))
    return { sure: tree, likely: tree, beyond: 0, isExact: true };
  const certain = onSide("sure", tree);
  const doubtful = and(onSide("possible", tree), not(certain));
  let doubts: Doubt[] = [];
  let total = Infinity;
  let work = 0;
  function goesOn(): boolean {
    if (needed === EVERY_RECORD || total === Infinity || leadingMatches(doubts) < needed) return true;
    // Work that cannot end in an exact total is not worth the wait.
    const open = doubts.filter(({ isMatch }) => isMatch === undefined).length;
    const toCheck = open * (COSTS.loaded + (finder.readsFiles ? COSTS.firstPages : 0));
    return work + toCheck + COSTS.listed * (total - doubts.length) <= ALLOWANCE;
  }
  while (doubts.length < total && goesOn()) {
    const limit = Math.max(FIRST_LISTED, doubts.length, needed);
    const listed = await ranked(finder, doubtful, tiers, { offset: doubts.length, limit });
    total = listed.ids.length < limit ? doubts.length + listed.ids.length : listed.total;
    const fresh = await sifted(search, tree, listed.ids);
    doubts = doubts.concat(fresh);
    work += COSTS.listed * fresh.length;
    const open = fresh.filter(({ isMatch }) => isMatch === undefined);
    for (const batch of inBatches(open, LOADED_AT_A_TIME)) {
      if (!goesOn()) break;
      work += await decide(search, tree, batch);
    }
  }
  const matches = doubts.filter(({ isMatch }) => isMatch).map(({ id }) => id);
  const passed = doubts.filter(({ isMatch }) => isMatch !== false).map(({ id }) => id);
  const unlisted = total - doubts.length;
  return {
    sure: or(certain, among(matches)),
    likely: or(certain, among(passed)),
    // At least one, so that there is a next page on which to look further.
    beyond: unlisted > 0 ? Math.max(1, Math.round((unlisted * passed.length) / doubts.length)) : 0,
    isExact: unlisted === 0 && passed.length === matches.length,
  };
}
