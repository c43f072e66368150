import type { PageText } from "../../extraction/reading/full-text.ts";
import { storableText } from "../database/storable.ts";
import type { IndexDefinition } from "./record-index.ts";

/** A page of a document's full text. It says nothing of who may see it: the record's own entry does. */
export interface IndexedPassage {
  id: string;
  recordId: string;
  documentId: string;
  page: number;
  text: string;
  pairs: string;
}

export const PASSAGE_INDEX: IndexDefinition = {
  uid: "recto-passages",
  version: 2,
  settings: {
    searchableAttributes: ["pairs"],
    displayedAttributes: ["id", "recordId", "documentId", "page", "text"],
    filterableAttributes: ["recordId", "documentId"],
    distinctAttribute: "recordId",
    rankingRules: ["words", "typo", "proximity", "exactness"],
  },
};

export const wordsOf = (text: string): string[] => text.match(/[\p{L}\p{M}\p{N}]+/gu) ?? [];

/** "a b, c" gives "a b" and "b c", so that a phrase is found however it is punctuated. */
function pairsOf(text: string): string[] {
  const words = wordsOf(text);
  return words.length < 2 ? words : words.slice(1).map((word, at) => `${words[at]} ${word}`);
}

/**
 * Meilisearch files each word with the seven that follow it in its sentence, which is most of its time and disk. Given
 * the text as sentences of two words, it files only neighbours, and those are all that a phrase needs.
 */
export function indexedPassage(
  { key, recordId, documentId }: Record<"key" | "recordId" | "documentId", string>,
  { page, text: read }: PageText,
): IndexedPassage {
  const text = storableText(read);
  const pairs = [...new Set(pairsOf(text))].join(". ");
  return { id: `${key}-${page}`, recordId, documentId, page, text, pairs };
}

/** A query's text with each phrase as the pairs that the index holds. */
export function passageQuery(text: string): string {
  return text.replace(/"([^"]*)"/g, (_, phrase: string) =>
    pairsOf(phrase)
      .map((pair) => `"${pair}"`)
      .join(" "),
  );
}
