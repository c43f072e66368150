import type { PointedFieldInput } from "@/_lib/generated/graphql";
import { tabStore } from "@/_lib/store";
import { folded, slugOf } from "@/_lib/words";
import { lastOf, splitAt } from "../../../../common/non-empty";
import { holderOf, overlap, placeOf, rangeOf } from "./places";

export type Field = PointedFieldInput;
type Value = Field["values"][number];

export interface PointedExamples {
  fields: Field[];
  notRecords: string[];
}

/** By page and kind of teaching. */
export const LESSONS = tabStore<PointedExamples>("listing-lessons");

const ELEMENTS: Record<string, RegExp> = {
  title: /^title$/,
  creator: /^(?:authors?|creators?)$/,
  date: /^(?:date|year)$/,
};

export function withNewField(lesson: PointedExamples, name: string): PointedExamples {
  const isFree = (element: string): boolean => !lesson.fields.some((field) => field.element === element);
  const [element] = Object.entries(ELEMENTS).find(([one, names]) => names.test(folded(name)) && isFree(one)) ?? [];
  const type = /^(?:link|url|pdf)$/.test(folded(name)) ? "LINK" : null;
  return { ...lesson, fields: [...lesson.fields, { name, type, element, values: [] }] };
}

/** An element is given by one field, so any other that gave it ceases to. */
export function withField(lesson: PointedExamples, name: string, change: Partial<Field>): PointedExamples {
  const changed = (field: Field): Field => {
    if (field.name === name) return { ...field, ...change };
    return change.element && field.element === change.element ? { ...field, element: null } : field;
  };
  return { ...lesson, fields: lesson.fields.map(changed) };
}

export function valueAt(range: Range, { type }: Field): Value | undefined {
  if (type !== "LINK") return placeOf(range);
  const links = range.cloneContents().querySelector<HTMLElement>("[data-href]");
  const { at, href } = (holderOf(range)?.closest<HTMLElement>("[data-href]") ?? links)?.dataset ?? {};
  return at !== undefined && href ? { at, text: href } : undefined;
}

/** A value takes the place of any that it overlaps. Pointing at the very same again takes it back. */
export function withValue(page: Document, { values }: Field, value: Value): Value[] {
  const isSame = ({ at, text, before }: Value): boolean =>
    at === value.at && text === value.text && (before ?? 0) === (value.before ?? 0);
  if (values.some(isSame)) return values.filter((one) => !isSame(one));
  const range = rangeOf(page, value);
  return [...values.filter((one) => !range || !overlap(rangeOf(page, one) ?? page.createRange(), range)), value];
}

/** "https://www.example.org/theses" gives "example-org", and "saved/Theses 2001.html" gives "theses-2001". */
export function nameFor(address: string): string {
  const words = /^https?:/.test(address)
    ? new URL(address).hostname.replace(/^www\./, "")
    : lastOf(splitAt(address, "/")).replace(/\.\w+(?: \(\d+\))?$/, "");
  return slugOf(words).slice(0, 60);
}
