import { pick } from "es-toolkit";
import { wordDoubt } from "./doubts/doubts.ts";
import {
  DEFAULT_THRESHOLD,
  type Extraction,
  type Field,
  FIELDS,
  isAccepted,
  isOntologyField,
  SINGLE_FIELDS,
} from "./model.ts";
import { isQualified, type Qualifiers, qualifiersOf } from "./qualifiers.ts";

const SAME_IN_PLURAL = new Set<Field>(["language", "rights", "coverage"]);

/** What each field is called in a line of JSON. A field with several values is a list under a plural name. */
export const KEYS: { field: Field; key: string; single: boolean }[] = FIELDS.map((field) => {
  const single = SINGLE_FIELDS.has(field) || field === "language";
  return { field, single, key: single || SAME_IN_PLURAL.has(field) ? field : `${field}s` };
});

export type JsonFields = Record<string, string | string[] | null>;

export function jsonFields(values: Partial<Record<string, { text: string }[]>>): JsonFields {
  return Object.fromEntries(
    KEYS.map(({ field, key, single }) => {
      const texts = values[field]?.map(({ text }) => text) ?? [];
      return [key, single ? (texts[0] ?? null) : texts];
    }),
  );
}

/** By key: the values that have qualifiers. Each is named by its text, so that a person can edit the lists apart. */
export type JsonQualifiers = Record<string, ({ text: string } & Qualifiers)[]>;

export function jsonQualifiers(values: Partial<Record<string, JsonQualifiers[string]>>): JsonQualifiers {
  return Object.fromEntries(
    KEYS.flatMap(({ field, key }) => {
      const some = values[field]?.filter(isQualified) ?? [];
      return some.length > 0 ? [[key, some.map((value) => ({ text: value.text, ...qualifiersOf(value) }))]] : [];
    }),
  );
}

/** The texts of the fields that are not built in, by name. */
export function addedFields(values: Partial<Record<string, { text: string }[]>>): Record<string, string[]> {
  const added = Object.entries(values).filter(([name]) => isOntologyField(name));
  return Object.fromEntries(added.map(([name, some = []]) => [name, some.map(({ text }) => text)]));
}

export interface ExtractionLine {
  [key: string]: unknown;
  /** What a template read for fields that are not built in. */
  fields: Record<string, string[]>;
  /** Of the values, and of those that are offered. */
  qualifiers: JsonQualifiers;
  /** What was found for a field that is left empty, because it is not likely right. */
  offered: JsonFields;
  confidences: Record<string, number>;
  confidence: number;
  accepted: boolean;
  doubts: string[];
}

/** A line of `recto extract --json`, but for its file. */
export function extractionLine(extraction: Extraction): ExtractionLine {
  const { offered = {}, confidences = {} } = extraction;
  const offeredKeys = KEYS.filter(({ field }) => offered[field]).map(({ key }) => key);
  return {
    ...jsonFields(extraction.values),
    qualifiers: jsonQualifiers({ ...offered, ...extraction.values }),
    fields: addedFields(extraction.values),
    restriction: extraction.restriction ?? null,
    offered: pick(jsonFields(offered), offeredKeys),
    confidences: Object.fromEntries(KEYS.map(({ field, key }) => [key, confidences[field] ?? 1])),
    confidence: extraction.confidence,
    accepted: isAccepted(extraction, DEFAULT_THRESHOLD),
    doubts: extraction.doubts.map(wordDoubt),
  };
}
