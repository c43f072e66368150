import { BUILT_IN } from "../../extraction/values/fields.ts";
import { type Range, rangeIn } from "./ranges.ts";
import { matchingOf, type Searched } from "./searched-fields.ts";

/** A limit on one field: any of some values, or a range. With "has" or "lacks" for a field, its value names one. */
export type Clause = { field: string; values: string[] } | ({ field: string } & Range);

export interface Query {
  /** Words, and phrases in double quotes. */
  text: string;
  clauses: Clause[];
}

/** What a query may name besides the fields themselves. */
const OTHER_NAMES = new Map(
  Object.entries({
    author: "creator",
    keyword: "subject",
    id: "identifier",
    license: "licence",
    year: "year",
    date: "year",
    collection: "collection",
    has: "has",
    lacks: "lacks",
  }),
);

const TOKEN = /(?:(?<field>\p{L}[\p{L}\p{N}_.-]{0,99}):(?!\/\/))?(?:"(?<phrase>[^"]*)"|(?<word>[^\s"]+))/gu;

/** Case does not count, except that an ontology's `Title` is not `title`. */
function fieldNamed(given: string, fields: readonly Searched[]): string | undefined {
  const lower = given.toLowerCase();
  const alike = fields.filter((field) => field.name.toLowerCase() === lower && matchingOf(field));
  const exact = alike.find(({ name }) => name === given);
  const loose = alike.find(({ origin }) => origin === "built in" || origin === "admin");
  return exact?.name ?? OTHER_NAMES.get(lower) ?? loose?.name;
}

/** Whatever is not understood is searched as plain words, so this never fails. `fields` are those that the asker may see. */
export function parseQuery(input: string, fields: readonly Searched[] = BUILT_IN): Query {
  const query: Query = { text: "", clauses: [] };
  const words: string[] = [];
  for (const { 0: whole, groups } of input.replace(/[“”„]/g, '"').matchAll(TOKEN)) {
    const { field: given = "", phrase, word } = groups!;
    const field = fieldNamed(given, fields);
    const clause = field && clauseOf(field, (phrase ?? word!).trim(), fields);
    if (clause) query.clauses.push(clause);
    // The words of a title are also searched for, so that they rank and are marked.
    if (!clause) words.push(given && phrase !== undefined ? `${given} "${phrase}"` : whole);
    else if (field === "title") words.push(phrase === undefined ? word! : `"${phrase}"`);
  }
  return { ...query, text: words.join(" ") };
}

function clauseOf(field: string, value: string, fields: readonly Searched[]): Clause | undefined {
  if (field === "has" || field === "lacks") {
    const named = fields.find(({ name, origin }) => origin !== "built in" && name === value);
    return named && { field, values: [value] };
  }
  const definition = fields.find(({ name }) => name === field);
  const kind = field === "year" ? field : definition && matchingOf(definition);
  if (kind && kind !== "words" && kind !== "whole") {
    const range = rangeIn(value, kind);
    if (range || kind !== "either") return range && { field, ...range };
  }
  return /[\p{L}\p{N}]/u.test(value) ? { field, values: [value] } : undefined;
}
