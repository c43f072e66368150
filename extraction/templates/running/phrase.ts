import { distance } from "fastest-levenshtein";
import { foldWords } from "../../values/text.ts";

/** The share of a phrase's letters that OCR may get wrong. Phrases of under five letters must be exact. */
export const LIKE_ERRORS = 0.2;

const TOKEN = /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}]|(?:(?!\p{Script=Han})\p{L})+|\p{N}+/gu;

/** Runs of letters or of digits, without case or accents. A Chinese or Japanese character is a token by itself. */
export function tokensOf(text: string): string[] {
  return foldWords(text).match(TOKEN) ?? [];
}

export interface SoughtPhrase {
  letters: string;
  errors: number;
}

export function phraseOf(text: string, errorShare: number): SoughtPhrase {
  const letters = tokensOf(text).join("");
  return { letters, errors: Math.floor(letters.length * errorShare) };
}

/** The run of whole tokens from `start` that best spells the phrase. Where the spaces fall does not matter. */
export function phraseAt(
  tokens: string[],
  start: number,
  phrase: SoughtPhrase,
): { end: number; errors: number } | undefined {
  let best: { end: number; errors: number } | undefined;
  let run = "";
  for (let end = start + 1; end <= tokens.length; end++) {
    run += tokens[end - 1];
    const excess = run.length - phrase.letters.length;
    if (excess > phrase.errors) break;
    if (-excess > phrase.errors) continue;
    const errors = run === phrase.letters ? 0 : phrase.errors === 0 ? 1 : distance(run, phrase.letters);
    if (errors <= phrase.errors && errors < (best?.errors ?? Infinity)) best = { end, errors };
  }
  return best;
}
