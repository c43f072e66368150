import { uniq } from "es-toolkit";
import { InputError } from "../../../extraction/input-error.ts";
import { findableRecords } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { inOrderOf, type Stretch } from "../core/paging.ts";
import { databaseFinder } from "./database/finder.ts";
import { hitsOf } from "./hits.ts";
import { facetsOf } from "./index/facets.ts";
import { withIndex } from "./index/finder.ts";
import { loosened } from "./loosen.ts";
import type { Finder, Listed, Plan, SearchRequest, SearchResult } from "./model.ts";
import { type Asking, planOf } from "./plan.ts";
import { worded } from "./query/notes.ts";
import { and, hasPlainTerms } from "./query/tree.ts";
import { ranked, tiersOf } from "./ranking.ts";
import { EVERY_RECORD, type Search, type Settled, settle } from "./settle.ts";

interface Found extends Listed {
  settled: Settled;
}

async function find(search: Search, stretch: Stretch): Promise<Found> {
  const { plan, finder } = search;
  const tiers = tiersOf(plan);
  const needed = stretch.limit === 0 ? 0 : stretch.offset + stretch.limit;
  const settled = await settle(search, and(plan.query, ...plan.filters), tiers, needed);
  const [{ ids, total }, [likely = 0]] = await Promise.all([
    ranked(finder, settled.sure, tiers, stretch),
    finder.count(settled.isExact ? [] : [settled.likely]),
  ]);
  return { ids, total: settled.isExact ? total : likely + settled.beyond, settled };
}

const searchWith = async (caller: Caller, finder: Finder, plan: Plan): Promise<Search> => ({
  caller,
  finder,
  plan: await loosened(finder, plan),
});

async function resultOf(search: Search, { ids, total, settled }: Found): Promise<SearchResult> {
  const { caller, plan, finder } = search;
  // The database has the last word on who sees what, since the index may be a moment behind.
  const where = { id: { in: ids }, ...findableRecords(caller) };
  const records = ids.length > 0 ? inOrderOf(ids, await caller.library.db.record.findMany({ where })) : [];
  return {
    hits: hitsOf(search, records),
    total: total - (ids.length - records.length),
    totalIsExact: settled.isExact,
    facets: [],
    notes: uniq(plan.notes.map(worded)),
    limited: !finder.readsFiles,
  };
}

export async function search(caller: Caller, request: SearchRequest): Promise<SearchResult> {
  const plan = await planOf(caller, request);
  const full = await withIndex(caller, plan, async (finder) => {
    const asked = await searchWith(caller, finder, plan);
    const found = await find(asked, request);
    if (!request.withFacets) return resultOf(asked, found);
    const [result, counted] = await Promise.all([
      resultOf(asked, found),
      facetsOf({ ...asked, finder }, found.settled),
    ]);
    return { ...result, facets: counted.facets, totalIsExact: result.totalIsExact && counted.isExact };
  });
  if (full) return full;
  const limited = await searchWith(caller, await databaseFinder(caller, plan), plan);
  return resultOf(limited, await find(limited, request));
}

/** The ids of all that a search finds, in its order, however much has to be read. The caller checks them against the database. */
export async function allFound(caller: Caller, request: Asking): Promise<string[]> {
  const plan = await planOf(caller, request);
  async function allBy(finder: Finder): Promise<string[]> {
    return (await find(await searchWith(caller, finder, plan), { offset: 0, limit: EVERY_RECORD })).ids;
  }
  const full = await withIndex(caller, plan, allBy);
  if (full) return full;
  // Whoever asks has seen the full text searched a moment ago, and a bulk edit must not go to other records than those.
  const { engine, starting } = caller.library.search.status();
  if (hasPlainTerms(plan.query) && (starting || engine === "meilisearch"))
    throw new InputError(
      "LIMITED_SEARCH",
      "Search is limited just now, and cannot list all of these records. Try again in a moment.",
    );
  return allBy(await databaseFinder(caller, plan));
}
