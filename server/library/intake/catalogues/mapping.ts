import { EntryBuilder } from "../../../../extraction/catalogues/entry.ts";
import type { CatalogueEntry } from "../../../../extraction/catalogues/model.ts";
import type { FieldDefinition } from "../../../../extraction/values/fields.ts";
import { LONGEST_VALUE, MOST_VALUES } from "../../../../extraction/values/limits.ts";
import {
  type Field,
  FIELDS,
  isField,
  SINGLE_FIELDS,
  statedValue,
  type Value,
  type Values,
} from "../../../../extraction/values/model.ts";
import { ownForm } from "../../../../extraction/values/own-values.ts";
import { capitalise, fold } from "../../../../extraction/values/text.ts";
import { refuse } from "../../core/input.ts";

/** With the record's source, where only members see it. So nothing is lost, and nothing private is published. */
export const KEEP = "keep";
export const OMIT = "omit";

/** By a leftover's name: `KEEP`, `OMIT`, or the name of a field. */
export type Mapping = Record<string, string>;

/** What a person wants of one leftover. */
export interface LeftoverChoice {
  name: string;
  to?: string;
  /** `to` is a field of the library's own, which is made if need be. Without `to`, it is named after the leftover. */
  local?: boolean;
}

type Own = readonly FieldDefinition[];

/** A name for an admin's field that holds a leftover: "DescriptionProvenance" for "dc.description.provenance". */
export function localNameOf(leftover: string): string {
  const words = leftover.replace(/^(?:dc|dcterms|field|local)\./, "").match(/[\p{L}\p{N}]+/gu) ?? [];
  const name = words.map((word) => (/\p{Lu}/u.test(word.charAt(0)) ? word : capitalise(word))).join("");
  return (/^\p{Lu}/u.test(name) ? name : `Field${name}`).slice(0, 100);
}

/** It refuses a choice of a field that there is not, unless that is to be made. */
export function mappingOf(choices: LeftoverChoice[], own: Own): Mapping {
  const usable = own.filter(({ retired }) => !retired).map(({ name }) => name);
  function targetOf({ name, to, local }: LeftoverChoice): string {
    const wanted = to?.trim() || (local ? localNameOf(name) : "");
    const targets = local ? usable : [KEEP, OMIT, ...FIELDS, ...usable];
    const known = targets.find((one) => one === wanted) ?? targets.find((one) => fold(one) === fold(wanted));
    if (known || local) return known ?? wanted;
    refuse(`There is no field "${wanted}" for "${name}". The fields are ${[...FIELDS, ...usable].join(", ")}.`);
  }
  return Object.fromEntries(choices.map((choice) => [choice.name, targetOf(choice)]));
}

/** Unless a person has said otherwise, a column that is named for one of the library's own fields goes there. */
export function targetOf(leftover: string, mapping: Mapping, own: Own): string {
  const chosen = Object.hasOwn(mapping, leftover) ? mapping[leftover] : undefined;
  if (chosen !== undefined) return chosen;
  const names = ({ name, label }: FieldDefinition): string[] => [`field.${name}`, name, label];
  return own.find((field) => !field.retired && names(field).includes(leftover))?.name ?? KEEP;
}

/** An entry's values with the leftovers that are mapped, and what is kept beside them. That includes what fits no more. */
export function mapped(
  entry: Pick<CatalogueEntry, "values" | "leftovers">,
  mapping: Mapping,
  own: Own,
): { values: Values; kept: Record<string, string[]> } {
  const values = { ...entry.values };
  function add(field: string, value: Value, isSingle: boolean): boolean {
    const held = values[field] ?? [];
    if (held.some(({ text }) => text === value.text)) return true;
    if (held.length >= (isSingle ? 1 : MOST_VALUES)) return false;
    values[field] = [...held, value];
    return true;
  }
  function isTaken(name: string, text: string, target: string): boolean {
    if (target === KEEP || target === OMIT) return target === OMIT;
    if (isField(target)) {
      // A note is of no use without what it is about.
      const made = inField(target, target === "note" ? `${name}: ${text}` : text);
      const added = made.map(([field, value]) => add(field, value, SINGLE_FIELDS.has(field)));
      return added.length > 0 && added.every(Boolean);
    }
    const field = own.find((one) => one.name === target && !one.retired);
    if (!field || text.length > LONGEST_VALUE) return false;
    const form = ownForm(field, text);
    return form !== undefined && add(target, statedValue(form, "catalogue"), !field.repeatable);
  }
  const kept = Object.entries(entry.leftovers).map(([name, texts]) => {
    const target = targetOf(name, mapping, own);
    return [name, texts.filter((text) => !isTaken(name, text, target))] as const;
  });
  return { values, kept: Object.fromEntries(kept.filter(([, texts]) => texts.length > 0)) };
}

/** As a reader would have made it. A licence may come to a value of the rights too. */
function inField(field: Field, text: string): [string, Value][] {
  if (!text.trim()) return [];
  const entry = new EntryBuilder();
  entry.add(field, text, field);
  // An entry that says nothing is refused, as one is whose name comes to nothing.
  entry.leave(field, text);
  const { values } = entry.finish({ number: 1 });
  return Object.entries(values).flatMap(([name, made = []]) => made.map((value): [string, Value] => [name, value]));
}
