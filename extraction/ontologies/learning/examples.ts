import { maxBy, sumBy, zip } from "es-toolkit";
import { mapNonEmpty, type NonEmpty } from "../../../common/non-empty.ts";
import { InputError } from "../../input-error.ts";
import { dateOrderOf, datesIn } from "../../listings/fields/dates.ts";
import { namesIn } from "../../listings/fields/names.ts";
import { recognise } from "../../listings/fields/recognisers.ts";
import type { ValueLimits } from "../../listings/fields/typed-values.ts";
import type { Node, Page } from "../../listings/page/page.ts";
import { shareOf } from "../../lists.ts";
import { lengthOf, overlaps } from "../../spans.ts";
import type { DateOrder } from "../../values/dates/dates.ts";
import { fold } from "../../values/text.ts";
import type { Ontology, ValueType } from "../model.ts";
import type { ExamplePage, ExampleValue, OntologyLesson } from "./model.ts";
import { linksTo, nodeAt, type Occurrence, occurrencesOf, printingsOf } from "./occurrences.ts";

export interface TaughtField extends ValueLimits {
  /** As the examples spell it. */
  given: string;
  name: string;
  repeats: boolean;
}

/** A value of an example. `record` is that example's place among its page's. */
export interface WantedValue {
  record: number;
  text: string;
  occurrences: Occurrence[];
}

export interface TaughtRecord {
  /** By the field's name in the ontology. An empty list says that there is none. */
  values: Map<string, WantedValue[]>;
  isPointed: boolean;
}

export interface TaughtPage {
  page: Page;
  examples: TaughtRecord[];
  notRecords: Node[];
  dateOrder: DateOrder | undefined;
}

/** What a field's name suggests, where its values leave a choice. */
export const NAMED = {
  link: /^(?:link|url|href|pdf|file|download)s?$|(?:link|url)$/i,
  money: /price|cost|fee$|salary|rent$/i,
  creator: /^(?:authors?|creators?|writers?|auteurs?|autor(?:e[ns])?|verfasser)$/i,
  date: /date|datum|fecha|^published$|^issued$/i,
  code: /^(?:no|nr|id|code|isbn|issn|doi|sku|ref|reference|identifier)$|number$/i,
};
const PLAIN_NUMBER = /^\d+(?:[, .]\d{3})*(?:[.,]\d+)?$/;
const AMOUNT = /^(?:[A-Z]{0,2}\p{Sc}|[A-Z]{3} ) ?\d[\d,. ]*$|^\d[\d,. ]*(?:,-)? ?(?:\p{Sc}|USD|EUR|GBP|CHF|kr|zł)$/u;
const LABEL = /^[^:\d\n]{2,30}:\s+(?=\S)/;
export const LONGEST = { text: 20_000, link: 2000, name: 200, number: 20, money: 20, date: 10, phone: 20 };

/** "list price" is `ListPrice`. */
function objectSetName(given: string): string {
  const words = given.normalize("NFC").match(/[\p{L}\d_]+/gu) ?? [];
  const name = words.map((word) => word.replace(/^./u, (letter) => letter.toUpperCase())).join("");
  return /^\p{Lu}/u.test(name) || !name ? name : `Field${name}`;
}

interface PrintedPage {
  page: Page;
  text: string;
}

function isPrice({ page, text }: PrintedPage): boolean {
  const amounts = recognise(page, "money");
  return occurrencesOf(page, "money", text).some((number) => amounts.some((amount) => overlaps(amount, number)));
}

/** A type must lose nothing that the examples show: "007" and "2.10" are text. */
function typeOf(name: string, values: PrintedPage[], isCreator: boolean): ValueType {
  const mostly = (test: (value: PrintedPage) => boolean): boolean => shareOf(values, test) > 0.5;
  const all = (pattern: RegExp): boolean => values.every(({ text }) => pattern.test(text));
  const isPrinted = mostly(({ page, text }) => printingsOf(page, text).length > 0);
  const isLinked = mostly(({ page, text }) => /[./?]/.test(text) && linksTo(page, text).length > 0);
  if (isLinked ? !isPrinted || NAMED.link.test(name) || all(/^https?:/) : NAMED.link.test(name) && !isPrinted)
    return "link";
  if (values.every(({ text }) => AMOUNT.test(text) || PLAIN_NUMBER.test(text))) {
    const hasCents = values.some(({ text }) => /[.,]\d\d$/.test(text));
    if (!all(PLAIN_NUMBER) || NAMED.money.test(name) || (hasCents && mostly(isPrice))) return "money";
    if (NAMED.date.test(name) && all(/^\d{4}$/)) return "date";
    const isCode = NAMED.code.test(name) || !all(/^(?!0\d|\d{9}|.*\.\d?0$|.*\.\d{3})/);
    return isCode && isPrinted ? "text" : "number";
  }
  const isDate = ({ text }: PrintedPage): boolean => {
    const [date] = datesIn(text, { start: 0, end: text.length });
    return date !== undefined && lengthOf(date) > (NAMED.date.test(name) ? 0.35 : 0.6) * text.length;
  };
  if (values.every(isDate) && !NAMED.code.test(name)) return "date";
  if (NAMED.money.test(name) && all(/\p{Sc} ?\d|\d ?\p{Sc}/u)) return "money";
  return isCreator || (all(/^[^,\d]+, [^,\d]+$/) && !isPrinted) ? "name" : "text";
}

/** One who points at "Speaker: Ada Quill" means Ada Quill. */
function unlabelled(page: Page, { text, at }: ExampleValue): string {
  const label = at !== undefined && LABEL.exec(text)?.[0];
  return (label && page.text.split(label.trim()).length > 3 ? text.slice(label.length) : text).trim();
}

function parted(type: ValueType, text: string): string[] {
  const names = type === "name" ? namesIn(text, { start: 0, end: text.length }) : [];
  return names.length > 1 ? names.map(({ start, end }) => text.slice(start, end)) : [text];
}

/** The fields that a lesson's examples have values of, in the order in which they first come. */
export function fieldsIn(lesson: OntologyLesson, pages: Page[], known: Ontology | undefined): TaughtField[] {
  const lists = zip(lesson.pages, pages).flatMap(([{ records }, page]) =>
    records.flatMap(Object.entries<ExampleValue[]>).map(([given, values]) => ({
      given,
      values: values.map((value) => ({ page, text: unlabelled(page, value) })).filter(({ text }) => text),
    })),
  );
  const fields = new Map<string, TaughtField>();
  for (const { given, values } of lists) {
    if (values.length === 0 || fields.has(fold(given))) continue;
    const name = objectSetName(given);
    if (!name) throw new InputError("BAD_EXAMPLES", `A field's name needs a letter, and "${given}" has none.`);
    const own = lists.filter((list) => fold(list.given) === fold(given)).map((list) => list.values);
    const old = known?.fields.find((field) => fold(field.name) === fold(name));
    const { creator, contributor } = lesson.dublinCore ?? {};
    const isCreator = NAMED.creator.test(name) || creator === given || contributor === given;
    const type = lesson.types?.[given] ?? typeOf(name, own.flat(), isCreator);
    const repeats = own.some((list) => list.length > 1) || (type === "name" && isCreator);
    const fresh = { given, name, type, repeats, maxLength: LONGEST[type], except: [] };
    fields.set(fold(given), old ? { ...old, given, repeats: old.max > 1 } : fresh);
  }
  return [...fields.values()];
}

/** Finds each value of a page's examples in the page. */
export function taughtPage(page: Page, { records, notRecords = [] }: ExamplePage, fields: TaughtField[]): TaughtPage {
  const examplesBy = (dateOrder: DateOrder | undefined): TaughtRecord[] =>
    records.map((given, record) => {
      const values: TaughtRecord["values"] = new Map();
      for (const [name, list] of Object.entries(given)) {
        const field = fields.find((one) => fold(one.given) === fold(name));
        if (!field) continue;
        const wanted = list.flatMap((value) => {
          const at = value.at === undefined ? undefined : nodeAt(page, value.at);
          return parted(field.type, unlabelled(page, value))
            .filter(Boolean)
            .map((text) => ({ record, text, occurrences: occurrencesOf(page, field.type, text, at, dateOrder) }));
        });
        values.set(field.name, wanted);
      }
      return { values, isPointed: Object.values(given).some((list) => list.some(({ at }) => at !== undefined)) };
    });
  // Where the page does not tell day from month, examples in plain form may.
  const isOpen = !dateOrderOf(page) && fields.some(({ type }) => type === "date");
  const orders: NonEmpty<DateOrder | undefined> = isOpen
    ? [undefined, "day-first", "month-first"]
    : [dateOrderOf(page)];
  const seen = ({ examples }: { examples: TaughtRecord[] }): number =>
    sumBy(examples, ({ values }) => [...values.values()].flat().filter(({ occurrences }) => occurrences[0]).length);
  const readings = mapNonEmpty(orders, (dateOrder) => ({ dateOrder, examples: examplesBy(dateOrder) }));
  const best = maxBy(readings, seen);
  return { page, ...best, notRecords: notRecords.flatMap((path) => nodeAt(page, path) ?? []) };
}
