import { uniq } from "es-toolkit";
import { MOST_DECIMALS } from "../../../../extraction/values/own-values.ts";
import type { Plan } from "../model.ts";
import { spellingsOf } from "../query/terms.ts";
import { isPhrase, type Leaf, reduced, type Scope, type Side, type Term, type Tree } from "../query/tree.ts";
import { BROWSED, marksAsked, openMark, valueMark, wordMark } from "../records/marks.ts";
import { numbersIn } from "./definition.ts";
import { isScope } from "./entry.ts";
import { codeOf } from "./numbers.ts";
import { type CodePart, codesOfWord, inPart, spansOfBeginning } from "./word-codes.ts";

// Filters of Meilisearch. Whatever a person typed stands in them only as numbers.

const EVERY = "code EXISTS";
const NONE = "code NOT EXISTS";
const SCOPES: Scope[] = ["title", "names", "abstract", "other", "added", "files", "closed"];
/** Above any value that a field holds, and still written without an exponent. */
const FARTHEST_BOUND = 1e20;

function joined(operator: string, neutral: string, decisive: string, all: string[]): string {
  if (all.includes(decisive)) return decisive;
  const parts = uniq(all).filter((part) => part !== neutral);
  return parts.length > 1 ? `(${parts.join(` ${operator} `)})` : (parts[0] ?? neutral);
}

export const allOf = (parts: string[]): string => joined("AND", EVERY, NONE, parts);
const anyOf = (parts: string[]): string => joined("OR", NONE, EVERY, parts);

export function negated(part: string): string {
  if (part === EVERY || part === NONE) return part === EVERY ? NONE : EVERY;
  return `NOT ${part}`;
}

const oneOf = (attribute: string, codes: number[]): string =>
  codes.length > 0 ? `${attribute} IN [${uniq(codes).join()}]` : NONE;
export const amongRecords = (ids: readonly string[]): string => oneOf("code", ids.map(codeOf));
function oneIn(part: CodePart, codes: number[]): string {
  const placed = codes.map((code) => inPart(part, code));
  return oneOf("words", placed);
}
export const marked = (marks: readonly string[]): string => oneIn("marks", marks.map(codeOf));

/** The filter for a term's words in any one part of a record. */
function wordsTest(term: Term): (part: CodePart) => string {
  if (term.match === "near") {
    const codes = [...spellingsOf(term)].map(codesOfWord);
    const firsts = codes.flatMap((some) => some.slice(0, 1));
    const lasts = codes.flatMap((some) => some.slice(-1));
    return (part) => allOf([oneIn(part, firsts), oneIn(part, lasts)]);
  }
  if (term.match === "beginning") {
    const spans = term.words.flatMap(spansOfBeginning);
    return (part) => allOf(spans.map(({ from, to }) => `words ${inPart(part, from)} TO ${inPart(part, to)}`));
  }
  const codes = term.words.flatMap(codesOfWord);
  return (part) => allOf(codes.map((code) => oneIn(part, [code])));
}

/** Who asks, and by which fields. */
export interface Asker extends Pick<Plan, "fields" | "hidden"> {
  seesClosed: boolean;
}

function termFilter(term: Term, side: Side, { seesClosed, hidden }: Asker): string {
  const { field, words } = term;
  if (isPhrase(term) && side === "sure")
    return field && BROWSED.includes(field) ? marked([valueMark(field, "words", words.join(" "))]) : NONE;
  if (field && !isScope(field)) return allOf(words.map((word) => marked([wordMark(field, word)])));
  const scopes = field && isScope(field) ? [field] : (term.scopes ?? SCOPES);
  const test = wordsTest(term);
  return anyOf(
    scopes.map((scope) => {
      if (!seesClosed && (scope === "closed" || scope === "closedFrequent")) return NONE;
      // A field that has just been made internal is among the open words of its records until the index has caught up.
      const exposed = scope === "added" ? marked(hidden.map(openMark)) : NONE;
      return allOf([test(scope), negated(exposed)]);
    }),
  );
}

function leafFilter(leaf: Leaf, side: Side, asker: Asker): string {
  switch (leaf.kind) {
    case "term":
      return termFilter(leaf, side, asker);
    case "records":
      return amongRecords(leaf.ids);
    case "range": {
      const { min = -FARTHEST_BOUND, max = FARTHEST_BOUND } = leaf;
      const written = (bound: number): string =>
        Math.max(-FARTHEST_BOUND, Math.min(bound, FARTHEST_BOUND)).toFixed(MOST_DECIMALS);
      return min > max ? NONE : `${JSON.stringify(numbersIn(leaf.field))} ${written(min)} TO ${written(max)}`;
    }
    default:
      return marked(marksAsked(leaf, asker.fields));
  }
}

export const filterOf = (tree: Tree, asker: Asker): string =>
  reduced(tree, { and: allOf, or: anyOf, not: negated, leaf: (leaf, side) => leafFilter(leaf, side, asker) });
