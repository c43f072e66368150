import type { Meilisearch, MultiSearchQuery, SearchResponse } from "meilisearch";
import { isOntologyField } from "../../../extraction/values/model.ts";
import { attributeOf, facetFilter, oneOf, queryFilter } from "../../search/filters.ts";
import { FACETS, type IndexedPassage, PASSAGE_INDEX, RECORD_INDEX } from "../../search/record-index.ts";
import type { Caller } from "../caller.ts";
import { typedFields } from "../listings/typed-fields.ts";
import { findableFilter } from "../visibility.ts";
import type { Answer, Facet, Found, Plan } from "./model.ts";

/** How many records the full text can add to a search. */
const MOST_IN_TEXT = 200;
/** With more records than this waiting to leave the index, the database answers instead. */
const MOST_LEAVING = 500;
/** Answers longer than this are for exports, which need no passages. */
const MOST_MARKED = 100;
const MARKS = { highlightPreTag: "\uE000", highlightPostTag: "\uE001" };
const ORDERS: Record<string, string[]> = {
  newest: ["year:desc"],
  oldest: ["year:asc"],
  title: ["titleKey:asc"],
  added: ["id:desc"],
};

type Hit = Record<string, unknown> & { id: string; _formatted?: Record<string, unknown> };
type Response = SearchResponse<Hit>;

const markedWords = (hit: Hit | undefined): string[] =>
  JSON.stringify(hit?._formatted ?? "").match(/(?<=\uE000)[^\uE001"\\]+/g) ?? [];

/** Records whose metadata match come first, and then those that only their full text has brought. */
export async function askMeilisearch(client: Meilisearch, caller: Caller, plan: Plan): Promise<Answer | undefined> {
  const { text: q, offset, limit } = plan;
  const sight = await sightOf(caller);
  if (!sight) return undefined;
  const filter = [
    ...sight.filter,
    ...plan.filters.flatMap(facetFilter),
    ...plan.clauses.flatMap(queryFilter),
    ...(plan.exactIds ? [oneOf("id", plan.exactIds)] : []),
  ];
  const facets = plan.withFacets ? FACETS.filter((name) => caller.role || (name !== "state" && name !== "class")) : [];
  const sort = sortOf(plan);
  const isMarked = q !== "" && limit <= MOST_MARKED;
  const records = {
    indexUid: RECORD_INDEX.uid,
    q,
    filter,
    matchingStrategy: "all",
    attributesToRetrieve: ["id"],
  } satisfies MultiSearchQuery;
  const passages = {
    indexUid: PASSAGE_INDEX.uid,
    q,
    matchingStrategy: "all",
    attributesToRetrieve: ["recordId"],
  } satisfies MultiSearchQuery;
  const ask = async (queries: (MultiSearchQuery | false)[]): Promise<(Response | undefined)[]> => {
    const asked = queries.filter((query) => query !== false);
    const results = asked.length > 0 ? (await client.multiSearch({ queries: asked })).results : [];
    return queries.map((query) => (query ? (results.shift() as unknown as Response) : undefined));
  };

  // A facet that has a choice is counted without it, so that its other values can still be added.
  const chosen = facets.filter((name) => plan.filters.some(({ field }) => field === name));
  const without = (name: string): string[] =>
    filter.filter(
      (one) =>
        !plan.filters
          .filter(({ field }) => field === name)
          .flatMap(facetFilter)
          .includes(one),
    );
  const [main, inText, ...unchosen] = await ask([
    {
      ...records,
      sort,
      offset,
      limit,
      facets,
      ...(isMarked && { ...MARKS, attributesToHighlight: ["title", "creator", "abstract"] }),
    },
    q.length > 2 && { ...passages, limit: MOST_IN_TEXT },
    ...chosen.map((name) => ({ ...records, filter: without(name), limit: 0, facets: [name] })),
  ]);
  const textIds = (inText?.hits ?? []).map(({ recordId }) => String(recordId)).filter((id) => !sight.closed.has(id));
  const metadataTotal = main!.estimatedTotalHits ?? 0;
  const ontologies = Object.keys(main!.facetDistribution?.ontology ?? {});
  const isOneKind = ontologies.length === 1 && main!.facetDistribution!.ontology![ontologies[0]!] === metadataTotal;
  const typed = isOneKind
    ? ((await typedFields(caller.library)).get(ontologies[0]!) ?? []).filter(({ isFacet }) => isFacet)
    : [];

  const inTextFilter = [...filter, oneOf("id", textIds), ...(caller.role ? [] : ["filesPublic = true"])];
  const [overlap, candidates, ofListing] = await ask([
    textIds.length > 0 && { ...records, filter: inTextFilter, limit: MOST_IN_TEXT },
    textIds.length > 0 && {
      ...records,
      q: "",
      filter: inTextFilter,
      sort: plan.sort && plan.sort !== "relevance" ? sort : undefined,
      limit: MOST_IN_TEXT,
      attributesToRetrieve: ["id", ...facets],
    },
    typed.length > 0 && { ...records, limit: 0, facets: typed.map(({ name }) => attributeOf(name)) },
  ]);
  const matched = new Set(overlap?.hits.map(({ id }) => id));
  const added = (candidates?.hits ?? []).filter(({ id }) => !matched.has(id));
  if (!sort) added.sort((a, b) => textIds.indexOf(a.id) - textIds.indexOf(b.id));
  const shown = [...main!.hits, ...added.slice(Math.max(0, offset - metadataTotal))].slice(0, limit);

  const withText = shown.map(({ id }) => id).filter((id) => textIds.includes(id));
  const [cropped] = await ask([
    isMarked &&
      withText.length > 0 && {
        ...passages,
        ...MARKS,
        filter: oneOf("recordId", withText),
        limit,
        attributesToRetrieve: ["recordId", "documentId", "page"],
        attributesToCrop: ["text:28"],
        attributesToHighlight: ["text"],
      },
  ]);
  const foundOf = (hit: Hit): Found => {
    const best = cropped?.hits.find(({ recordId }) => recordId === hit.id) as (Hit & IndexedPassage) | undefined;
    const passage = best && {
      documentId: best.documentId,
      page: best.page,
      text: String(best._formatted?.text).replace(/[\uE000\uE001]/g, ""),
    };
    return {
      id: hit.id,
      words: [...new Set([...markedWords(hit), ...markedWords(best)])],
      passage,
      inTextOnly: added.includes(hit),
    };
  };
  return {
    found: shown.map(foundOf),
    total: metadataTotal + added.length,
    facets: [
      ...facets.map((name) => facetOf(name, unchosen[chosen.indexOf(name)] ?? main!, added)),
      ...typed.map(({ name, isNumber }) =>
        isNumber ? { name, values: [], ...ofListing!.facetStats?.[attributeOf(name)] } : facetOf(name, ofListing!, []),
      ),
    ].filter((facet) => facet.values.length > 0 || "min" in facet),
  };
}

function sortOf({ sort = "relevance", text }: Plan): string[] | undefined {
  const field = sort.replace(/^-/, "");
  if (isOntologyField(field)) return [`${attributeOf(field)}:${field === sort ? "asc" : "desc"}`];
  return ORDERS[sort] ?? (text ? undefined : ORDERS.added);
}

function facetOf(name: string, response: Response, added: Hit[]): Facet {
  const counts = new Map(Object.entries(response.facetDistribution?.[attributeOf(name)] ?? {}));
  for (const value of added.flatMap((hit) => [hit[name] ?? []].flat()).map(String))
    counts.set(value, (counts.get(value) ?? 0) + 1);
  const values = [...counts].map(([value, count]) => ({ value, count }));
  return {
    name,
    values: values.sort((a, b) => (name === "year" ? 0 : b.count - a.count) || a.value.localeCompare(b.value)),
  };
}

/** What the caller may see of the index, without what the database already hides and the index has yet to. */
async function sightOf(caller: Caller): Promise<{ filter: string[]; closed: Set<string> } | undefined> {
  const isVisitor = caller.role === null;
  const [{ slugs, leaving }] = await caller.library.db.$queryRaw<
    [{ slugs: string[]; leaving: { id: string; hidden: boolean }[] }]
  >`
    SELECT (SELECT coalesce(json_agg(slug), '[]') FROM "Collection" WHERE public) AS slugs,
      (SELECT coalesce(json_agg(rows), '[]') FROM (
        SELECT * FROM (
          SELECT "recordId" AS id, "filesPublic",
            "Record".id IS NULL OR state = 'WITHDRAWN' OR "mergedIntoId" IS NOT NULL OR (${isVisitor} AND (state = 'NEEDS_REVIEW' OR NOT public)) AS hidden
          FROM "StaleRecord" LEFT JOIN "Record" ON "Record".id = "recordId" LEFT JOIN "Collection" ON "Collection".id = "collectionId"
          WHERE "Record".id IS NULL OR version > 1
        ) stale WHERE hidden OR (${isVisitor} AND NOT "filesPublic") LIMIT ${MOST_LEAVING + 1}
      ) rows) AS leaving`;
  if (leaving.length > MOST_LEAVING) return undefined;
  const hidden = leaving.filter((row) => row.hidden).map(({ id }) => id);
  return {
    filter: [...findableFilter(caller, slugs), ...(hidden.length > 0 ? [`NOT ${oneOf("id", hidden)}`] : [])],
    closed: new Set(leaving.map(({ id }) => id)),
  };
}
