import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { once } from "es-toolkit";
import { shareOf } from "../lists.ts";
import { memoised } from "../remembered.ts";
import { isEnglishWord } from "./english.ts";
import { listByLanguage, wordsOf } from "./lists.ts";

const require = createRequire(import.meta.url);

type Detector = typeof import("eld/extrasmall");
/** Loaded on first use, since most commands and the server seldom need its tables. */
const detector = once((): Detector => require(fileURLToPath(import.meta.resolve("eld/extrasmall"))));

const FUNCTION_WORDS = wordsOf("function words");
const FUNCTION_WORDS_IN = listByLanguage("function words");

/** Whether a word is an article, a preposition or a conjunction: in one language, or in any that has a list. */
export function isFunctionWord(word: string, language?: string): boolean {
  const lower = word.toLowerCase();
  return language ? (FUNCTION_WORDS_IN.get(language)?.includes(lower) ?? false) : FUNCTION_WORDS.has(lower);
}

/** The most function words that a text has of any one language. Sentences have them, and debris does not. */
export function functionWordsIn(text: string): number {
  // A letter before a full stop is an initial.
  const words = (text.toLowerCase().match(/\p{L}{2,}|\p{L}(?!\.)/gu) ?? []).filter((word) => FUNCTION_WORDS.has(word));
  return Math.max(...[...FUNCTION_WORDS_IN.values()].map((list) => words.filter((word) => list.includes(word)).length));
}

/** The ISO 639-1 code of a text's language, if the text is enough to tell. */
export const languageOf = memoised((text): string | undefined => {
  const detected = detector().eld.detect(text);
  return detected.isReliable() ? detected.language : undefined;
});

/** A few words, mostly names and acronyms, mislead a detector. Another language than English must show its letters or its function words. */
export const languageOfPhrase = memoised((phrase): string => {
  const words = phrase.match(/\p{L}{2,}/gu) ?? [];
  const isAccented = /[^\P{L}a-z]/iu.test(phrase);
  if (shareOf(words, isEnglishWord) > 0.75 || !(isAccented || words.some((word) => isFunctionWord(word)))) return "en";
  const language = languageOf(phrase) ?? "en";
  return isAccented || words.some((word) => isFunctionWord(word, language)) ? language : "en";
});
