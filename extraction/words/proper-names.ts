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

const TOWNS = wordsOf("towns");

/** Whether folded text is the name of a larger town. */
export const isTown = (folded: string): boolean => TOWNS.has(folded);
