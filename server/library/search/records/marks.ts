import { termKey } from "../../records/store/terms.ts";
import { facetEntry, type Matching, matchingIn, numberFor, personIn, type Searched } from "../query/fields.ts";
import { keysAskedBy, keysOfIdentifier } from "../query/identifiers.ts";
import type { Leaf } from "../query/tree.ts";

// A mark is one fact about a record that a query can ask for, written as a text. Records and queries get theirs here.

/** The facets that can be browsed. Their values are told apart as there: without case, accents and punctuation. */
export const BROWSED = ["creator", "subject", "publisher"];

/** Meilisearch's keys are short. */
export const facetValue = (text: string): string => [...text].slice(0, 100).join("").trim();

/** The same for all the spellings that a facet counts as one value. */
export function valueKey(field: string, matching: Matching, text: string): string {
  if (BROWSED.includes(field)) return termKey(field, text);
  const number = numberFor(matching, text);
  return number === undefined ? facetValue(facetEntry(field, text)).normalize("NFKD").toLowerCase() : String(number);
}

export const valueMark = (field: string, matching: Matching, text: string): string =>
  `value ${field} ${valueKey(field, matching, text)}`;
export const wordMark = (field: string, word: string): string => `word ${field} ${word}`;
export const hasMark = (field: string): string => `has ${field}`;
/** The words of this field, which is not built in, are where visitors find them. */
export const openMark = (field: string): string => `open ${field}`;

const identifierMark = (key: string): string => `identifier ${key}`;
export const identifierMarks = (text: string): string[] => keysOfIdentifier(text).map(identifierMark);

/** So that "Ada Quill" is not found in a byline of Ada Marsh and Tom Quill. */
export function nameMarks(field: string, text: string): string[] {
  const person = personIn(text);
  if (!person) return [];
  return [`name ${field} ${person.family} ${person.given}`, `initial ${field} ${person.family} ${person.given[0]}`];
}

function nameMarksAsked(field: string, text: string): string[] {
  const { family, given = "" } = personIn(text) ?? {};
  if (given.length === 1) return [`initial ${field} ${family} ${given}`];
  // A given name also finds those who are catalogued with just its initial.
  return [`name ${field} ${family} ${given}`, `name ${field} ${family} ${given[0]}`];
}

export type MarkedLeaf = Leaf & { kind: "name" | "identifier" | "value" | "has" };

/** A record with any of these meets the leaf. */
export function marksAsked(leaf: MarkedLeaf, fields: readonly Searched[]): string[] {
  switch (leaf.kind) {
    case "name":
      return nameMarksAsked(leaf.field, leaf.text);
    case "identifier":
      return keysAskedBy(leaf.text).map(identifierMark);
    case "value":
      return leaf.values.map((text) => valueMark(leaf.field, matchingIn(fields, leaf.field), text));
    case "has":
      return [hasMark(leaf.field)];
  }
}
