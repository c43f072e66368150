import { type Field, FIELDS, SINGLE_FIELDS } from "./model.ts";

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
