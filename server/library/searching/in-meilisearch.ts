import type { Meilisearch, SearchParams, SearchResponse } from "meilisearch";
import { isOntologyField } from "../../../extraction/values/model.ts";
import { amongRecords, attributeOf, facetFilter, queryFilter } from "../../search/filters.ts";
import { BY_ARRIVAL, BY_TITLE, FACETS, RECORD_INDEX } from "../../search/record-index.ts";
import type { Caller } from "../caller.ts";
import { typedFields } from "../listings/typed-fields.ts";
import { type Hit, MARKS, markedWords } from "./hits.ts";
import { bestPassages, foundInText, type Passages } from "./in-text.ts";
import type { Answer, Facet, Plan } from "./model.ts";
import { sightOf } from "./sight.ts";

/** Fewer letters than this begin a word on every page. */
const SHORTEST_IN_TEXT = 3;
/** Answers longer than this are for exports, which need no passages. */
const MOST_MARKED = 100;
/** Behind this many matches in the metadata, nobody would come to those in the full text alone. */
const PLENTY = 500;
const MARKED = ["title", "creator", "abstract"];
const ORDERS: Record<string, string[]> = {
  newest: ["year:desc"],
  oldest: ["year:asc"],
  title: BY_TITLE.rules("asc"),
  added: BY_ARRIVAL.rules("desc"),
};

type Response = SearchResponse<Hit>;
type Ask = (parameters: SearchParams) => Promise<Response>;

/** Records whose metadata match come first, and then those that only their full text has brought. */
export async function askMeilisearch(client: Meilisearch, caller: Caller, plan: Plan): Promise<Answer | undefined> {
  const { text: q, offset, limit } = plan;
  const sight = await sightOf(caller, q !== "");
  if (!sight) return undefined;
  const { closed, closedDocuments, attributesToSearchOn } = sight;
  const filterWithout = (facet?: string): string[] => [
    ...sight.filter,
    ...plan.filters.filter(({ field }) => field !== facet).flatMap(facetFilter),
    ...plan.clauses.flatMap(queryFilter),
    ...(plan.exactIds ? [amongRecords(plan.exactIds)] : []),
  ];
  const [filter, sort, isMarked] = [filterWithout(), sortOf(plan), q !== "" && limit <= MOST_MARKED];
  const facets = plan.withFacets ? FACETS.filter((name) => caller.role || (name !== "state" && name !== "class")) : [];
  const ask: Ask = (parameters) =>
    client.index<Hit>(RECORD_INDEX.uid).search(q, {
      filter,
      attributesToSearchOn,
      matchingStrategy: "all",
      attributesToRetrieve: ["id"],
      limit: 0,
      ...parameters,
    });

  async function find(): Promise<{ total: number; shown: Hit[]; added: Hit[]; passages: Passages }> {
    const main = await ask({ sort, offset, limit, ...(isMarked && { ...MARKS, attributesToHighlight: MARKED }) });
    const total = main.estimatedTotalHits ?? 0;
    const inText = q.length >= SHORTEST_IN_TEXT;
    const open = {
      q,
      filter: caller.role ? filter : [...filter, "filesPublic = true"],
      closed,
      closedDocuments,
      attributesToSearchOn,
      sort,
      facets,
    };
    const added = inText && total < PLENTY ? await foundInText(client, open) : [];
    const shown = [...main.hits, ...added.slice(Math.max(0, offset - total))].slice(0, limit);
    const ids = inText && isMarked ? shown.map(({ id }) => id).filter((id) => !closed.has(id)) : [];
    return { total, shown, added, passages: await bestPassages(client, open, ids) };
  }
  // A facet that has a choice is counted without it, so that its other values can still be added.
  const chosen = facets.filter((name) => plan.filters.some(({ field }) => field === name));
  // Each request runs on a core of its own, which the facets of one request do not. Creators cost as much as all the rest.
  const apart = facets.filter((name) => name === "creator" || chosen.includes(name));
  const together = facets.filter((name) => !apart.includes(name));
  const [{ total, shown, added, passages }, counted, ...countedApart] = await Promise.all([
    find(),
    together.length > 0 ? ask({ facets: together }) : undefined,
    ...apart.map((name) => ask({ filter: filterWithout(name), facets: [name] })),
  ]);
  const countsOf = (name: (typeof facets)[number]): Response => countedApart[apart.indexOf(name)] ?? counted!;
  const typed = plan.withFacets ? await typedFacets(caller, kindOf(plan, countsOf("ontology"), total), ask) : [];
  return {
    found: shown.map((hit) => ({
      id: hit.id,
      words: markedWords(hit),
      passage: passages.get(hit.id),
      inTextOnly: added.includes(hit),
    })),
    total: total + added.length,
    facets: [...facets.map((name) => facetOf(name, countsOf(name), added)), ...typed].filter(
      (facet) => facet.values.length > 0 || "min" in facet,
    ),
  };
}

/** The ontology of all that was found, if it is one. */
function kindOf({ filters }: Plan, { facetDistribution }: Response, total: number): string | undefined {
  const choice = filters.find(({ field }) => field === "ontology");
  const counts = Object.entries(facetDistribution?.ontology ?? {});
  const isChosen = (name: string): boolean => !choice || ("values" in choice && choice.values.includes(name));
  return counts.find(([name, count]) => count === total && isChosen(name))?.[0];
}

async function typedFacets(caller: Caller, ontology: string | undefined, ask: Ask): Promise<Facet[]> {
  const fields = ontology ? ((await typedFields(caller.library)).get(ontology) ?? []) : [];
  const typed = fields.filter(({ isFacet }) => isFacet);
  if (typed.length === 0) return [];
  const counted = await ask({ facets: typed.map(({ name }) => attributeOf(name)) });
  return typed.map(({ name, isNumber }) =>
    isNumber ? { name, values: [], ...counted.facetStats?.[attributeOf(name)] } : facetOf(name, counted, []),
  );
}

function sortOf({ sort = "relevance", text }: Plan): string[] | undefined {
  const field = sort.replace(/^-/, "");
  if (isOntologyField(field)) return [`${attributeOf(field)}:${field === sort ? "asc" : "desc"}`];
  return ORDERS[sort] ?? (text ? undefined : ORDERS.added);
}

function facetOf(name: string, response: Response, added: Hit[]): Facet {
  const counts = new Map(Object.entries(response.facetDistribution?.[attributeOf(name)] ?? {}));
  for (const { [name]: held = [] } of added)
    for (const value of Array.isArray(held) ? held : [String(held)]) counts.set(value, (counts.get(value) ?? 0) + 1);
  const values = Array.from(counts, ([value, count]) => ({ value, count }));
  return {
    name,
    values: values.sort((a, b) => (name === "year" ? 0 : b.count - a.count) || (a.value < b.value ? -1 : 1)),
  };
}
