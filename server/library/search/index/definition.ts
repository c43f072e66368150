import type { Settings } from "meilisearch";
import { BUILT_IN } from "../../../../extraction/values/fields.ts";
import { matchingOf, type Searched } from "../query/fields.ts";
import type { RankingScope, Scope } from "../query/tree.ts";
import { TITLE_BYTES } from "../records/orders.ts";
import { orderBy } from "./numbers.ts";

export const FIELD_FACETS = BUILT_IN.filter(({ facet }) => facet).map(({ name }) => name);

/** The order in which facets are shown. Any others come before the last three. */
const LEADING_FACETS = ["collection", "creator", "year", "type"];

/** Beside these, the fields that are not built in can be facets, under `fields`. */
export const FACETS = [...new Set([...LEADING_FACETS, ...FIELD_FACETS, "ontology", "state", "class"])];

/** Whether it is under `fields`. Every text there costs time at each change, so an admin's is only if it is a facet. */
export const isFilterable = (field: Searched & { facet?: boolean }): boolean =>
  field.origin !== "built in" && (field.facet === true || matchingOf(field) !== "words");

export const TITLE_ORDER = orderBy("titleOrder", TITLE_BYTES);
/** An id begins with its time. Those of one millisecond count up in their last letters. */
export const ARRIVAL_ORDER = orderBy("arrival", 18);

/** The attribute that holds the codes of each scope's words. */
export const WORDS_IN: Record<Scope | RankingScope, string> = {
  title: "wordsOfTitle",
  names: "wordsOfNames",
  abstract: "wordsOfAbstract",
  other: "wordsOfOther",
  added: "wordsOfAdded",
  frequent: "wordsOftenUsed",
  closedFrequent: "wordsOftenUsedInClosed",
  closed: "wordsOfClosed",
  files: "wordsOfFiles",
};

export const RECORD_INDEX: { uid: string; version: number; settings: Settings } = {
  uid: "recto-records",
  // Raise it when the shape of the entries changes, and every library rebuilds.
  version: 5,
  settings: {
    // Meilisearch would index every attribute as text unless it is given one.
    searchableAttributes: ["state"],
    // It unpacks these for every hit, asked for or not.
    displayedAttributes: ["id"],
    filterableAttributes: ["code", "published", "marks", "fields", "numbers", ...FACETS, ...Object.values(WORDS_IN)],
    sortableAttributes: ["fields", "numbers", "titleLength", ...TITLE_ORDER.attributes, ...ARRIVAL_ORDER.attributes],
    rankingRules: ["sort"],
    faceting: { maxValuesPerFacet: 200, sortFacetValuesBy: { "*": "count", year: "alpha" } },
    pagination: { maxTotalHits: 10_000_000 },
  },
};
