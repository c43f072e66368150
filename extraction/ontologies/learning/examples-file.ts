import { isPlainObject } from "es-toolkit";
import { jsonEntries } from "../../syntax/json-lines.ts";
import type { ExampleRecord } from "./model.ts";

export interface ExampleLine {
  file: string;
  records: ExampleRecord[];
}

const SHAPE = '{"file": "page.html", "records": [{"Title": "…"}]}';

function recordOf(given: unknown, refuse: (cause: string) => never): ExampleRecord {
  if (!isPlainObject(given)) return refuse(`A record must name its fields, as in ${SHAPE}.`);
  // As `recto records --json` prints one.
  const fields = isPlainObject(given.fields) ? given.fields : given;
  return Object.fromEntries(
    Object.entries(fields).map(([name, value]) => {
      const values = [value ?? []].flat();
      if (values.some((one) => typeof one !== "string" && typeof one !== "number"))
        refuse(`"${name}" must be text, a number, or a list of those.`);
      return [name.trim(), values.map((one) => ({ text: String(one).trim() })).filter(({ text }) => text)];
    }),
  );
}

/** Reads JSON Lines with a page and some of its records on each, or one JSON array of such objects. */
export function parseExampleLines(text: string, name: string): ExampleLine[] {
  return jsonEntries(text, name).map(({ given, refuse }) => {
    const file = given.get("file");
    const records = [given.get("records") ?? []].flat();
    if (typeof file !== "string" || !file.trim()) return refuse(`An example needs a "file", as in ${SHAPE}.`);
    if (records.length === 0) return refuse(`An example needs some "records", as in ${SHAPE}.`);
    return { file: file.trim(), records: records.map((record) => recordOf(record, refuse)) };
  });
}
