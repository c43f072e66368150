import { InputError } from "../input-error.ts";
import { KEYS } from "../values/json-keys.ts";
import type { Texts } from "../values/model.ts";

export interface ExampleLine {
  file: string;
  values: Texts;
}

/** Reads JSON Lines as `recto extract` prints them, or one JSON array of such objects. */
export function parseExamples(text: string, name: string): ExampleLine[] {
  const refuse = (where: string, cause: string): never => {
    throw new InputError("BAD_EXAMPLES", `${name}, ${where}: ${cause}`);
  };
  const parse = (json: string, where: string): unknown => {
    try {
      return JSON.parse(json);
    } catch {
      return refuse(where, `This is not JSON.${/[“”]/.test(json) ? " Its quotes are curly." : ""}`);
    }
  };
  const entries = text.trimStart().startsWith("[")
    ? [parse(text, "the list")].flat().map((entry, at) => ({ entry, where: `example ${at + 1}` }))
    : text
        .split("\n")
        .flatMap((line, at) =>
          line.trim() ? { entry: parse(line.trim(), `line ${at + 1}`), where: `line ${at + 1}` } : [],
        );
  if (entries.length === 0) throw new InputError("BAD_EXAMPLES", `${name} holds no examples.`);

  return entries.map(({ entry, where }) => {
    const given = new Map(
      Object.entries(entry ?? {}).map(([key, value]) => [key.trim().toLowerCase(), value as unknown]),
    );
    const file = given.get("file");
    if (typeof file !== "string") return refuse(where, 'An example needs a "file".');
    const fields = KEYS.map(({ key, field }) => {
      const values = [given.get(key) ?? given.get(field) ?? []].flat();
      if (values.some((value) => typeof value === "object"))
        refuse(where, `"${key}" must be text, or a list of texts.`);
      return [field, values.map((value) => String(value).trim()).filter(Boolean)] as const;
    });
    return { file, values: Object.fromEntries(fields.filter(([, values]) => values.length > 0)) };
  });
}
