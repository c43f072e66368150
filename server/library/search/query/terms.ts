import type { Term } from "./tree.ts";
import { nearSpellings, type PlacedWord } from "./words.ts";

const SPELLINGS = new WeakMap<Term, Set<string>>();

export function spellingsOf(term: Term): Set<string> {
  const spellings = SPELLINGS.get(term) ?? new Set(nearSpellings(term.words.join("")));
  SPELLINGS.set(term, spellings);
  return spellings;
}

/** In a text that `folded` has made. */
export function standsIn(text: string, term: Term): boolean {
  if (term.match !== "near") return text.includes(` ${term.words.join(" ")}${term.match === "whole" ? " " : ""}`);
  const spellings = spellingsOf(term);
  return text.split(" ").some((word) => spellings.has(word));
}

/** Where the term begins among a text's words. */
export function placesOf(term: Term, words: PlacedWord[]): number[] {
  const fits = (asked: string, word = ""): boolean => {
    if (term.match === "near") return spellingsOf(term).has(word);
    return term.match === "whole" ? word === asked : word.startsWith(asked);
  };
  const places: number[] = [];
  for (let start = 0; start < words.length; start++) {
    if (term.words.every((asked, at) => fits(asked, words[start + at]?.word))) places.push(start);
  }
  return places;
}
