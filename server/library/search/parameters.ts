import { InputError } from "../../../extraction/input-error.ts";
import type { Clause, SearchRequest } from "./model.ts";

// The address of the search page holds a whole search. Exports, feeds and saved searches take the same parameters.

/** These have no bearing on what a search finds, nor on its order. */
const APART = ["id", "view", "page"];

/** Only those that make the search, in a fixed order, so that one search has one spelling. */
export function essentialParameters(parameters: URLSearchParams): URLSearchParams {
  const kept = [...parameters].filter(([name, value]) => !APART.includes(name) && (name !== "q" || value !== ""));
  const essential = new URLSearchParams(kept);
  essential.sort();
  return essential;
}

export function searchIn(parameters: URLSearchParams): Pick<SearchRequest, "query" | "filters" | "sort"> {
  const facets = [...new Set(parameters.keys())].filter((name) => !["q", "sort", ...APART].includes(name));
  return {
    query: parameters.get("q") ?? undefined,
    sort: parameters.get("sort") ?? undefined,
    filters: facets.map((field) => filterOf(field, parameters.getAll(field))),
  };
}

/** `creator=Quill, Ada` chooses a value, and `year=1990..1999` a range. */
function filterOf(field: string, values: string[]): Clause {
  const [, min, max] = /^(-?[\d.]*?)\.\.(-?[\d.]*)$/.exec(values[0] ?? "") ?? [];
  if (min === undefined) return { field, values };
  if (Number.isNaN(Number(min)) || Number.isNaN(Number(max)))
    throw new InputError("BAD_INPUT", `"${values[0]}" is no range of numbers. Write one as 1990..1999.`);
  return { field, min: min ? Number(min) : undefined, max: max ? Number(max) : undefined };
}
