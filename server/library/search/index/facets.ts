import { uniq } from "es-toolkit";
import { isOntologyField } from "../../../../extraction/values/model.ts";
import { findableTerms } from "../../access/visibility.ts";
import type { Caller } from "../../core/caller.ts";
import { typedFields } from "../../listings/typed-fields.ts";
import type { Facet, Plan } from "../model.ts";
import { matchingIn } from "../query/fields.ts";
import { and, type Tree } from "../query/tree.ts";
import { BROWSED } from "../records/marks.ts";
import { BY_ARRIVAL } from "../records/orders.ts";
import { type Search, type Settled, settle } from "../settle.ts";
import { FACETS, numbersIn } from "./definition.ts";
import type { Answer, IndexFinder } from "./finder.ts";

type IndexSearch = Search & { finder: IndexFinder };

/** A facet is shown by its values, or by its least and greatest number or year. */
interface Asked {
  name: string;
  shown: "values" | "numbers" | "years";
}

function attributeOf({ name, shown }: Asked): string {
  if (shown !== "values") return numbersIn(name);
  return isOntologyField(name) ? `fields.${name}` : name;
}

function usualFacets({ role }: Caller, { fields }: Plan): Asked[] {
  const own = fields.filter(({ origin, facet, retired }) => origin === "admin" && facet && !retired);
  const names = FACETS.filter((name) => role || (name !== "state" && name !== "class"));
  return [...names, ...own.map(({ name }) => name)].map((name) => {
    const matching = matchingIn(fields, name);
    if (matching === "date") return { name, shown: "years" };
    return { name, shown: matching === "number" ? "numbers" : "values" };
  });
}

/** Those of the ontology of all that was found, if it is one. */
async function typedFacets(
  { caller, plan }: Search,
  { facetDistribution, estimatedTotalHits }: Answer,
): Promise<Asked[]> {
  const counts = Object.entries(facetDistribution?.ontology ?? {});
  const [ontology] = counts.find(([, count]) => count === estimatedTotalHits) ?? [];
  const fields = ontology ? ((await typedFields(caller.library)).get(ontology) ?? []) : [];
  // Where an ontology has taken up the name of an admin's field, the admin's definition holds.
  const typed = fields.filter(({ name, isFacet }) => isFacet && !plan.own.some((own) => own.name === name));
  return typed.map(({ name, isNumber }) => ({ name, shown: isNumber ? "numbers" : "values" }));
}

/** The index counts names by their keys. This gives each its commonest spelling among the caller's records. */
async function spelt(caller: Caller, name: string, values: Facet["values"]): Promise<Facet["values"]> {
  if (values.length === 0) return values;
  const [{ spellings }] = await caller.library.db.$queryRaw<[{ spellings: (string | null)[] }]>`
    SELECT json_agg((
      SELECT text FROM "TermCount" WHERE field = ${name} AND key = asked.key AND ${findableTerms(caller)}
      ORDER BY count DESC, text DESC LIMIT 1
    ) ORDER BY place) AS spellings
    FROM unnest(${values.map(({ value }) => value)}::text[]) WITH ORDINALITY asked (key, place)`;
  return values.flatMap(({ count }, at) => {
    const value = spellings[at];
    return value ? { value, count } : [];
  });
}

async function facetOf(caller: Caller, asked: Asked, answer: Answer): Promise<Facet> {
  const { name, shown } = asked;
  if (shown !== "values") {
    const range = answer.facetStats?.[attributeOf(asked)];
    const inYears = range && { min: Math.floor(range.min), max: Math.floor(range.max) };
    return { name, values: [], ...(shown === "years" ? inYears : range) };
  }
  const counts = Object.entries(answer.facetDistribution?.[attributeOf(asked)] ?? {});
  const counted = counts.map(([value, count]) => ({ value, count }));
  const values = BROWSED.includes(name) ? await spelt(caller, name, counted) : counted;
  return {
    name,
    values: values.sort((a, b) => (name === "year" ? 0 : b.count - a.count) || (a.value < b.value ? -1 : 1)),
  };
}

/** How the records of a search divide. `found` is that search, with all of its filters. */
export async function facetsOf(search: IndexSearch, found: Settled): Promise<{ facets: Facet[]; isExact: boolean }> {
  const { caller, plan, finder } = search;
  let isExact = true;
  async function answerOn(tree: Tree, facets: string[]): Promise<Answer> {
    const [answer] = await finder.ask([{ tree, facets }]);
    if (!answer) throw new Error("Meilisearch left a question out of its answer.");
    return answer;
  }
  const isChosen = (name: string): boolean => plan.filters.some(({ field }) => field === name);
  /** A facet that has a choice is counted without it, so that its other values can still be added. */
  async function treeFor(name: string): Promise<Tree> {
    if (!isChosen(name)) return found.likely;
    const others = plan.filters.filter(({ field }) => field !== name);
    const settled = await settle(search, and(plan.query, ...others), [{ order: BY_ARRIVAL }], 0);
    isExact &&= settled.isExact;
    return settled.likely;
  }
  // Each request runs on a core of its own, which the facets of one request do not. Creators cost as much as all the rest.
  const isApart = ({ name }: Asked): boolean => name === "creator" || isChosen(name);
  async function count(facets: Asked[], together: Promise<Answer>): Promise<Facet[]> {
    const answerFor = async (asked: Asked): Promise<Answer> =>
      isApart(asked) ? answerOn(await treeFor(asked.name), [attributeOf(asked)]) : together;
    const counting = facets.map(async (asked) => facetOf(caller, asked, await answerFor(asked)));
    const [counted] = await Promise.all([Promise.all(counting), together]);
    return counted;
  }
  const countTogether = (facets: Asked[]): Promise<Answer> =>
    answerOn(found.likely, uniq(["ontology", ...facets.filter((one) => !isApart(one)).map(attributeOf)]));
  async function countTyped(answer: Answer): Promise<Facet[]> {
    const typed = await typedFacets(search, answer);
    return typed.length > 0 ? count(typed, countTogether(typed)) : [];
  }
  const usual = usualFacets(caller, plan);
  const together = countTogether(usual);
  const facets = (await Promise.all([count(usual, together), together.then(countTyped)])).flat();
  return { facets: facets.filter((facet) => facet.values.length > 0 || "min" in facet), isExact };
}
