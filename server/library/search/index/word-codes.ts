import type { RankingScope, Scope } from "../query/tree.ts";
import { isLetters } from "../query/words.ts";
import { codeOf } from "./numbers.ts";

// Words are indexed as numbers, so that any query is one filter, which means the same in every release of Meilisearch.
// A word's letters are the digits of its number, so the words with one beginning are a range. Ten letters fill a number,
// and a longer word has one more for every four. A last bit tells that the word goes on:
//
//   tides            t i d e s _ _ _ _ _ 0
//   oceanographers   o c e a n o g r a p 1      -(hash of "oceanograp")  h e r s 0
//   covid19          c o v i d + _ _ _ _ 0      -(hash of "covid19")

const BASE = 28;
/** The digit for whatever is no letter. */
const OTHER = 27;
const FIRST_LETTERS = 10;
const LATER_LETTERS = 4;
const HASHES_OF_HEADS = 2 ** 28;
const LATER_SPAN = 2 * BASE ** LATER_LETTERS;
/** Below every number that is made of letters. */
const FIRST_HASH = -(HASHES_OF_HEADS + 1) * LATER_SPAN;
const BEFORE_A = "a".charCodeAt(0) - 1;

/** Where a code stands. Marks are kept among the words, in a part of their own. */
export type CodePart = Scope | RankingScope | "marks";

/** A word's codes lie within half of this from zero. */
const PART_SPAN = 1.25e15;
/** A floating-point number holds integers exactly as far as six places from zero. */
const PLACES: Record<CodePart, number> = {
  closedFrequent: -4,
  frequent: -3,
  closed: -2,
  marks: -1,
  files: 0,
  abstract: 1,
  title: 2,
  names: 3,
  other: 4,
  added: 5,
};

export const inPart = (part: CodePart, code: number): number => PLACES[part] * PART_SPAN + code;
export const partOf = (code: number): CodePart | undefined =>
  (Object.keys(PLACES) as CodePart[]).find((part) => PLACES[part] === Math.round(code / PART_SPAN));

export interface Span {
  from: number;
  to: number;
}

/** A number for each piece of some letters. The last one spans all that might follow them. */
function piecesOf(letters: string, { goesOn }: { goesOn: boolean }): Span[] {
  const pieces: Span[] = [];
  for (let start = 0; start < letters.length;) {
    const room = start === 0 ? FIRST_LETTERS : LATER_LETTERS;
    const end = Math.min(start + room, letters.length);
    let digits = 0;
    for (let at = start; at < end; at++) digits = digits * BASE + letters.charCodeAt(at) - BEFORE_A;
    const blanks = room - (end - start);
    const size = 2 * BASE ** blanks;
    const head = start === 0 ? 0 : -((codeOf(letters.slice(0, start)) % HASHES_OF_HEADS) + 1) * LATER_SPAN;
    const more = blanks === 0 ? 1 : (size / BASE) * OTHER;
    const isLast = end === letters.length;
    const from = head + digits * size + (goesOn || !isLast ? more : 0);
    pieces.push({ from, to: isLast ? from + size - 1 : from });
    start = end;
  }
  return pieces;
}

/** A record has the word if it has all of these. */
export function codesOfWord(word: string): number[] {
  if (isLetters(word)) return piecesOf(word, { goesOn: false }).map(({ from }) => from);
  const [letters = ""] = /^[a-z]*/.exec(word) ?? [];
  return [...piecesOf(letters, { goesOn: true }).map(({ from }) => from), FIRST_HASH - codeOf(word)];
}

/** A record has a word that begins with these letters if it has a code in each of these. */
export const spansOfBeginning = (letters: string): Span[] => piecesOf(letters, { goesOn: false });
