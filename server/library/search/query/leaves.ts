import { NAME_FIELDS } from "../../../../extraction/values/model.ts";
import { matchingIn, personIn, type Searched } from "./fields.ts";
import { withoutDoiLabel } from "./identifiers.ts";
import { rangeIn } from "./ranges.ts";
import { type Leaf, not, type Term, type Tree } from "./tree.ts";
import { isLetters, wordsOf } from "./words.ts";

/** Fewer letters than this begin a word on every page. */
export const SHORTEST_BEGINNING = 4;

/** What a query may name besides the fields themselves. */
const OTHER_NAMES = new Map(
  Object.entries({
    author: "creator",
    keyword: "subject",
    id: "identifier",
    doi: "identifier",
    license: "licence",
    year: "year",
    collection: "collection",
    has: "has",
    lacks: "lacks",
  }),
);

/** Case does not count, except that an ontology's `Title` is not `title`. */
export function fieldNamed(given: string, fields: readonly Searched[]): string | undefined {
  const lower = given.toLowerCase();
  const alike = fields.filter((field) => field.name.toLowerCase() === lower);
  const exact = alike.find(({ name }) => name === given);
  const loose = alike.find(({ origin }) => origin === "built in" || origin === "admin");
  return exact?.name ?? OTHER_NAMES.get(lower) ?? loose?.name;
}

/** Words that punctuation joins, as in "e-mail" or "800-53", are a phrase. */
export function termOf(text: string, isQuoted: boolean): Term | undefined {
  const words = wordsOf(text);
  const [first, second] = words;
  if (first === undefined) return undefined;
  const isBeginning = !isQuoted && second === undefined && isLetters(first) && first.length >= SHORTEST_BEGINNING;
  return { kind: "term", words, match: isBeginning ? "beginning" : "whole", typed: isQuoted ? `"${text}"` : text };
}

/** What `field:text` asks for. Nothing if the field can have no such value. */
export function fieldedLeaf(field: string, text: string, fields: readonly Searched[]): Tree | undefined {
  if (field === "has" || field === "lacks") {
    const name = fieldNamed(text, fields);
    if (!name || !fields.some((known) => known.name === name)) return undefined;
    const has: Leaf = { kind: "has", field: name };
    return field === "has" ? has : not(has);
  }
  if (field === "year" || field === "date") return dateLeaf(field, text);
  if (field === "identifier") return { kind: "identifier", text: withoutDoiLabel(text) };
  if (NAME_FIELDS.has(field) && personIn(text)) return { kind: "name", field, text };
  const matching = matchingIn(fields, field);
  if (matching === "words") {
    const term = termOf(text, true);
    return term && { ...term, field };
  }
  const range = matching === "whole" ? undefined : rangeIn(text, matching);
  if (range) return { kind: "range", field, ...range };
  return matching === "whole" || matching === "either" ? { kind: "value", field, values: [text] } : undefined;
}

/** `date:1996-03` is a month, and `date:1990-1999` some years. */
function dateLeaf(field: string, text: string): Leaf | undefined {
  const days = field === "date" ? rangeIn(text, "date") : undefined;
  if (days) return { kind: "range", field, ...days };
  const years = rangeIn(text, "year");
  return years && { kind: "range", field: "year", ...years };
}
