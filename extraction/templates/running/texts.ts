import { readValues } from "../../values/house-form.ts";
import { SINGLE_FIELDS, type Texts } from "../../values/model.ts";
import type { Match } from "./apply.ts";

/** What a template's matches come to by themselves, in house form, before other proposers have their say. */
export function houseFormsOf(matches: Pick<Match, "field" | "text">[]): Texts {
  const texts: Texts = {};
  for (const { field, text } of matches) {
    const values = new Set([...(texts[field] ?? []), ...readValues(field, text).map((value) => value.text)]);
    if (values.size > 0) texts[field] = [...values].slice(0, SINGLE_FIELDS.has(field) ? 1 : undefined);
  }
  return texts;
}
