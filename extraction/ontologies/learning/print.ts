import { InputError } from "../../input-error.ts";
import { shareOf } from "../../lists.ts";
import { didYouMean } from "../../syntax/problem.ts";
import type { Field } from "../../values/model.ts";
import { fold } from "../../values/text.ts";
import { NAMED, type TaughtField } from "./examples.ts";
import { printFrame, printRelationship, type ValuesInRecord } from "./frames.ts";
import type { OntologyLesson } from "./model.ts";
import { printBlock } from "./print-site.ts";

export type ValuesByField = Map<TaughtField, ValuesInRecord[]>;
export type TaughtFields = Map<Field, TaughtField>;

const GUESSES: [Field, (field: TaughtField) => boolean][] = [
  ["title", ({ name }) => /^(?:title|titel|titre|título|titolo)$/i.test(name)],
  ["title", ({ name, type }) => type === "text" && /title|name|head/i.test(name)],
  ["title", ({ name, type, repeats }) => type === "text" && !repeats && !NAMED.code.test(name)],
  ["creator", ({ name }) => NAMED.creator.test(name)],
  ["date", ({ name, type }) => type === "date" && NAMED.date.test(name)],
  ["date", ({ name }) => /^year$/i.test(name)],
  ["identifier", ({ name }) => /^(?:isbn|issn|doi|identifier|number|reportnumber)$/i.test(name)],
  ["publisher", ({ name }) => /^publisher$/i.test(name)],
  ["abstract", ({ name }) => /^(?:abstract|summary|description)$/i.test(name)],
  ["subject", ({ name }) => /^(?:subjects?|keywords?|tags?|topics?)$/i.test(name)],
  ["relation", ({ type }) => type === "link"],
];

/** The lesson's own choices, and a guess by name and type for what it leaves open. */
export function dublinCoreOf({ dublinCore = {} }: OntologyLesson, fields: TaughtField[]): TaughtFields {
  const mapping: TaughtFields = new Map();
  const names = fields.map(({ given }) => given);
  for (const [element, given] of Object.entries(dublinCore).filter(([, name]) => name)) {
    const field = fields.find((one) => fold(one.given) === fold(given));
    if (!field)
      throw new InputError(
        "BAD_EXAMPLES",
        `The ${element} is to be "${given}", but no example has it.${didYouMean(given, names)}`,
      );
    mapping.set(element as Field, field);
  }
  for (const [element, fits] of GUESSES) {
    const field = fields.find((one) => fits(one) && ![...mapping.values()].includes(one));
    if (field && !mapping.has(element)) mapping.set(element, field);
  }
  return mapping;
}

const isUsual = (readings: ValuesInRecord[]): boolean => shareOf(readings, ({ found }) => found.length > 0) >= 0.9;

function isUnique(readings: ValuesInRecord[]): boolean {
  const values = readings.map(({ found }) => found[0]?.value);
  return isUsual(readings) && new Set(values).size === values.length;
}

/** All of a new ontology but its sites. */
export function printOntology(
  readings: ValuesByField,
  mapping: TaughtFields,
  lead: TaughtField,
  keywords: string[],
): string {
  const fields = [...readings.keys()];
  const object =
    ["Record", "Entry", "Listed"].find((name) => !fields.some((field) => field.name === name)) ?? "Listed_";
  const fieldsWhere = (holds: (field: TaughtField, own: ValuesInRecord[]) => boolean): TaughtField[] =>
    [...readings].filter(([field, own]) => holds(field, own)).map(([field]) => field);
  const required = [lead, ...fieldsWhere((field, own) => field !== lead && isUsual(own))];
  const keys = fieldsWhere(
    (field, own) => (field.type === "link" || field === mapping.get("identifier")) && isUnique(own),
  );
  const clauses = [
    keywords.length > 0 && `keyword "\\b(?:${keywords.join("|")})\\b"`,
    ...required.map(({ name }) => `require ${name}`),
    ...keys.map(({ name }) => `key ${name}`),
  ];
  const relationships = Array.from(readings, ([field, own]) => printRelationship(object, field, own));
  const mapped = [...mapping].filter(([, field]) => readings.has(field));
  const forms = mapped.map(([element, { name }]) => `${element} "{${name}}"`);
  return [
    [`${object} [-> object];`, ...relationships].join("\n"),
    printBlock(`${object} matches`, clauses),
    ...Array.from(readings, ([field, own]) => printFrame(field, own, field === lead)),
    printBlock("dublin-core", forms),
  ].join("\n\n");
}
