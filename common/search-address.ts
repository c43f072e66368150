// The address of the search page holds a whole search. Exports, feeds and saved searches take the same parameters.

/** A choice in one facet: any of some values, or a range. */
export type Clause = { field: string; values: string[] } | { field: string; min?: number; max?: number };

/** These say how the records are shown, and have no bearing on which are found, nor on their order. */
export const DISPLAY_PARAMETERS = ["view", "page"];

const NO_FACETS = ["q", "sort", ...DISPLAY_PARAMETERS];
const BOUND = String.raw`-?(?:\d+\.?\d*|\.\d+)`;
const RANGE = new RegExp(String.raw`^(?<min>${BOUND})?\.\.(?<max>${BOUND})?$`);

/** `creator=Quill, Ada` chooses a value, and `year=1990..1999` a range. */
function clauseOf(field: string, values: string[]): Clause {
  const range = RANGE.exec(values[0] ?? "")?.groups;
  if (!range) return { field, values };
  return { field, min: range.min ? Number(range.min) : undefined, max: range.max ? Number(range.max) : undefined };
}

/** Every other parameter is taken for a facet. Whether the library has that one is for the caller to check. */
export function clausesIn(parameters: URLSearchParams): Clause[] {
  const facets = [...new Set(parameters.keys())].filter((name) => !NO_FACETS.includes(name));
  return facets.map((field) => clauseOf(field, parameters.getAll(field)));
}
