import { createRequire } from "node:module";
import { capitalise, fold } from "../values/text.ts";
import { wordsOf } from "./lists.ts";

const require = createRequire(import.meta.url);

let names: Record<string, 1> | undefined;

/** Whether a word is somebody's given or family name. The list is long, and many common words are in it too. */
export function isKnownName(word: string): boolean {
  names ??= require("humannames") as Record<string, 1>;
  return word.split(/[-‐]/).some((part) => part.length > 1 && Object.hasOwn(names!, capitalise(fold(part))));
}

let givenNames: Set<string> | undefined;

/** The commonest given names of six European languages, folded. */
export function commonGivenNames(): Set<string> {
  const files = ["de", "en", "es", "fr", "it", "nl"].flatMap((code) => [
    `female-human-names-${code}`,
    `male-human-names-${code}`,
  ]);
  return (givenNames ??= new Set(
    files.flatMap((file) => (require(`human-names/data/${file}.json`) as string[]).map(fold)),
  ));
}

export const isGivenName = (word: string): boolean => commonGivenNames().has(fold(word.split(/[-‐]/)[0]!));

const TOWNS = wordsOf("towns");

/** Whether folded text is the name of a larger town. */
export const isTown = (folded: string): boolean => TOWNS.has(folded);
