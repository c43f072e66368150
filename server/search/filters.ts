import { isOntologyField } from "../../extraction/values/model.ts";
import { codeOf } from "./numbers.ts";
import type { Clause } from "./query.ts";
import { facetValue, marksOf, nameMarks } from "./record-index.ts";

export const quoted = (text: string): string => `"${facetValue(text).replaceAll('"', '\\"')}"`;
export const oneOf = (attribute: string, values: readonly string[]): string =>
  `${attribute} IN [${values.map(quoted).join(",")}]`;
const oneCodeOf = (attribute: string, texts: readonly string[]): string =>
  `${attribute} IN [${texts.map(codeOf).join()}]`;
export const amongRecords = (ids: readonly string[]): string => oneCodeOf("code", ids);
export const attributeOf = (facet: string): string => (isOntologyField(facet) ? `fields.${facet}` : facet);

/** A choice among a facet's values, or a range of them, as a filter of Meilisearch. */
export function facetFilter(clause: Clause): string[] {
  const attribute = quoted(attributeOf(clause.field));
  if ("values" in clause) return [oneOf(attribute, clause.values)];
  const bound = (sign: string, value: number | undefined): string[] =>
    value === undefined ? [] : [`${attribute} ${sign} ${value.toFixed(4)}`];
  return [...bound(">=", clause.min), ...bound("<=", clause.max)];
}

const BY_WORDS = new Set(["title", "creator", "subject", "publisher", "identifier"]);

/** A fielded part of a query. Unlike a facet's value, it need only be some of the field's words. */
export function queryFilter(clause: Clause): string[] {
  if (!("values" in clause) || !BY_WORDS.has(clause.field)) return facetFilter(clause);
  const [text = ""] = clause.values;
  const name = clause.field === "creator" ? nameMarks(text) : undefined;
  // A given name also finds those who are catalogued with just its initial.
  if (name)
    return [oneCodeOf("marks", name.hasGiven ? [name.full, name.initial.replace("initial", "name")] : [name.initial])];
  return marksOf(clause.field, text).map((mark) => oneCodeOf("marks", [mark]));
}
