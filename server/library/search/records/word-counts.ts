import { isFunctionWord } from "../../../../extraction/words/language.ts";
import { SHORTEST_BEGINNING } from "../query/leaves.ts";
import { isLetters } from "../query/words.ts";

export type WordCounts = Map<string, number>;

export function addWords(counts: WordCounts, words: string[], weight = 1): void {
  for (const word of words) counts.set(word, (counts.get(word) ?? 0) + weight);
}

/** The most used of the words that may say what a text is about. */
export function topicsOf(counts: WordCounts, most: number): string[] {
  const sorted = [...counts].filter(([word]) => word.length >= SHORTEST_BEGINNING).sort(([, a], [, b]) => b - a);
  const topics: string[] = [];
  for (const [word] of sorted) {
    if (topics.length === most) break;
    if (isLetters(word) && !isFunctionWord(word)) topics.push(word);
  }
  return topics;
}
