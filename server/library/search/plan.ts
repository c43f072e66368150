import type { Clause } from "../../../common/search-address.ts";
import { InputError } from "../../../extraction/input-error.ts";
import { BUILT_IN, type FieldDefinition } from "../../../extraction/values/fields.ts";
import { isOntologyField } from "../../../extraction/values/model.ts";
import { findableRecords } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { checked, optionalText, refuse } from "../core/input.ts";
import { fieldDefinitions } from "../fields/definitions.ts";
import { internalAmong, ownFields } from "../fields/own-fields.ts";
import { termKey } from "../records/store/terms.ts";
import { FACETS, isFilterable } from "./index/definition.ts";
import type { Filter, Plan, SearchRequest } from "./model.ts";
import { matchingIn } from "./query/fields.ts";
import { withoutDoiLabel } from "./query/identifiers.ts";
import { parseQuery } from "./query/parse.ts";
import { rangeIn } from "./query/ranges.ts";
import { among, and, isPlainTerm, leavesOf, or, type Tree } from "./query/tree.ts";
import { ORDER_NAMES, orderNamed } from "./records/orders.ts";

const MOST_CLAUSES = 40;
const NAMES_A_FIELD = /\p{Lu}[\p{L}\p{N}_.-]{0,99}:|\b(?:has|lacks):/u;

export type Asking = Pick<SearchRequest, "query" | "filters" | "sort">;

/** Most searches name no ontology's field, and are spared the look at those. */
async function fieldsFor(caller: Caller, namesOne: boolean): Promise<Pick<Plan, "fields" | "own" | "hidden">> {
  const own = await ownFields(caller.library.db);
  const hidden = caller.role ? [] : internalAmong(own);
  const fields: FieldDefinition[] = namesOne ? await fieldDefinitions(caller) : [...BUILT_IN, ...own];
  return { own, hidden, fields: fields.filter(({ name }) => !hidden.includes(name)) };
}

const restricts = (clause: Clause): boolean =>
  "values" in clause || clause.min !== undefined || clause.max !== undefined;

function filterOf(clause: Clause, fields: FieldDefinition[]): Filter {
  const { field } = clause;
  if (matchingIn(fields, field) !== "date")
    return "values" in clause ? { kind: "value", ...clause } : { kind: "range", ...clause };
  // A facet of dates is shown by its years, and its last year counts whole.
  if (!("values" in clause))
    return { kind: "range", ...clause, max: Number.isInteger(clause.max) ? Number(`${clause.max}.9999`) : clause.max };
  const [date = "", another] = clause.values;
  const range = another === undefined ? rangeIn(date, "date") : undefined;
  return range
    ? { kind: "range", field, ...range }
    : refuse(`Give ${field} one date or range, such as 1996-03 or 1996..1999.`);
}

export async function planOf(caller: Caller, { query = "", filters = [], sort = "relevance" }: Asking): Promise<Plan> {
  const text = checked(optionalText("The query", 2000), query);
  const order = sort.replace(/^-(?=\p{Lu})/u, "");
  const namesOne = NAMES_A_FIELD.test(text) || [order, ...filters.map(({ field }) => field)].some(isOntologyField);
  const seen = await fieldsFor(caller, namesOne);
  const added = seen.fields.filter(isFilterable).map(({ name }) => name);
  const unknown = filters.find(({ field }) => !FACETS.includes(field) && !added.includes(field));
  if (unknown)
    refuse(
      `There is no facet "${unknown.field}". The facets are ${FACETS.join(", ")}, the fields of ontologies, and those of the library's own fields that are facets.`,
    );
  if (!ORDER_NAMES.includes(order) && !added.includes(order))
    refuse(
      `There is no order "${sort}". Use ${ORDER_NAMES.join(", ")}, a field of an ontology, or a number or date of the library's own.`,
    );
  if (filters.some((clause) => !("values" in clause) && [clause.min, clause.max].some(Number.isNaN)))
    refuse("The ends of a range are numbers, as in 1990..1999.");
  const { tree, notes } = parseQuery(text, seen.fields);
  if (leavesOf(tree).filter(({ leaf }) => !isPlainTerm(leaf)).length + filters.length > MOST_CLAUSES)
    throw new InputError("TOO_LARGE", `A search has at most ${MOST_CLAUSES} conditions.`);
  return {
    ...seen,
    query: await withIdentifier(caller, tree),
    notes,
    filters: filters.filter(restricts).map((clause) => filterOf(clause, seen.fields)),
    order: orderNamed(sort),
  };
}

/**
 * A query's plain words may be a report's number or a DOI. Records that have just that one are found alone. Otherwise
 * it may still be a part or an abbreviation of one.
 */
async function withIdentifier(caller: Caller, tree: Tree): Promise<Tree> {
  const parts = tree.kind === "and" ? tree.parts : [tree];
  const terms = parts.filter(isPlainTerm);
  const text = withoutDoiLabel(terms.map(({ typed }) => typed).join(" "));
  const key = termKey("identifier", text);
  if (!/\d/.test(key) || key.length < (/\p{L}/u.test(key) ? 3 : 5)) return tree;
  const where = {
    field: "identifier",
    key: { in: ["", "isbn", "issn", "arxiv"].map((label) => label + key) },
    record: findableRecords(caller),
  };
  const holders = await caller.library.db.term.findMany({ where, select: { recordId: true } });
  if (holders.length === 0 && text.includes('"')) return tree;
  const named =
    holders.length > 0
      ? among(holders.map(({ recordId }) => recordId))
      : or({ kind: "identifier", text }, and(...terms));
  return and(named, ...parts.filter((part) => !isPlainTerm(part)));
}
