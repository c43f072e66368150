import { uniq } from "es-toolkit";
import type { Settings } from "meilisearch";
import { BUILT_IN } from "../../../../extraction/values/fields.ts";
import { matchingOf, type Searched } from "../query/fields.ts";
import { ARRIVAL_ORDER, TITLE_ORDER } from "./numbers.ts";

export const FIELD_FACETS = BUILT_IN.filter(({ facet }) => facet).map(({ name }) => name);

/** The order in which facets are shown. Any others come before the last three. */
const LEADING_FACETS = ["collection", "creator", "year", "type"];

/** Beside these, the fields that are not built in can be facets, under `fields`. */
export const FACETS = uniq([...LEADING_FACETS, ...FIELD_FACETS, "ontology", "state", "class"]);

/** Whether it is under `fields`. Every text there costs time at each change, so an admin's is only if it is a facet. */
export const isFilterable = (field: Searched & { facet?: boolean }): boolean =>
  field.origin !== "built in" && (field.facet === true || matchingOf(field) !== "words");

/** Where a field's numbers are. They are apart from `fields`, since newer releases compare a range with texts too. */
export const numbersIn = (field: string): string => (field === "year" || field === "date" ? field : `numbers.${field}`);

export const RECORD_INDEX: { uid: string; version: number; settings: Settings } = {
  uid: "recto-records",
  // Raise it when the shape of the entries changes, and every library rebuilds.
  version: 7,
  settings: {
    // Meilisearch would index every attribute as text unless it is given one.
    searchableAttributes: ["state"],
    // It unpacks these for every hit, asked for or not.
    displayedAttributes: ["id"],
    filterableAttributes: ["code", "published", "date", "fields", "numbers", ...FACETS, "words"],
    sortableAttributes: ["fields", "date", "titleLength", ...TITLE_ORDER.attributes, ...ARRIVAL_ORDER.attributes],
    rankingRules: ["sort"],
    faceting: { maxValuesPerFacet: 200, sortFacetValuesBy: { "*": "count", year: "alpha", code: "alpha" } },
    pagination: { maxTotalHits: 10_000_000 },
  },
};
