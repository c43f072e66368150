import { folded } from "../search/query/words.ts";

/** A shorter word would mark much that only happens to begin like it. */
const LONG_WORD = /^\p{L}{4,}$/u;
const WORD_START = "(?<![^ ])";
const WORD_END = "(?![^ ])";

/** A text's words as search has them, one space apart. */
export const comparable = (text: string): string => folded(text).trim();

/**
 * Finds any of some words and phrases in comparable text. A phrase is found whole. A long word, and a term that ends
 * in `*`, may go on in the text.
 */
export function patternOf(terms: readonly string[]): RegExp | undefined {
  const choices = terms
    .map((term) => ({ words: comparable(term), isOpen: term.endsWith("*") }))
    .filter(({ words }) => words)
    .sort((a, b) => b.words.length - a.words.length)
    .map(({ words, isOpen }) => (isOpen || LONG_WORD.test(words) ? words : words + WORD_END));
  return choices.length > 0 ? new RegExp(`${WORD_START}(?:${choices.join("|")})`, "g") : undefined;
}

export const countMatches = (text: string, pattern: RegExp): number => comparable(text).match(pattern)?.length ?? 0;
