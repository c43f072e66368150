import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { once } from "es-toolkit";
import { memoised } from "../remembered.ts";
import { capitalise, fold } from "../values/text.ts";
import { wordsOf } from "./lists.ts";

const require = createRequire(import.meta.url);

const knownNames = once(
  () => new Set(readFileSync(require.resolve("humannames/list.txt"), "latin1").trim().split(/\r?\n/)),
);

/** Whether a word is somebody's given or family name. The list is long, and many common words are in it too. */
export const isKnownName = memoised((word): boolean =>
  word.split(/[-‐]/).some((part) => part.length > 1 && knownNames().has(capitalise(fold(part)))),
);

/** The commonest given names of six European languages, in small letters. */
export const commonGivenNames = once((): Set<string> => {
  const listOf = (code: string): string[] =>
    ["female", "male"].flatMap((sex) => require(`human-names/data/${sex}-human-names-${code}.json`) as string[]);
  return new Set(["de", "en", "es", "fr", "it", "nl"].flatMap(listOf).map((name) => name.toLowerCase()));
});

export const isGivenName = (word: string): boolean => commonGivenNames().has(word.toLowerCase().replace(/[-‐].*/, ""));

const TOWNS = wordsOf("towns");

/** Whether folded text is the name of a larger town. */
export const isTown = (folded: string): boolean => TOWNS.has(folded);
