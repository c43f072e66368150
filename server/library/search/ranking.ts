import { uniq } from "es-toolkit";
import type { Stretch } from "../core/paging.ts";
import type { Finder, Listed, Plan } from "./model.ts";
import { and, not, onSide, or, reduced, type Term, type Tree, wantedLeaves, wantedTerms } from "./query/tree.ts";
import { BY_ARRIVAL, type Order } from "./records/orders.ts";

/** Records come tier by tier. Each test takes in those before it. */
export interface Tier {
  /** The last tier has all the rest. */
  test?: Tree;
  order: Order;
}

type Scopes = NonNullable<Term["scopes"]>;

const HEADINGS: Scopes = ["title", "names"];
const METADATA: Scopes = [...HEADINGS, "abstract", "other", "added"];
const TOPICS: Scopes = [...METADATA, "frequent", "closedFrequent"];

/** A phrase ranks by its words, which an engine can settle. */
const wordsIn = (term: Term, scopes: Scopes, match = term.match): Tree[] =>
  term.words.map((word) => ({ ...term, words: [word], field: undefined, scopes, match }));

/** The query's wanted words, joined as in the query, with each asked for as `ask` says. */
function reworded(query: Tree, ask: (term: Term) => Tree[]): Tree {
  const wanted = wantedTerms(query);
  const joinedBy = (join: typeof and) => (parts: Tree[][]) => (parts.flat().length > 0 ? [join(...parts.flat())] : []);
  const trees = reduced<Tree[]>(query, {
    and: joinedBy(and),
    or: joinedBy(or),
    not: () => [],
    leaf: (leaf) => (leaf.kind === "term" && wanted.includes(leaf) ? [and(...ask(leaf))] : []),
  });
  return or(...trees);
}

export function tiersOf({ query, order }: Pick<Plan, "query" | "order">): Tier[] {
  const terms = wantedTerms(query);
  if (order || terms.length === 0) return [{ order: order ?? BY_ARRIVAL }];
  const identifiers = wantedLeaves(query).filter(({ kind }) => kind === "identifier");
  const numbered = onSide("possible", or(...identifiers));
  const within = (scopes: Scopes): Tree => reworded(query, (term) => wordsIn(term, scopes));
  const wholeInTitle = reworded(query, (term) => wordsIn(term, ["title"], term.match === "near" ? "near" : "whole"));
  const partlyInTitle = or(...terms.flatMap((term) => wordsIn(term, ["title"])));
  const tier = (test: Tree, tierOrder = BY_ARRIVAL): Tier => ({
    // On one side, so that a record is either in a tier or out of it.
    test: onSide("sure", or(numbered, test)),
    order: tierOrder,
  });
  // The shorter the title, the more of it the query is.
  const byTitle = tier(wholeInTitle, { by: "title length" });
  // Each further tier would look up hundreds of spellings again.
  if (terms.some(({ match }) => match === "near")) return [byTitle, { order: BY_ARRIVAL }];
  const hasSeveralWords = terms.flatMap(({ words }) => words).length > 1;
  return [
    ...(identifiers.length > 0 ? [tier(or())] : []),
    byTitle,
    tier(within(HEADINGS)),
    ...(hasSeveralWords ? [tier(or(within(HEADINGS), and(within(METADATA), partlyInTitle)))] : []),
    tier(within(METADATA)),
    tier(within(TOPICS)),
    { order: BY_ARRIVAL },
  ];
}

/** A stretch of the records that meet a tree. The engine is asked for no tier that the stretch does not reach. */
export async function ranked(finder: Finder, tree: Tree, tiers: Tier[], { offset, limit }: Stretch): Promise<Listed> {
  const [first, second] = tiers;
  if (first && (!second || limit === 0)) return finder.list(tree, first.order, { offset, limit });
  const ends = await finder.count(tiers.map(({ test = and() }) => and(tree, test)));
  const lists = tiers.flatMap(({ test = and(), order }, at) => {
    const start = ends[at - 1] ?? 0;
    const from = Math.max(start, offset);
    if (from >= Math.min(ends[at] ?? 0, offset + limit)) return [];
    const own = and(tree, test, not(tiers[at - 1]?.test ?? or()));
    return finder.list(own, order, { offset: from - start, limit: offset + limit - from });
  });
  const ids = (await Promise.all(lists)).flatMap((listed) => listed.ids);
  // The index may have changed between these requests.
  return { ids: uniq(ids).slice(0, limit), total: ends.at(-1) ?? 0 };
}
