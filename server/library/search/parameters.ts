import { clausesIn, DISPLAY_PARAMETERS } from "../../../common/search-address.ts";
import { refuse } from "../core/input.ts";
import type { SearchRequest } from "./model.ts";

/** An export may name its records by their ids. */
const APART = ["id", ...DISPLAY_PARAMETERS];
const MEANT_AS_RANGE = /^-?[\d.]*\.\.-?[\d.]*$/;

/** Only those that make the search, in a fixed order, so that one search has one spelling. */
export function essentialParameters(parameters: URLSearchParams): URLSearchParams {
  const kept = [...parameters].filter(([name, value]) => !APART.includes(name) && (name !== "q" || value !== ""));
  const essential = new URLSearchParams(kept);
  essential.sort();
  return essential;
}

export function searchIn(parameters: URLSearchParams): Pick<SearchRequest, "query" | "filters" | "sort"> {
  const filters = clausesIn(parameters).filter(({ field }) => !APART.includes(field));
  const values = filters.flatMap((clause) => ("values" in clause ? clause.values.slice(0, 1) : []));
  const mistyped = values.find((value) => MEANT_AS_RANGE.test(value));
  if (mistyped) refuse(`"${mistyped}" is no range of numbers. Write one as 1990..1999.`);
  return { query: parameters.get("q") ?? undefined, sort: parameters.get("sort") ?? undefined, filters };
}
