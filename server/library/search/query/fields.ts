import type { FieldDefinition } from "../../../../extraction/values/fields.ts";
import { parseName } from "../../../../extraction/values/names/names.ts";
import { languageOf } from "../../../../extraction/values/vocabularies/languages.ts";
import { licenceOf } from "../../../../extraction/values/vocabularies/licences.ts";
import { workTypeOf } from "../../../../extraction/values/vocabularies/types.ts";
import { wordsOf } from "./words.ts";

/**
 * How a query finds a field: by some of its words, by a whole value, or by a range of numbers or dates. A field that
 * no admin has typed may hold anything, and is found by `either` a whole value or a range.
 */
export type Matching = "words" | "whole" | "number" | "date" | "either";

export type Searched = Pick<FieldDefinition, "name" | "type" | "origin">;

/** Addresses and ids, whose parts are no words. */
export const isWordless = ({ name, type }: Searched): boolean =>
  type === "record" || name === "relation" || name === "PDF";

export function matchingOf(field: Searched): Matching {
  const { origin, type } = field;
  if (origin === "ontology" || origin === "undefined") return "either";
  if (type === "number" || type === "date") return type;
  return type === "choice" || (origin === "built in" && isWordless(field)) ? "whole" : "words";
}

/** What is no field, such as a collection, is found whole. */
export function matchingIn(fields: readonly Searched[], name: string): Matching {
  const field = fields.find((one) => one.name === name);
  return field ? matchingOf(field) : "whole";
}

/** The last word of a person's family name, and the first of the given ones. Nothing unless the text has both. */
export function personIn(text: string): { family: string; given: string } | undefined {
  const name = parseName(text);
  const family = wordsOf(name?.family ?? "").at(-1);
  const given = wordsOf(name?.given ?? "")[0];
  return family && given ? { family, given } : undefined;
}

const VOCABULARIES: Partial<Record<string, (text: string) => { code: string } | undefined>> = {
  type: workTypeOf,
  language: languageOf,
  licence: licenceOf,
};

/** The one entry under which a facet shows all the spellings of a value: "fr" for "French" and "fre". */
export const facetEntry = (field: string, text: string): string => VOCABULARIES[field]?.(text)?.code ?? text;

/** The first and the last that an ISO date covers, as numbers that keep their order: 1996-03-14 is 1996.0314. */
export function dateSpan(date: string): [number, number] {
  const [year, month, day] = date.split("-");
  const filledWith = (open: string): number => Number(`${year}.${month ?? open}${day ?? open}`);
  return [filledWith("00"), filledWith("99")];
}

/** Where a date begins, if the text is one. */
export const dateNumber = (text: string): number | undefined =>
  /^\d{4}(?:-\d\d){0,2}$/.test(text) ? dateSpan(text)[0] : undefined;

/** What a range is compared with, if the text is such a value. */
export function numberFor(matching: Matching, text: string): number | undefined {
  if (matching === "date") return dateNumber(text);
  const form = matching === "number" ? /^-?\d+(?:\.\d+)?$/ : /^\d+(?:\.\d+)?$/;
  return (matching === "number" || matching === "either") && form.test(text) ? Number(text) : undefined;
}
