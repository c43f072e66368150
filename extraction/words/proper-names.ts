import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { memoised } from "../remembered.ts";
import { capitalise, fold } from "../values/text.ts";
import { wordsOf } from "./lists.ts";

const require = createRequire(import.meta.url);

let names: string | undefined;

/** Whether a word is somebody's given or family name. The list is long, and many common words are in it too. */
export const isKnownName = memoised((word): boolean => {
  names ??= readFileSync(require.resolve("humannames/list.txt"), "latin1");
  return word.split(/[-‐]/).some((part) => part.length > 1 && hasLine(names!, capitalise(fold(part))));
});

/** Searching the sorted lines as they are saves every process from building a set of 200,000 names. */
function hasLine(sorted: string, wanted: string): boolean {
  let low = 0;
  let high = sorted.length;
  while (low < high) {
    const start = sorted.lastIndexOf("\n", ((low + high) >> 1) - 1) + 1;
    const next = sorted.indexOf("\n", start) + 1 || sorted.length;
    const line = sorted.slice(start, next).trimEnd();
    if (line === wanted) return true;
    if (line < wanted) low = next;
    else high = start;
  }
  return false;
}

let givenNames: Set<string> | undefined;

/** The commonest given names of six European languages, in small letters. */
export function commonGivenNames(): Set<string> {
  const listOf = (code: string): string[] =>
    ["female", "male"].flatMap((sex) => require(`human-names/data/${sex}-human-names-${code}.json`) as string[]);
  givenNames ??= new Set(["de", "en", "es", "fr", "it", "nl"].flatMap(listOf).map((name) => name.toLowerCase()));
  return givenNames;
}

export const isGivenName = (word: string): boolean => commonGivenNames().has(word.toLowerCase().replace(/[-‐].*/, ""));

const TOWNS = wordsOf("towns");

/** Whether folded text is the name of a larger town. */
export const isTown = (folded: string): boolean => TOWNS.has(folded);
