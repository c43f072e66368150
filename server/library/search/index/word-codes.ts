import { isLetters } from "../query/words.ts";
import { codeOf } from "./numbers.ts";

// Words are indexed as numbers, so that any query is one filter, which means the same in every release of Meilisearch.
// A word's letters are the digits of its number, so the words with one beginning are a range. Ten letters fill a number,
// and a longer word has one more for every four:
//
//   tides            t i d e s _ _ _ _ _ _
//   oceanographers   o c e a n o g r a p +      -(hash of "oceanograp")  h e r s _
//   covid19          c o v i d + _ _ _ _ _      hash of "covid19"

const END = 0;
const MORE = 27;
const BASE = 28;
const FIRST_LETTERS = 10;
const LATER_LETTERS = 4;
const HASHES_OF_HEADS = 2 ** 28;
/** Above every number that is made of letters. */
const FIRST_HASH = BASE ** (FIRST_LETTERS + 1);
const BEFORE_A = "a".charCodeAt(0) - 1;

export interface Span {
  from: number;
  to: number;
}

/** A number for each piece of some letters. The last one spans all that might follow them. */
function piecesOf(letters: string, last: typeof END | typeof MORE): Span[] {
  const pieces: Span[] = [];
  for (let start = 0; start < letters.length;) {
    const room = start === 0 ? FIRST_LETTERS : LATER_LETTERS;
    const end = Math.min(start + room, letters.length);
    let digits = 0;
    for (let at = start; at < end; at++) digits = digits * BASE + letters.charCodeAt(at) - BEFORE_A;
    const unit = BASE ** (room - (end - start));
    const head = start === 0 ? 0 : -((codeOf(letters.slice(0, start)) % HASHES_OF_HEADS) + 1) * BASE ** (room + 1);
    const from = head + (digits * BASE + (end < letters.length ? MORE : last)) * unit;
    pieces.push({ from, to: end < letters.length ? from : from + BASE * unit - 1 });
    start = end;
  }
  return pieces;
}

/** A record has the word if it has all of these. */
export function codesOfWord(word: string): number[] {
  if (isLetters(word)) return piecesOf(word, END).map(({ from }) => from);
  const [letters = ""] = /^[a-z]*/.exec(word) ?? [];
  return [...piecesOf(letters, MORE).map(({ from }) => from), FIRST_HASH + codeOf(word)];
}

/** A record has a word that begins with these letters if it has a code in each of these. */
export const spansOfBeginning = (letters: string): Span[] => piecesOf(letters, END);
