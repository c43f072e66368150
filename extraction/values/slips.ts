import { distance } from "fastest-levenshtein";
import { isEnglishWord } from "../words/english.ts";
import { isCapitals } from "./text.ts";

/** Long enough that a word one letter away is a slip. Their cognates (Université, Instituto) differ only at the end. */
const STOCK_WORDS = ["University", "Institute", "Laboratory", "Department", "Administration", "Technology"];
const STOCK_ENDING = 2;

/** A body's name on a scan, without the slips of OCR that anyone would correct: "Harbour Insttute ofTides". */
export const withoutSlips = (printed: string): string => withSpaces(printed).replace(/\p{L}+/gu, respelt);

/** Parts the words that OCR ran together: "ofTides". A brand such as "TideWatch" opens with a short word, and stays. */
function withSpaces(text: string): string {
  return text.replace(/(?<!\p{L})(\p{L}\p{Ll}+)(\p{Lu}\p{Ll}{2,})/gu, (word, first: string, second: string) => {
    const isTwo = /^(?:of|and|for|the)$/.test(first) || (first.length > 6 && [first, second].every(isEnglishWord));
    return isTwo ? `${first} ${second}` : word;
  });
}

function respelt(word: string): string {
  const lower = word.toLowerCase();
  const meant = STOCK_WORDS.find(
    (stock) => lower.endsWith(stock.slice(-STOCK_ENDING)) && distance(lower, stock.toLowerCase()) === 1,
  );
  if (!meant || isEnglishWord(word)) return word;
  return isCapitals(word) ? meant.toUpperCase() : meant;
}
