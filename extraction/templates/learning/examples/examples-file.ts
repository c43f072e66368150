import { jsonEntries } from "../../../syntax/json-lines.ts";
import { KEYS } from "../../../values/json-keys.ts";
import type { Texts } from "../../../values/model.ts";
import { HOST_SCHEMES, type Qualifiers } from "../../../values/qualifiers.ts";
import { ROLE_NAMES } from "../../../values/vocabularies/roles.ts";
import { type Example, isSameValue } from "./example.ts";

export interface ExampleLine extends Pick<Example, "values" | "qualifiers"> {
  file: string;
}

/** Those that a template can learn. An entry whose text is not among the values was left over from a correction. */
function qualifiersIn(given: unknown, values: Texts, refuse: (cause: string) => never): Example["qualifiers"] {
  if (given === undefined || given === null) return undefined;
  const shape = '"qualifiers" must be like {"contributors": [{"text": "Quill, Ada", "role": "advisor"}]}.';
  if (typeof given !== "object" || Array.isArray(given)) return refuse(shape);
  const oneOf = <Name extends string>(what: string, names: readonly Name[], text: unknown): Name | undefined =>
    text === undefined || text === null
      ? undefined
      : (names.find((name) => name === String(text).trim().toLowerCase()) ??
        refuse(`There is no ${what} ${JSON.stringify(text)}. Use one of ${names.join(", ")}.`));
  const lists = new Map(Object.entries(given));
  const fields = KEYS.flatMap(({ key, field }) => {
    const entries = [lists.get(key) ?? lists.get(field) ?? []].flat() as (Record<string, unknown> | null)[];
    if (entries.some((entry) => typeof entry?.text !== "string")) refuse(shape);
    const qualifiers = values[field]?.map((text): Qualifiers => {
      const entry =
        entries.find((one) => one?.text === text) ?? entries.find((one) => isSameValue(field, String(one?.text), text));
      return field === "source"
        ? { scheme: oneOf("scheme", HOST_SCHEMES, entry?.scheme) }
        : { role: oneOf("role", ROLE_NAMES, entry?.role) };
    });
    return entries.length > 0 && qualifiers ? [[field, qualifiers] as const] : [];
  });
  return Object.fromEntries(fields);
}

/** Reads JSON Lines as `recto extract` prints them, or one JSON array of such objects. */
export function parseExamples(text: string, name: string): ExampleLine[] {
  return jsonEntries(text, name).map(({ given, refuse }) => {
    const file = given.get("file");
    if (typeof file !== "string") return refuse('An example needs a "file".');
    const fields = KEYS.map(({ key, field }) => {
      const values = [given.get(key.toLowerCase()) ?? given.get(field.toLowerCase()) ?? []].flat();
      if (values.some((value) => typeof value === "object")) refuse(`"${key}" must be text, or a list of texts.`);
      return [field, values.map((value) => String(value).trim()).filter(Boolean)] as const;
    });
    const values = Object.fromEntries(fields.filter(([, texts]) => texts.length > 0));
    const qualifiers = qualifiersIn(given.get("qualifiers"), values, refuse);
    return { file, values, ...(qualifiers && { qualifiers }) };
  });
}
