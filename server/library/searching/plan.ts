import { InputError } from "../../../extraction/input-error.ts";
import { BUILT_IN, type FieldDefinition } from "../../../extraction/values/fields.ts";
import { isOntologyField } from "../../../extraction/values/model.ts";
import { type Clause, parseQuery } from "../../search/query.ts";
import { rangeIn } from "../../search/ranges.ts";
import { FACETS, isFilterable } from "../../search/record-index.ts";
import { facetEntry } from "../../search/searched-fields.ts";
import type { Caller } from "../caller.ts";
import { fieldDefinitions } from "../fields/definitions.ts";
import { internalAmong, ownFields } from "../fields/own-fields.ts";
import { checked, optionalText } from "../input.ts";
import { refuse } from "../records/given.ts";
import { termKey } from "../records/terms.ts";
import { findableRecords } from "../visibility.ts";
import { matchingIn, type Plan, type SearchRequest } from "./model.ts";

const MOST_CLAUSES = 40;
const ORDERS = ["relevance", "newest", "oldest", "title", "added"];
const NAMES_A_FIELD = /\p{Lu}[\p{L}\p{N}_.-]{0,99}:|\b(?:has|lacks):/u;

/** Most searches name no ontology's field, and are spared the look at those. */
async function fieldsFor(caller: Caller, namesOne: boolean): Promise<Pick<Plan, "fields" | "hidden">> {
  const own = await ownFields(caller.library.db);
  const hidden = caller.role ? [] : internalAmong(own);
  const fields: FieldDefinition[] = namesOne ? await fieldDefinitions(caller) : [...BUILT_IN, ...own];
  return { hidden, fields: fields.filter(({ name }) => !hidden.includes(name)) };
}

/** A facet of dates is shown by its years, and its last year counts whole. */
function inDays(clause: Clause): Clause {
  const { field } = clause;
  if (!("values" in clause))
    return { ...clause, max: Number.isInteger(clause.max) ? Number(`${clause.max}.9999`) : clause.max };
  const range = clause.values.length === 1 ? rangeIn(clause.values[0]!, "date") : undefined;
  return range ? { field, ...range } : refuse(`Give ${field} one date or range, such as 1996-03 or 1996..1999.`);
}

/** So that `language=French` finds what `language=fr` does. */
const inEntries = (clause: Clause): Clause =>
  "values" in clause ? { ...clause, values: clause.values.map((text) => facetEntry(clause.field, text)) } : clause;

function notesOn(query: string, words: string): string[] {
  const unread = words.match(/\p{L}+:(?!\/\/)\S+/gu) ?? [];
  const quotes = query.match(/["“”„]/g) ?? [];
  return [
    ...(quotes.length % 2 === 1 ? ["A quotation mark is not closed, so it was left out."] : []),
    ...unread.map((part) => `“${part}” was not understood as a field and its value, so it was searched as words.`),
  ];
}

export async function planOf(caller: Caller, { query = "", filters = [], ...rest }: SearchRequest): Promise<Plan> {
  const text = checked(optionalText("The query", 2000), query);
  const order = rest.sort?.replace(/^-(?=\p{Lu})/u, "") ?? "relevance";
  const namesOne = NAMES_A_FIELD.test(text) || [order, ...filters.map(({ field }) => field)].some(isOntologyField);
  const seen = await fieldsFor(caller, namesOne);
  const added = seen.fields.filter(isFilterable).map(({ name }) => name);
  const unknown = filters.find(({ field }) => !FACETS.includes(field) && !added.includes(field));
  if (unknown)
    refuse(
      `There is no facet "${unknown.field}". The facets are ${FACETS.join(", ")}, the fields of ontologies, and those of the library's own fields that are facets.`,
    );
  if (!ORDERS.includes(order) && !added.includes(order))
    refuse(
      `There is no order "${rest.sort}". Use ${ORDERS.join(", ")}, a field of an ontology, or a number or date of the library's own.`,
    );
  const parsed = parseQuery(text, seen.fields);
  if (parsed.clauses.length + filters.length > MOST_CLAUSES)
    throw new InputError("TOO_LARGE", `A search has at most ${MOST_CLAUSES} conditions.`);
  const exactIds = await holdersOf(caller, parsed.text);
  return {
    ...rest,
    ...seen,
    filters: filters.map((clause) => (matchingIn(seen, clause.field) === "date" ? inDays(clause) : inEntries(clause))),
    clauses: parsed.clauses.map(inEntries),
    text: exactIds ? "" : parsed.text,
    notes: notesOn(text, parsed.text),
    exactIds,
  };
}

/** The records whose number or DOI the query is, however either is punctuated. */
async function holdersOf(caller: Caller, text: string): Promise<string[] | undefined> {
  const key = termKey("identifier", text.replace(/^\W*(?:https?:\/\/(?:dx\.)?doi\.org\/|doi:)/i, ""));
  if (!/\d/.test(key) || key.length < (/\p{L}/u.test(key) ? 3 : 5)) return undefined;
  const where = {
    field: "identifier",
    key: { in: ["", "isbn", "issn", "arxiv"].map((label) => label + key) },
    record: findableRecords(caller),
  };
  const terms = await caller.library.db.term.findMany({ where, select: { recordId: true }, take: 1000 });
  return terms.length > 0 ? terms.map(({ recordId }) => recordId) : undefined;
}
