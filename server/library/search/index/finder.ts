import type { MultiSearchResult, SearchParams } from "meilisearch";
import type { Caller } from "../../caller.ts";
import type { Finder, Listed, Plan } from "../model.ts";
import { isPhrase, leavesOf, type Tree } from "../query/tree.ts";
import type { Order } from "../records/orders.ts";
import { ARRIVAL_ORDER, RECORD_INDEX, TITLE_ORDER } from "./definition.ts";
import { filterOf } from "./filter.ts";
import { lackingPhrases } from "./pairs.ts";
import { sightOf } from "./sight.ts";

export type Question = { tree: Tree } & Pick<SearchParams, "facets" | "sort" | "offset" | "limit">;
export type Answer = MultiSearchResult<{ id: string }>;

export interface IndexFinder extends Finder {
  /** In one request. */
  ask(questions: Question[]): Promise<Answer[]>;
}

/** Meilisearch gives so many ids unsorted in the time in which it sorts one, and ids are in the order of arrival. */
const UNSORTED_FOR_EACH_SORTED = 10;
const LONG_STRETCH = 500;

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
    const queries = questions.map(({ tree, ...rest }) => ({
      indexUid: RECORD_INDEX.uid,
      filter: [filterOf(tree, { ...plan, seesClosed }), ...sight],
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
  return {
    readsFiles: true,
    ask,
    settles: (leaf) => !isPhrase(leaf),
    async list(tree, order, { offset, limit }) {
      if (order.by === "arrival" && limit >= LONG_STRETCH) {
        const [total = 0] = await count([tree]);
        if (total <= UNSORTED_FOR_EACH_SORTED * limit) {
          const { ids } = await listed({ tree, limit: Math.max(2 * total, limit) });
          return {
            ids: ids
              .sort()
              .reverse()
              .slice(offset, offset + limit),
            total: ids.length,
          };
        }
      }
      return listed({ tree, sort: [...sortOf(order), ...ARRIVAL_ORDER.rules("desc")], offset, limit });
    },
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
  const hasWords = leavesOf(plan.query).some(({ leaf }) => leaf.kind === "term" && !leaf.field);
  const sight = await sightOf(caller, hasWords);
  if (!sight) return undefined;
  try {
    return await work(finderOf(caller, plan, sight));
  } catch (error) {
    if (error instanceof NoAnswer) return undefined;
    throw error;
  }
}
