/** A limit on one field: any of some values, or a range. */
export type Clause =
  | { field: string; values: string[] }
  | { field: string; min?: number | undefined; max?: number | undefined };

export interface Query {
  /** Words, and phrases in double quotes. */
  text: string;
  clauses: Clause[];
}

const FIELDS: Record<string, string> = {
  title: "title",
  creator: "creator",
  author: "creator",
  subject: "subject",
  keyword: "subject",
  publisher: "publisher",
  identifier: "identifier",
  id: "identifier",
  year: "year",
  date: "year",
  type: "type",
  language: "language",
  collection: "collection",
};

const TOKEN = /(?:(?<field>\p{L}+):(?!\/\/))?(?:"(?<phrase>[^"]*)"|(?<word>[^\s"]+))/gu;
const NUMBER = String.raw`\d{1,12}(?:\.\d{1,4})?`;
const RANGE = new RegExp(
  String.raw`^(?:(?<sign>[<>]=?|=)?(?<bound>${NUMBER})|(?<from>${NUMBER})?(?:\.\.|[-–])(?<to>${NUMBER})?)$`,
);

/** Whatever is not understood is searched as plain words, so this never fails. `listingFields` are those of the ontologies. */
export function parseQuery(input: string, listingFields: readonly string[] = []): Query {
  const query: Query = { text: "", clauses: [] };
  const words: string[] = [];
  for (const { 0: whole, groups } of input.replace(/[“”„]/g, '"').matchAll(TOKEN)) {
    const { field: given = "", phrase, word } = groups!;
    const lower = given.toLowerCase();
    const field = listingFields.includes(given) ? given : Object.hasOwn(FIELDS, lower) ? FIELDS[lower] : undefined;
    const clause = field && clauseOf(field, (phrase ?? word!).trim());
    if (clause) query.clauses.push(clause);
    // The words of a title are also searched for, so that they rank and are marked.
    if (!clause) words.push(given && phrase !== undefined ? `${given} "${phrase}"` : whole);
    else if (field === "title") words.push(phrase === undefined ? word! : `"${phrase}"`);
  }
  return { ...query, text: words.join(" ") };
}

function clauseOf(field: string, value: string): Clause | undefined {
  const range = field === "year" || /^\p{Lu}/u.test(field) ? RANGE.exec(value)?.groups : undefined;
  if (!range || !/\d/.test(value))
    return field !== "year" && /[\p{L}\p{N}]/u.test(value) ? { field, values: [value] } : undefined;
  const { sign = "=", bound, from, to } = range;
  if (bound === undefined)
    return {
      field,
      min: from === undefined ? undefined : Number(from),
      max: to === undefined ? undefined : Number(to),
    };
  const step = sign.endsWith("=") ? 0 : field === "year" ? 1 : 0.0001;
  return {
    field,
    min: sign.startsWith("<") ? undefined : Number(bound) + step,
    max: sign.startsWith(">") ? undefined : Number(bound) - step,
  };
}
