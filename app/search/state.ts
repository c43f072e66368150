import type { FilterInput } from "@/_lib/generated/graphql";

// The URL holds the whole state of a search. Any parameter but these is a facet.
const OWN = ["q", "sort", "view", "page"];

/** `creator=Quill, Ada` chooses a value, and `year=1990..1999` a range. The route `/export` reads them in the same way. */
export function filtersOf(parameters: URLSearchParams): FilterInput[] {
  // Links that come through other sites bring such parameters as utm_source.
  const facets = [...new Set(parameters.keys())].filter(
    (name) => !OWN.includes(name) && /^(?:\p{L}+(?<!clid)|\p{Lu}[\p{L}\p{N}_.-]*)$/u.test(name),
  );
  return facets.map((facet) => {
    const values = parameters.getAll(facet);
    const [, min, max] = /^(-?[\d.]*?)\.\.(-?[\d.]*)$/.exec(values[0]!) ?? [];
    return min === undefined
      ? { facet, values }
      : { facet, min: min ? Number(min) : null, max: max ? Number(max) : null };
  });
}

/** The same search with some parameters set or, with null, dropped. It starts again at the first page. */
export function changed(parameters: URLSearchParams, changes: Record<string, string | null>): string {
  const next = new URLSearchParams(parameters);
  next.delete("page");
  for (const [name, value] of Object.entries(changes)) {
    if (value) next.set(name, value);
    else next.delete(name);
  }
  return `/search?${next}`;
}

export function toggled(parameters: URLSearchParams, facet: string, value: string): string {
  const next = new URLSearchParams(parameters);
  if (next.has(facet, value)) next.delete(facet, value);
  else next.append(facet, value);
  return changed(next, {});
}
