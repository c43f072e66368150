import { uniq } from "es-toolkit";
import { Prisma } from "../../../generated/prisma/client.ts";
import { findableRows } from "../../access/visibility.ts";
import type { Caller } from "../../core/caller.ts";
import type { Filter, Plan } from "../model.ts";
import { matchingIn, numberFor, personIn } from "../query/fields.ts";
import { isWithin } from "../query/ranges.ts";
import { and, isPhrase, type Leaf, leavesOf, reduced, type Side, type Term, type Tree } from "../query/tree.ts";
import { wordsOf } from "../query/words.ts";
import { dayOf } from "../records/facts.ts";
import { BROWSED, valueKey } from "../records/marks.ts";
import { WEIGHTS } from "./words.ts";

// A search's tree as a condition on the rows of `Record`.

const TRUE = Prisma.sql`true`;
const FALSE = Prisma.sql`false`;

const joined = (parts: Prisma.Sql[], operator: string, ofNone: Prisma.Sql): Prisma.Sql =>
  parts.length > 0 ? Prisma.join(parts, ` ${operator} `, "(", ")") : ofNone;

const withTerm = (field: string, condition: Prisma.Sql): Prisma.Sql =>
  Prisma.sql`id IN (SELECT "recordId" FROM "Term" WHERE field = ${field} AND ${condition})`;

/** Nothing where the records' values themselves must be looked through. */
function keptCondition(leaf: Filter): Prisma.Sql | undefined {
  const { field } = leaf;
  if (leaf.kind === "range") {
    if (field !== "year") return undefined;
    const year = (bound: number): string => String(Math.min(Math.max(bound, 0), 9999)).padStart(4, "0");
    const { min = 0, max = 9999 } = leaf;
    return withTerm(field, Prisma.sql`key BETWEEN ${year(Math.ceil(min))} AND ${year(Math.floor(max))}`);
  }
  const keys = leaf.values.map((value) => valueKey(field, "whole", value));
  if (field === "collection")
    return Prisma.sql`"collectionId" IN (SELECT id FROM "Collection" WHERE slug = ANY(${keys}))`;
  if (field === "state") return Prisma.sql`lower(state::text) = ANY(${keys})`;
  if (field === "class") return Prisma.sql`coalesce(lower("classId") = ANY(${keys}), false)`;
  if (field === "ontology")
    return Prisma.sql`EXISTS (SELECT FROM "Source" JOIN "Listing" ON "Listing".id = "listingId"
      WHERE "recordId" = "Record".id AND lower(ontology) = ANY(${keys}))`;
  return field === "year" || BROWSED.includes(field) ? withTerm(field, Prisma.sql`key = ANY(${keys})`) : undefined;
}

/** Whether a stored text meets a leaf, as it would in Meilisearch. */
function testOf(leaf: Filter, { fields }: Plan): (text: string) => boolean {
  const matching = matchingIn(fields, leaf.field);
  if (leaf.kind === "value") {
    const keys = new Set(leaf.values.map((text) => valueKey(leaf.field, matching, text)));
    return (text) => keys.has(valueKey(leaf.field, matching, text));
  }
  return (text) => {
    const number = leaf.field === "date" ? dayOf(text) : numberFor(matching, text);
    return number !== undefined && isWithin(leaf, number);
  };
}

/** The conditions of the values and ranges that no column or term holds, from one pass through the records. */
async function lookedUp(caller: Caller, plan: Plan): Promise<Map<Leaf, Prisma.Sql>> {
  const leaves = leavesOf(and(plan.query, ...plan.filters)).flatMap(({ leaf }) =>
    (leaf.kind === "value" || leaf.kind === "range") && !keptCondition(leaf) ? leaf : [],
  );
  if (leaves.length === 0) return new Map();
  const stored = await caller.library.db.$queryRaw<{ field: string; text: string }[]>`
    SELECT DISTINCT field, value ->> 'text' AS text
    FROM "Record", unnest(${uniq(leaves.map(({ field }) => field))}::text[]) field,
      jsonb_array_elements("values" -> field) value
    WHERE ${findableRows(caller)}`;
  return new Map(
    leaves.map((leaf) => {
      const meets = testOf(leaf, plan);
      const texts = stored.flatMap(({ field, text }) => (field === leaf.field && meets(text) ? text : []));
      const condition = Prisma.sql`EXISTS (SELECT FROM jsonb_array_elements("values" -> ${leaf.field}::text) value
        WHERE value ->> 'text' IN (SELECT unnest(${texts}::text[])))`;
      return [leaf, condition];
    }),
  );
}

function wordsCondition(
  caller: Caller,
  plan: Plan,
  term: Pick<Term, "words" | "match" | "field" | "scopes">,
): Prisma.Sql {
  const scopes = term.field === "title" ? (["title"] as const) : term.scopes;
  const asked = scopes ? scopes.flatMap((scope) => WEIGHTS[scope] ?? []) : ["A", "B", "C", "D"];
  const weights = uniq(asked).filter((weight) => caller.role || weight !== "C");
  const within = (some: string[]): Prisma.Sql => {
    const ending = `${term.match === "beginning" ? "*" : ""}${some.join("")}`;
    const query = term.words.map((word) => `'${word}':${ending}`).join(" & ");
    return some.length > 0 ? Prisma.sql`(words @@ ${query}::tsquery AND words IS NOT NULL)` : FALSE;
  };
  const unfollowed = plan.own.filter(({ name, isBeingApplied }) => isBeingApplied && plan.hidden.includes(name));
  if (unfollowed.length === 0) return within(weights);
  // Until a field that was made internal has been followed to a record, its words are among those of weight D.
  return Prisma.sql`(${within(weights)} AND (${within(weights.filter((weight) => weight !== "D"))} OR NOT EXISTS (
    SELECT FROM "OwnField" WHERE NOT public AND "Record".id > "followedTo" AND "Record"."values" ? name)))`;
}

export interface Conditions {
  settles(leaf: Leaf): boolean;
  of(tree: Tree): Prisma.Sql;
}

export async function conditionsFor(caller: Caller, plan: Plan): Promise<Conditions> {
  const looked = await lookedUp(caller, plan);
  const isWord = (term: Term): boolean => !isPhrase(term) && (!term.field || term.field === "title");

  /** The vector tells which words a record has, but neither their order nor most of their fields. */
  function byWords(condition: Prisma.Sql, isAllThatIsAsked: boolean, side: Side): Prisma.Sql {
    return side === "possible" || isAllThatIsAsked ? condition : FALSE;
  }
  function leafCondition(leaf: Leaf, side: Side): Prisma.Sql {
    switch (leaf.kind) {
      case "term":
        return byWords(wordsCondition(caller, plan, leaf), isWord(leaf), side);
      case "name": {
        const words = [personIn(leaf.text)?.family ?? ""];
        return byWords(wordsCondition(caller, plan, { words, match: "whole" }), false, side);
      }
      case "identifier": {
        const number = wordsOf(leaf.text).join(" ").match(/\d+/g)?.at(-1) ?? "";
        return side === "sure" ? FALSE : withTerm("identifier", Prisma.sql`strpos(key, ${number}) > 0`);
      }
      case "has":
        return Prisma.sql`("values" -> ${leaf.field}::text -> 0) IS NOT NULL`;
      case "records":
        return Prisma.sql`id = ANY(${leaf.ids})`;
      default:
        return keptCondition(leaf) ?? looked.get(leaf) ?? FALSE;
    }
  }
  return {
    settles: (leaf) => (leaf.kind === "term" ? isWord(leaf) : leaf.kind !== "name" && leaf.kind !== "identifier"),
    of: (tree) =>
      reduced(tree, {
        and: (parts) => joined(parts, "AND", TRUE),
        or: (parts) => joined(parts, "OR", FALSE),
        not: (part) => Prisma.sql`(NOT ${part})`,
        leaf: leafCondition,
      }),
  };
}
