import type { Value } from "../../../extraction/values/model.ts";
import { expectedIn, ownForm } from "../../../extraction/values/own-values.ts";
import { refuse } from "../core/input.ts";
import { extractionOf, type RecordValues } from "../records/model/draft.ts";
import { type GivenField } from "../records/model/given.ts";
import type { OwnField } from "./own-fields.ts";

// Values against their field's definition. One that a record holds already always passes, whatever the definition has become.

/** A text as an admin's field stores it. It is refused if the field takes no such value. */
function checkedOwnText(field: OwnField, text: string): string {
  if (field.retired) refuse(`The field “${field.label}” is retired, and takes no new values.`);
  return ownForm(field, text) ?? refuse(`“${field.label}” takes ${expectedIn(field)}. "${text}" is not that.`);
}

/** A field that a person gave, in the form that its definition asks for, if an admin has defined it. */
export function asDefined(given: GivenField, own: readonly OwnField[], held: readonly string[] = []): GivenField {
  const field = own.find(({ name }) => name === given.name);
  if (!field) return given;
  if (!field.repeatable && given.values.length > Math.max(1, held.length))
    refuse(`“${field.label}” takes at most one value.`);
  const values = given.values.map((value) =>
    held.includes(value.text) ? value : { ...value, text: checkedOwnText(field, value.text) },
  );
  return { ...given, values };
}

/** A collection's default values, with those that are new checked. */
export function defaultsAsDefined(
  defaults: Record<string, string[]>,
  own: readonly OwnField[],
  held: Partial<Record<string, string[]>> = {},
): Record<string, string[]> {
  const checkedTexts = (name: string, texts: string[]): string[] =>
    asDefined({ name, values: texts.map((text) => ({ text })) }, own, held[name]).values.map(({ text }) => text);
  return Object.fromEntries(Object.entries(defaults).map(([name, texts]) => [name, checkedTexts(name, texts)]));
}

function fitting(read: Value[], field: OwnField, held: Value[]): Value[] {
  const fitted = read.flatMap((value) => {
    const text = held.find(({ printed }) => printed === value.printed)?.text ?? ownForm(field, value.text);
    return text === undefined ? [] : { ...value, text };
  });
  return field.repeatable ? fitted : fitted.slice(0, Math.max(1, held.length));
}

/** A source as it gives values to a record. A template knows no definitions, so what it read is put in form here, or left out. */
export function withDefinedReadings<Source extends { extraction: unknown }>(
  source: Source,
  own: readonly OwnField[],
  held: RecordValues,
): Source {
  const extraction = extractionOf(source);
  const fitted = own.flatMap((field): [string, Value[]][] => {
    const read = extraction.values[field.name];
    return read ? [[field.name, fitting(read, field, held[field.name] ?? [])]] : [];
  });
  if (fitted.length === 0) return source;
  return { ...source, extraction: { ...extraction, values: { ...extraction.values, ...Object.fromEntries(fitted) } } };
}
