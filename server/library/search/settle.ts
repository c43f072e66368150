import { chunk } from "es-toolkit";
import pMap from "p-map";
import { InputError } from "../../../extraction/input-error.ts";
import type { Caller } from "../core/caller.ts";
import { idsOf } from "../core/ids.ts";
import { check } from "./check.ts";
import type { Finder, Plan } from "./model.ts";
import { among, and, isPhrase, leavesOf, not, onSide, or, type Term, type Tree, verdictOn } from "./query/tree.ts";
import { ranked, type Tier } from "./ranking.ts";
import { loadSearchable } from "./records/load.ts";

/**
 * The work that a search does for an exact total, beyond what its hits need. It is counted in pages read, and not in
 * time, so that one search always gives one answer.
 */
const ALLOWANCE = 1500;
/** Past this, a visitor's search or export is refused, so that one request cannot have the whole library read. */
const MOST_WORK_FOR_A_VISITOR = 50_000;
const COSTS = { loaded: 4, firstPages: 10 };
/** Listing one record in its order takes about as long as sifting so many in none. */
const SIFTED_FOR_ONE_LISTED = 10;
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
  /** An estimate of how many more would have passed, had they been sifted. */
  beyond: number;
  isExact: boolean;
}

export interface Search {
  caller: Caller;
  plan: Plan;
  finder: Finder;
}

/** A record that the engine leaves in doubt. */
interface DoubtfulRecord {
  id: string;
  lacking: Term[];
  isMatch: boolean | undefined;
}

/** Settles the doubts that follow from a record's lack of some phrases alone. */
async function sifted({ finder }: Search, tree: Tree, ids: string[]): Promise<DoubtfulRecord[]> {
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
async function decide({ caller, plan, finder }: Search, tree: Tree, doubts: DoubtfulRecord[]): Promise<number> {
  const records = await loadSearchable(caller.library.db, idsOf(doubts));
  let work = COSTS.loaded * doubts.length;
  async function decideOne(doubt: DoubtfulRecord): Promise<void> {
    const record = records.find(({ id }) => id === doubt.id);
    const checking = { tree, readsFiles: finder.readsFiles, lacking: doubt.lacking };
    const checked = record && (await check(caller, plan, record, checking));
    doubt.isMatch = checked?.isMatch ?? false;
    work += checked?.pagesRead ?? 0;
  }
  await pMap(doubts, decideOne, { concurrency: READ_AT_A_TIME });
  return work;
}

const isOpen = ({ isMatch }: DoubtfulRecord): boolean => isMatch === undefined;

/** The records that the engine leaves in doubt for one tree, and what has been found out about them. */
class DoubtfulRecords {
  readonly #search: Search;
  readonly #tree: Tree;
  readonly #doubtful: Tree;
  readonly #known = new Map<string, DoubtfulRecord>();
  #unsifted = 0;
  #work = 0;

  constructor(search: Search, tree: Tree) {
    this.#search = search;
    this.#tree = tree;
    this.#doubtful = and(onSide("possible", tree), not(onSide("sure", tree)));
  }

  #where(test: (doubt: DoubtfulRecord) => boolean): DoubtfulRecord[] {
    return [...this.#known.values()].filter(test);
  }

  #idsWhere(test: (doubt: DoubtfulRecord) => boolean): string[] {
    return this.#where(test).map(({ id }) => id);
  }

  async #sift(ids: string[]): Promise<void> {
    const fresh = ids.filter((id) => !this.#known.has(id));
    for (const doubt of await sifted(this.#search, this.#tree, fresh)) this.#known.set(doubt.id, doubt);
    this.#unsifted = Math.max(0, this.#unsifted - fresh.length);
  }

  async #decide(doubts: DoubtfulRecord[]): Promise<void> {
    if (this.#search.caller.role === null && this.#work > MOST_WORK_FOR_A_VISITOR)
      throw new InputError("TOO_LARGE", "This search would have to read too much text. Add a word or a filter.");
    this.#work += await decide(this.#search, this.#tree, doubts);
  }

  /** How many records are likely to be listed before so many have passed the sifting. */
  #toListFor(wanted: number): number {
    if (this.#unsifted === 0) return wanted;
    const passed = this.#where(({ isMatch }) => isMatch !== false).length;
    return Math.ceil((wanted * (this.#known.size + 1)) / (passed + 1));
  }

  /** Decides them all, unless that turns out to take more work than is allowed. */
  async decideAll(allowance: number, needed: number): Promise<void> {
    const { finder } = this.#search;
    const leastWork = COSTS.loaded + (finder.readsFiles ? COSTS.firstPages : 0);
    const [total = 0] = await finder.count([this.#doubtful]);
    const areTooMany = (): boolean => this.#where(isOpen).length * leastWork > allowance;
    this.#unsifted = total;
    for await (const ids of total > 0 ? finder.slices(this.#doubtful, total) : []) {
      await this.#sift(ids);
      // If few pass, the first hits are found sooner by sifting the rest than by listing records until enough have passed.
      if (areTooMany() && this.#toListFor(needed) * SIFTED_FOR_ONE_LISTED < this.#unsifted) return;
    }
    this.#unsifted = 0;
    if (areTooMany()) return;
    for (const batch of chunk(this.#where(isOpen), LOADED_AT_A_TIME)) {
      if (this.#work > allowance) return;
      await this.#decide(batch);
    }
  }

  /** Decides them in the order of the hits, so that the first `needed` hits are right whatever is left open. */
  async decideFirst(needed: number, tiers: Tier[]): Promise<void> {
    if (this.settled().isExact) return;
    const passing = this.#unsifted > 0 ? this.#doubtful : among(this.#idsWhere(({ isMatch }) => isMatch !== false));
    let matches = 0;
    for (let offset = 0; matches < needed;) {
      const limit = Math.max(this.#toListFor(needed - matches), Math.ceil(offset / 2), LOADED_AT_A_TIME);
      const { ids } = await ranked(this.#search.finder, passing, tiers, { offset, limit });
      await this.#sift(ids);
      const doubts = ids.flatMap((id) => this.#known.get(id) ?? []).filter(({ isMatch }) => isMatch !== false);
      for (const batch of chunk(doubts, LOADED_AT_A_TIME)) {
        if (matches >= needed) return;
        await this.#decide(batch.filter(isOpen));
        matches += batch.filter(({ isMatch }) => isMatch).length;
      }
      if (ids.length < limit) return;
      offset += limit;
    }
  }

  settled(): Settled {
    const certain = onSide("sure", this.#tree);
    const matches = this.#idsWhere(({ isMatch }) => isMatch === true);
    const passed = this.#idsWhere(({ isMatch }) => isMatch !== false);
    return {
      sure: or(certain, among(matches)),
      likely: or(certain, among(passed)),
      // Rounded up, so that there is a next page on which to look further.
      beyond: Math.ceil((this.#unsifted * (passed.length + 1)) / (this.#known.size + 1)),
      isExact: this.#unsifted === 0 && passed.length === matches.length,
    };
  }
}

/** Checks the records that the engine leaves in doubt, such as those with all the words of a phrase. */
export async function settle(search: Search, tree: Tree, tiers: Tier[], needed: number): Promise<Settled> {
  if (leavesOf(tree).every(({ leaf }) => search.finder.settles(leaf)))
    return { sure: tree, likely: tree, beyond: 0, isExact: true };
  const doubts = new DoubtfulRecords(search, tree);
  await doubts.decideAll(needed === EVERY_RECORD ? Infinity : ALLOWANCE, needed);
  await doubts.decideFirst(needed, tiers);
  return doubts.settled();
}
