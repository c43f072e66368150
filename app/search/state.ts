import { partition } from "es-toolkit";
import type { Fields } from "@/_lib/definitions";
import type { FilterInput } from "@/_lib/generated/graphql";
import { pageAskedIn, queryWith } from "@/_lib/parameters";
import { clausesIn } from "../../common/search-address";

export const PAGE_SIZES = { list: 20, covers: 30, table: 50 };
export type HitView = keyof typeof PAGE_SIZES;
export const VIEWS = Object.keys(PAGE_SIZES) as HitView[];

/** The orders that every search has. */
export const ORDERS: Record<string, string> = {
  relevance: "Best match",
  newest: "Newest",
  oldest: "Oldest",
  title: "Title",
  added: "Last added",
};

/** The facets that are no fields. */
const OTHER_FACETS = ["collection", "year", "ontology", "state", "class"];
/** What other sites add to a link. It is not worth a remark. */
const TRACKING = /^(?:ref|utm_\w+|\w+clid)$/;
const LAST_PAGE = 100_000;

/** A search as its address gives it. The address holds its whole state. */
export interface SearchState {
  query: string;
  filters: FilterInput[];
  /** Each choice among the facets, as the address has it. */
  chosen: { facet: string; value: string }[];
  sort: string | undefined;
  view: HitView;
  page: number;
  /** The parameters that mean nothing here. */
  ignored: string[];
}

/** Whether records can be filtered and sorted by a field that is not built in. */
function isComparable(name: string, fields: Fields): boolean {
  const field = [...fields.all, ...fields.retired].find((one) => one.name === name);
  if (!field || field.origin === "BUILT_IN") return false;
  return field.origin !== "ADMIN" || field.facet || ["NUMBER", "DATE", "CHOICE"].includes(field.type);
}

const isFacet = (name: string, fields: Fields): boolean =>
  OTHER_FACETS.includes(name) || fields.of(name).facet || isComparable(name, fields);

const isOrder = (sort: string, fields: Fields): boolean =>
  Object.hasOwn(ORDERS, sort) || isComparable(sort.replace(/^-/, ""), fields);

/** Without the library's fields, it takes the address's word for its facets and its order. */
export function stateOf(given: URLSearchParams, fields?: Fields): SearchState {
  const parameters = new URLSearchParams([...given].filter(([, value]) => value !== ""));
  const clauses = clausesIn(parameters).filter(({ field }) => !TRACKING.test(field));
  const [known, unknown] = partition(clauses, ({ field }) => !fields || isFacet(field, fields));
  const ignored = unknown.map(({ field }) => field);
  const asked = parameters.get("sort");
  const sort = asked && (!fields || isOrder(asked, fields)) ? asked : undefined;
  return {
    query: parameters.get("q") ?? "",
    filters: known.map(({ field, ...choice }) => ({ facet: field, ...choice })),
    chosen: known.flatMap(({ field: facet }) => parameters.getAll(facet).map((value) => ({ facet, value }))),
    sort,
    view: VIEWS.find((name) => name === parameters.get("view")) ?? "list",
    page: Math.min(LAST_PAGE, pageAskedIn(parameters)),
    ignored: [...ignored, ...(asked && !sort ? ["sort"] : [])].map((name) => `${name}=${parameters.get(name)}`),
  };
}

/** The parameters that say which records are found, and in which order. */
export function parametersOf({ query, chosen, sort }: SearchState): URLSearchParams {
  const parameters = new URLSearchParams([["q", query], ...chosen.map(({ facet, value }) => [facet, value])]);
  if (sort) parameters.set("sort", sort);
  return parameters;
}

/** The same search with some parameters set or, with null, dropped. It starts again at the first page. */
export function changed(parameters: URLSearchParams, changes: Record<string, string | null>): string {
  return `/search${queryWith(parameters, { page: null, ...changes })}`;
}

export function toggled(parameters: URLSearchParams, facet: string, value: string): string {
  const next = new URLSearchParams(parameters);
  if (next.has(facet, value)) next.delete(facet, value);
  else next.append(facet, value);
  return changed(next, {});
}
