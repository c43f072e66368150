import { withPlainLetters } from "../../common/letters";
import { folded } from "./words";

export interface MarkedPiece {
  text: string;
  isMarked: boolean;
}

/** These scripts put no spaces between words, so each of their letters counts as one. */
const UNSPACED = String.raw`[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]`;
/** Accents, joiners and soft hyphens do not end a word. */
const LETTER = String.raw`[\p{L}\p{N}\p{M}\p{Join_Control}\u00AD]`;
const WORD = new RegExp(String.raw`${UNSPACED}\p{M}*|(?:(?!${UNSPACED})${LETTER})+`, "gu");

function wordsOf(text: string): { key: string; start: number; end: number }[] {
  return Array.from(text.matchAll(WORD), ({ 0: word, index }) => ({
    key: withPlainLetters(folded(word)),
    start: index,
    end: index + word.length,
  }));
}

/** Cuts a text where it has the terms. A term is a whole word or a whole phrase, whatever its case, accents and punctuation. */
export function piecesOf(text: string, terms: readonly string[]): MarkedPiece[] {
  const words = wordsOf(text);
  const phrases = terms.map((term) => wordsOf(term).map(({ key }) => key)).filter((keys) => keys.length > 0);
  const spans: { start: number; end: number }[] = [];
  for (const [at, { start }] of words.entries()) {
    for (const keys of phrases) {
      const last = words[at + keys.length - 1];
      if (!last || keys.some((key, step) => words[at + step]?.key !== key)) continue;
      const previous = spans.at(-1);
      if (previous && start <= previous.end) previous.end = Math.max(previous.end, last.end);
      else spans.push({ start, end: last.end });
    }
  }
  const pieces = spans.flatMap(({ start, end }, at) => [
    { text: text.slice(spans[at - 1]?.end ?? 0, start), isMarked: false },
    { text: text.slice(start, end), isMarked: true },
  ]);
  return [...pieces, { text: text.slice(spans.at(-1)?.end ?? 0), isMarked: false }].filter((piece) => piece.text);
}
