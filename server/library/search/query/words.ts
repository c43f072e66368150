import anyAscii from "any-ascii";
import { LRUCache } from "lru-cache";

// The one way in which search cuts a text into words and folds them, for queries, for both engines and for stored text.

const LONGEST_WORD = 60;

/** These scripts put no spaces between words, so each letter counts as one, and a run of them as a phrase. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u;
/** Accents, soft hyphens and joiners. */
const SILENT = /[\p{M}\p{Join_Control}\u00AD\u2060]/u;
const NOT_ASCII = /[^\0-\x7F]/gu;
/** Whatever stands between two words, unless it is a single space already. */
const GAP = /[^a-z0-9\x80-\uFFFF]{2,}|[^a-z0-9\x80-\uFFFF ]/g;
/** What a reader would take for one word. */
const PRINTED_WORD = new RegExp(
  `${UNSPACED.source}|(?:[a-zA-Z0-9]+|(?!${UNSPACED.source})[\\p{L}\\p{N}]|${SILENT.source})+`,
  "gu",
);

function foldCharacter(character: string): string {
  if (SILENT.test(character)) return "";
  if (!/[\p{L}\p{N}]/u.test(character)) return " ";
  if (UNSPACED.test(character)) return ` ${character.normalize("NFKC")} `;
  const latin = anyAscii(character).toLowerCase();
  // "½" is two numbers, and the apostrophe that stands for a soft sign is no gap.
  return /\p{N}/u.test(character) ? latin : latin.replace(/[^a-z0-9]/g, "");
}

const FOLDED = new LRUCache<string, string>({ max: 10_000, memoMethod: foldCharacter });

/** A text in small Latin letters: "Łoś, Paweł" gives "los, pawel". */
export function inLatin(text: string): string {
  return text
    .normalize("NFC")
    .toLowerCase()
    .replace(NOT_ASCII, (character) => FOLDED.memo(character));
}

/** The words of what `inLatin` has made, each between single spaces. */
export const spaced = (latin: string): string => ` ${latin} `.replace(GAP, " ");

/** "Łoś, Paweł" gives " los pawel ". */
export const folded = (text: string): string => spaced(inLatin(text));

export function wordsOf(text: string): string[] {
  const words = folded(text).split(" ").slice(1, -1);
  return words.map((word) => (word.length > LONGEST_WORD ? word.slice(0, LONGEST_WORD) : word));
}

export interface WordInText {
  word: string;
  start: number;
  end: number;
}

/** The words of `wordsOf`, each with where it is printed. */
export function placedWordsOf(text: string): WordInText[] {
  const placed: WordInText[] = [];
  for (const { 0: printed, index: start } of text.matchAll(PRINTED_WORD)) {
    // Most words are ASCII, and folding each by itself would take most of a search's time.
    const words = /^\w+$/.test(printed) ? [printed.slice(0, LONGEST_WORD).toLowerCase()] : wordsOf(printed);
    for (const word of words) placed.push({ word, start, end: start + printed.length });
  }
  return placed;
}

export const isLetters = (word: string): boolean => /^[a-z]+$/.test(word);

const LETTERS = [..."abcdefghijklmnopqrstuvwxyz"];

/** All that one slip makes of a word: a letter added, dropped or changed, or two that have changed places. */
export function nearSpellings(word: string): string[] {
  const spellings = new Set<string>();
  for (let at = 0; at <= word.length; at++) {
    const before = word.slice(0, at);
    for (const letter of ["", ...LETTERS]) {
      spellings.add(before + letter + word.slice(at));
      spellings.add(before + letter + word.slice(at + 1));
    }
    spellings.add(before + word.charAt(at + 1) + word.charAt(at) + word.slice(at + 2));
  }
  return [...spellings];
}
