import { isLetters, wordsOf } from "./words.ts";

// A series is named in full or by its initials, and a number is cited with more or less of what stands around it.

/** A longer identifier, such as an address, is only found whole. */
const MOST_WORDS = 12;

const hasDigit = (word: string): boolean => /\d/.test(word);

/** An identifier's words with a run of the leading ones as initials: "Technical Report 12" gives "tr 12". */
export function abbreviationsOf(words: string[]): string[][] {
  const leading = words.findIndex((word) => !isLetters(word));
  if (words.length > MOST_WORDS) return [];
  const abbreviations: string[][] = [];
  for (let start = 0; start < leading; start++) {
    for (let end = start + 2; end <= leading; end++) {
      const run = words.slice(start, end);
      // Those of two letters are initials already.
      if (run.some((word) => word.length <= 2)) break;
      const initials = run.map((word) => word[0]).join("");
      abbreviations.push([...words.slice(0, start), initials, ...words.slice(end)]);
    }
  }
  return abbreviations;
}

/** What finds an identifier, without its punctuation: any run of its words that ends with a number, or where it ends. */
export function keysOfIdentifier(text: string): string[] {
  const whole = wordsOf(text);
  if (whole.length > MOST_WORDS) return [whole.join("")];
  const keys = new Set<string>();
  for (const words of [whole, ...abbreviationsOf(whole)]) {
    for (const [last, word] of words.entries()) {
      if (!hasDigit(word) && last < words.length - 1) continue;
      for (let first = 0; first <= last; first++) keys.add(words.slice(first, last + 1).join(""));
    }
  }
  return [...keys];
}

/** The keys that a query for an identifier asks for: any of them will do. */
export function keysAskedBy(text: string): string[] {
  const whole = wordsOf(text);
  return [whole, ...abbreviationsOf(whole)].map((words) => words.join(""));
}

export const withoutDoiLabel = (text: string): string =>
  text.replace(/^\W*(?:https?:\/\/(?:dx\.)?doi\.org\/|doi:)/i, "");
