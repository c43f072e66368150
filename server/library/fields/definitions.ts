import { uniqBy, upperFirst } from "es-toolkit";
import { BUILT_IN, type FieldDefinition } from "../../../extraction/values/fields.ts";
import { LANGUAGES } from "../../../extraction/values/vocabularies/languages.ts";
import { LICENCES } from "../../../extraction/values/vocabularies/licences.ts";
import { WORK_TYPES } from "../../../extraction/values/vocabularies/types.ts";
import type { Caller } from "../core/caller.ts";
import { type TypedField, typedFields } from "../listings/typed-fields.ts";
import { fieldsInUse } from "./in-use.ts";
import { ownFields } from "./own-fields.ts";

function ofOntology({ name, isNumber, isSingle, isFacet }: TypedField): FieldDefinition {
  const spaced = name.replace(/(?<=\p{Ll})\p{Lu}/gu, (capital) => ` ${capital.toLowerCase()}`).replaceAll("_", " ");
  return {
    name,
    label: spaced,
    type: isNumber ? "number" : "text",
    repeatable: !isSingle,
    required: false,
    public: true,
    facet: isFacet,
    qualifiers: [],
    origin: "ontology",
  };
}

const undefinedField = (name: string): FieldDefinition => ({
  ...ofOntology({ name, isNumber: false, isSingle: false, isFacet: false }),
  origin: "undefined",
});

/**
 * Every field that the caller may see: the built-in ones, the admins', the ontologies', and any others that records
 * hold. Of several with one name, the first holds.
 */
export async function fieldDefinitions(caller: Caller): Promise<FieldDefinition[]> {
  const typed = [...(await typedFields(caller.library)).values()].flat();
  const repeated = new Set(typed.filter(({ isSingle }) => !isSingle).map(({ name }) => name));
  const listed = typed.map((field) => ofOntology({ ...field, isSingle: !repeated.has(field.name) }));
  const held = [...(await fieldsInUse(caller)).keys()].map(undefinedField);
  const all = [...BUILT_IN, ...(await ownFields(caller.library.db)), ...listed, ...held];
  return uniqBy(all, ({ name }) => name).filter((field) => field.public || caller.role !== null);
}

export interface Choice {
  /** What a record stores. */
  value: string;
  label: string;
  /** Of a type: the family of works that are described alike. */
  group?: string;
  /** It is understood, and not suggested. */
  isSuperseded?: boolean;
}

const BUILT_IN_CHOICES: Partial<Record<string, Choice[]>> = {
  type: WORK_TYPES.map(({ code, family }) => ({ value: code, label: upperFirst(code), group: family })),
  language: LANGUAGES.map(({ code, label }) => ({ value: code, label })),
  licence: LICENCES.map(({ code, label, isSuperseded }) => ({ value: code, label, isSuperseded })),
};

export function choicesOf({ name, type, choices = [] }: FieldDefinition): Choice[] {
  if (type !== "choice") return [];
  return BUILT_IN_CHOICES[name] ?? choices.map((value) => ({ value, label: value }));
}
