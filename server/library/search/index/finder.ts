import { chunk, range, sumBy } from "es-toolkit";
import type { MultiSearchResult, SearchParams } from "meilisearch";
import { pMapIterable } from "p-map";
import type { Caller } from "../../core/caller.ts";
import type { Finder, Listed, Plan } from "../model.ts";
import { hasPlainTerms, isPhrase, type Tree } from "../query/tree.ts";
import type { Order } from "../records/orders.ts";
import { RECORD_INDEX } from "./definition.ts";
import { filterOf } from "./filter.ts";
import { ARRIVAL_ORDER, CODES, TITLE_ORDER } from "./numbers.ts";
import { lackingPhrases, recordsCoded } from "./pairs.ts";
import { sightOf } from "./sight.ts";

export type Question = { tree: Tree; narrowedBy?: string } & Pick<SearchParams, "facets" | "sort" | "offset" | "limit">;
export type Answer = MultiSearchResult<{ id: string }>;

export interface IndexFinder extends Finder {
  /** In one request. */
  ask(questions: Question[]): Promise<Answer[]>;
}

/** A facet gives 200 values at most, and codes fall at random. */
const CODES_IN_A_RANGE = 140;
const RANGES_IN_A_SLICE = 8;

class NoAnswer extends Error {}

function sortOf(order: Order): string[] {
  switch (order.by) {
    case "arrival":
      return [];
    case "title":
      return TITLE_ORDER.rules("asc");
    case "title length":
      return ["titleLength:asc"];
    case "field":
      return [`${order.field === "date" ? "date" : `fields.${order.field}`}:${order.direction}`];
  }
}

function finderOf(caller: Caller, plan: Pick<Plan, "fields" | "hidden">, sight: string[]): IndexFinder {
  const { db, search } = caller.library;
  const seesClosed = caller.role !== null;
  async function ask(questions: Question[]): Promise<Answer[]> {
    if (questions.length === 0) return [];
    const queries = questions.map(({ tree, narrowedBy, ...rest }) => ({
      indexUid: RECORD_INDEX.uid,
      filter: [filterOf(tree, { ...plan, seesClosed }), ...sight, ...(narrowedBy ? [narrowedBy] : [])],
      limit: 0,
      ...rest,
    }));
    const answer = await search.ask((client) =>
      client.multiSearch<{ queries: typeof queries }, { id: string }>({ queries }),
    );
    if (!answer) throw new NoAnswer();
    return answer.results;
  }
  async function listed(question: Question): Promise<Listed> {
    const [answer] = await ask([question]);
    return { ids: answer?.hits.map(({ id }) => id) ?? [], total: answer?.estimatedTotalHits ?? 0 };
  }
  /** The estimate of a search that is only a filter is exact. */
  async function count(trees: Tree[]): Promise<number[]> {
    return (await ask(trees.map((tree) => ({ tree })))).map(({ estimatedTotalHits = 0 }) => estimatedTotalHits);
  }
  /** As the values of a facet, since for each hit Meilisearch unpacks its whole entry, which takes ten times as long. */
  async function idsIn(tree: Tree, ranges: string[]): Promise<string[]> {
    const answers = await ask(ranges.map((narrowedBy) => ({ tree, narrowedBy, facets: ["code"] })));
    const codes = answers.flatMap(({ facetDistribution }) => Object.keys(facetDistribution?.code ?? {}));
    const ids = await recordsCoded(db, codes);
    const limit = sumBy(answers, ({ estimatedTotalHits = 0 }) => estimatedTotalHits);
    return ids.length === limit ? ids : (await listed({ tree, narrowedBy: ranges.join(" OR "), limit })).ids;
  }
  /** Meilisearch finds the next slice while the database sifts the last. */
  function slices(tree: Tree, total: number): AsyncIterable<string[]> {
    const length = Math.ceil(total / CODES_IN_A_RANGE);
    const width = Math.ceil(CODES / length);
    const ranges = range(length).map((at) => `code ${at * width} TO ${(at + 1) * width - 1}`);
    return pMapIterable(chunk(ranges, RANGES_IN_A_SLICE), (some) => idsIn(tree, some), { concurrency: 1 });
  }
  return {
    readsFiles: true,
    ask,
    settles: (leaf) => !isPhrase(leaf),
    list: (tree, order, stretch) =>
      listed({ tree, sort: [...sortOf(order), ...ARRIVAL_ORDER.rules("desc")], ...stretch }),
    slices,
    count,
    lacking: (ids, phrases) => lackingPhrases(db, ids, phrases, { withClosed: seesClosed }),
  };
}

/** Does some work with the index as the caller may see it. Gives nothing if Meilisearch does not answer throughout. */
export async function withIndex<Result>(
  caller: Caller,
  plan: Pick<Plan, "query" | "fields" | "hidden">,
  work: (finder: IndexFinder) => Promise<Result>,
): Promise<Result | undefined> {
  if (caller.library.search.status().engine !== "meilisearch") return undefined;
  const sight = await sightOf(caller, hasPlainTerms(plan.query));
  if (!sight) return undefined;
  try {
    return await work(finderOf(caller, plan, sight));
  } catch (error) {
    if (error instanceof NoAnswer) return undefined;
    throw error;
  }
}
