import type { Fields } from "@/_lib/definitions";
import { isTypedField } from "@/_lib/fields";
import type { SearchFacetsQuery, SearchQuery } from "@/_lib/generated/graphql";
import { labelOf } from "@/_lib/words";

type Counted = SearchFacetsQuery["search"]["facets"][number];

/** A facet in the words that people read. */
export interface Facet extends Omit<Counted, "values"> {
  label: string;
  /** Its counts include records that may lack a phrase. */
  isEstimate: boolean;
  values: { value: string; count: number; label: string }[];
}

/** What gives facets and their values their names. */
export interface Naming {
  collections: SearchQuery["collections"]["nodes"];
  fields: Fields;
}

export function valueLabel(facet: string, value: string, { collections, fields }: Naming): string {
  if (facet === "collection") return collections.find(({ slug }) => slug === value)?.name ?? value;
  if (facet === "class") return "one class";
  const choice = fields.of(facet).choices.find((one) => one.value === value);
  if (choice) return choice.label;
  return ["state", "type", "ontology"].includes(facet) ? labelOf(value.replaceAll("-", " ")) : value.replace("..", "–");
}

export function facetsOf({ facets, totalIsExact }: SearchFacetsQuery["search"], naming: Naming): Facet[] {
  // A listing's fields come first, since whoever has narrowed to it came for them. The library's own come last.
  const isListed = ({ name }: Counted): boolean => isTypedField(name) && naming.fields.of(name).origin !== "ADMIN";
  return facets
    .filter(({ name }) => name !== "class")
    .toSorted((a, b) => Number(isListed(b)) - Number(isListed(a)))
    .map((facet) => ({
      ...facet,
      isEstimate: !totalIsExact,
      label: naming.fields.of(facet.name).label,
      values: facet.values.map((one) => ({ ...one, label: valueLabel(facet.name, one.value, naming) })),
    }));
}
