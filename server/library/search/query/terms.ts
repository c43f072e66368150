import { remembered } from "../../../../extraction/remembered.ts";
import type { Term } from "./tree.ts";
import { nearSpellings, type WordInText } from "./words.ts";

export const spellingsOf = remembered((term: Term): Set<string> => new Set(nearSpellings(term.words.join(""))));

/** In a text that `folded` has made. */
export function standsIn(text: string, term: Term): boolean {
  if (term.match !== "near") return text.includes(` ${term.words.join(" ")}${term.match === "whole" ? " " : ""}`);
  const spellings = spellingsOf(term);
  return text.split(" ").some((word) => spellings.has(word));
}

/** Where the term begins among a text's words. */
export function placesOf(term: Term, words: WordInText[]): number[] {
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
