import { builtInField } from "../../../../extraction/values/fields.ts";
import { NAME_FIELDS } from "../../../../extraction/values/model.ts";
import type { OwnField } from "../../fields/own-fields.ts";
import { allTexts, valuesOf } from "../../records/model/draft.ts";
import { yearOf } from "../../records/store/terms.ts";
import { dateNumber, type Matching, matchingOf, numberFor, type Searched } from "../query/fields.ts";
import type { Searchable } from "./load.ts";
import { hasMark, identifierMarks, nameMarks, openMark, valueMark } from "./marks.ts";

/** A field of one record. */
export interface Filled extends Searched {
  matching: Matching;
  public: boolean;
  facet: boolean;
  texts: string[];
}

export function filledFields(record: Searchable, own: readonly OwnField[]): Filled[] {
  return Object.entries(allTexts(valuesOf(record))).map(([name, texts]) => {
    const definition = builtInField(name) ?? own.find((field) => field.name === name);
    const field = definition ?? ({ name, type: "text", origin: "undefined", public: true, facet: false } as const);
    return { ...field, matching: matchingOf(field), texts };
  });
}

/** What a record can be filtered by beside its fields. */
export function standingOf(record: Searchable): Partial<Record<string, string>> {
  return {
    collection: record.collection.slug,
    state: record.state,
    class: record.classId ?? undefined,
    ontology: record.sources.find(({ ontology }) => ontology)?.ontology ?? undefined,
    year: yearOf(valuesOf(record).date?.[0]?.text),
  };
}

function fieldMarks({ name, origin, matching, facet, texts, public: isPublic }: Filled): string[] {
  const marks = [hasMark(name)];
  if (origin !== "built in" && isPublic) marks.push(openMark(name));
  if (name === "identifier") marks.push(...texts.flatMap(identifierMarks));
  if (NAME_FIELDS.has(name)) marks.push(...texts.flatMap((text) => nameMarks(name, text)));
  if (name !== "date" && (facet || matching !== "words"))
    marks.push(...texts.map((text) => valueMark(name, matching, text)));
  return marks;
}

export function marksOf(record: Searchable, fields: Filled[]): string[] {
  const standing = Object.entries(standingOf(record));
  return [
    ...standing.flatMap(([name, text]) => (text ? valueMark(name, "whole", text) : [])),
    ...fields.flatMap(fieldMarks),
  ];
}

/** A record's own date counts by its year at least. */
export const dayOf = (date: string | undefined): number | undefined =>
  dateNumber(date?.slice(0, 10) ?? "") ?? dateNumber(yearOf(date) ?? "");

/** By field: what its ranges are compared with. A value from before the field was a number or a date is left out. */
export function numbersOf(fields: Filled[]): Partial<Record<string, number[]>> {
  const numbers: Record<string, number[]> = {};
  for (const { name, matching, texts } of fields) {
    const own = name === "date" ? [dayOf(texts[0])] : texts.map((text) => numberFor(matching, text));
    const known = own.filter((number) => number !== undefined);
    if (known.length > 0) numbers[name] = known;
  }
  return numbers.date ? { ...numbers, year: numbers.date.map(Math.floor) } : numbers;
}
