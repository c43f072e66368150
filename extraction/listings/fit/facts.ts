import { sumBy } from "es-toolkit";
import { meanOf } from "../../lists.ts";
import type { Ontology } from "../../ontologies/model.ts";
import { remembered } from "../../remembered.ts";
import { contains, lengthOf, linesOf } from "../../spans.ts";
import type { Assigned } from "../draft.ts";
import { GUESS, type Match } from "../fields/matches.ts";
import { likenessToName } from "../fields/names.ts";

const LONG_LINE = 150;

export const isSure = ({ weight }: Match): boolean => weight > GUESS + 0.15;

const titleFieldsOf = remembered(({ dublinCore, fields }: Ontology): string[] => {
  const forms = dublinCore.filter(({ element }) => element === "title").flatMap((mapping) => mapping.forms);
  const named = fields.filter(({ name }) => forms.some((form) => form.includes(`{${name}}`)));
  return (named.length > 0 ? named : fields).map(({ name }) => name);
});

/** The values of which a record's title is made. */
export function titleOf(values: Match[], ontology: Ontology): string {
  return values.flatMap(({ field, value }) => (titleFieldsOf(ontology).includes(field.name) ? value : [])).join();
}

/** The share of a record's own text that its values are. A long line, such as an abstract, counts as a short one. */
export function explainedShare({ draft: { span }, values }: Assigned): number {
  const own = values.filter((match) => match.field.type !== "link" && contains(span, match));
  const lines = linesOf(own[0]?.page.text ?? "", span);
  return Math.min(1, sumBy(own, lengthOf) / (sumBy(lines, (line) => Math.min(lengthOf(line), LONG_LINE)) || 1));
}

/** From 0 to 1: how like people's a record's first names are. Without any, nothing speaks against them. */
export function nameLikeness(values: Match[]): number {
  const names = values.filter(({ field }) => field.type === "name").slice(0, 2);
  return names.length > 0 ? meanOf(names, ({ value }) => Math.min(1, likenessToName(value) / 0.8)) : 1;
}
