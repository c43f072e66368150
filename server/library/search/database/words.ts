import type { RecordValues } from "../../records/model/draft.ts";
import type { RankingScope, Scope } from "../query/tree.ts";
import { wordsOf } from "../query/words.ts";
import type { FileNames } from "../records/file-names.ts";
import { scopedTexts } from "../records/texts.ts";

/** Under PostgreSQL's limit of 1 MB for a vector, even if every word is of the longest. */
const MOST_WORDS = 15_000;

/** Weight C is for what visitors must not find. */
export const WEIGHTS: Partial<Record<Scope | RankingScope, string>> = {
  title: "A",
  names: "B",
  closed: "C",
  abstract: "D",
  other: "D",
  added: "D",
  files: "D",
};

/** A record's words as a tsvector. They are folded here, so that they are the same under any locale. */
export function searchWords(values: RecordValues, fileNames: FileNames, internal: string[]): string {
  const lexemes = new Set<string>();
  for (const { scope, text } of scopedTexts(values, fileNames, internal)) {
    // Closed words have a place of their own, since a word has only one weight in each place.
    const place = `${scope === "closed" ? 2 : 1}${WEIGHTS[scope]}`;
    for (const word of wordsOf(text)) lexemes.add(`'${word}':${place}`);
  }
  return [...lexemes].slice(0, MOST_WORDS).join(" ");
}
