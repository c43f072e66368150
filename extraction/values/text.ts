import { distance } from "fastest-levenshtein";
import { lastOf, splitAt } from "../../common/non-empty.ts";

/** Text fit to store: composed accents, no ligatures, no control or invisible characters, single spaces. */
export function tidy(text: string): string {
  return text
    .replace(/[\uFB00-\uFB06]/g, (ligature) => ligature.normalize("NFKC"))
    .replace(/\s/g, " ")
    .replace(/[\p{Cc}\p{Cs}\u00AD\u200B\u2060]/gu, "")
    .normalize("NFC")
    .replace(/ {2,}/g, " ")
    .trim();
}

/** As `tidy`, but an empty line still parts two paragraphs. */
export const tidyProse = (text: string): string =>
  text
    .replace(/\r\n?/g, "\n")
    .split(/\n\s*\n/)
    .map(tidy)
    .filter(Boolean)
    .join("\n\n");

/** Lower case without accents, with words one space apart and no punctuation: "Étude (2)" gives "etude 2". */
export function foldWords(text: string): string {
  return text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/\p{M}/gu, "")
    .replace(/[^\p{L}\p{N}]+/gu, " ")
    .trim();
}

/** Letters and digits alone, in lower case and without accents. Two spellings of one value fold alike. */
export function fold(text: string): string {
  return foldWords(text).replaceAll(" ", "");
}

/** From 0 to 1: one minus the edit distance between the folded texts, over the longer length. */
export function similarity(left: string, right: string): number {
  return foldedSimilarity(fold(left), fold(right));
}

/** `similarity` for texts that are already folded, where one is compared many times. */
export function foldedSimilarity(left: string, right: string): number {
  if (!left || !right) return 0;
  return left === right ? 1 : 1 - distance(left, right) / Math.max(left.length, right.length);
}

export const textsOf = (items: readonly { text: string }[]): string[] => items.map(({ text }) => text);
/** With a space between each two. */
export const joinTexts = (items: readonly { text: string }[]): string => textsOf(items).join(" ");

export const firstWord = (text: string): string => splitAt(text, " ")[0];
export const lastWord = (text: string): string => lastOf(splitAt(text, " "));

export const digitsOf = (text: string): string => text.replace(/\D/g, "");

export function countOf(text: string, pattern: RegExp): number {
  return text.match(pattern)?.length ?? 0;
}

/** Whether text is set in capitals. A few small letters are allowed, for "McCOY" and for OCR's slips. */
export function isCapitals(text: string): boolean {
  const capitals = countOf(text, /\p{Lu}/gu);
  return capitals > 1 && countOf(text, /\p{Ll}/gu) <= capitals / 6;
}

export function capitalise(word: string): string {
  return word.toLowerCase().replace(/\p{L}/u, (letter) => letter.toUpperCase());
}

/** A letter or sign of a script that is written without spaces between words. */
export const UNSPACED_SCRIPT = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\u3000-\u303f\u30fc\uff00-\uff65]/u;

/** The number of words. Where a script has no spaces, two characters count as one. */
export function wordCount(text: string): number {
  const unspaced = countOf(text, EVERY_UNSPACED);
  return countOf(unspaced ? text.replace(EVERY_UNSPACED, " ") : text, /[\p{L}\p{N}]\S*/gu) + Math.ceil(unspaced / 2);
}
const EVERY_UNSPACED = new RegExp(UNSPACED_SCRIPT, "gu");

/** The words of a list that is written with spaces between them. */
export function wordSet(list: string): ReadonlySet<string> {
  return new Set(list.trim().split(/\s+/));
}
