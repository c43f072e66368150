import { firstFrom, lengthOf, type Span, spansOf, trimmed } from "../../spans.ts";

const SEPARATOR = / [|·•—] |-{3,}|\.{4,}/g;
const EDGE = " -–—|·•,;";

/** Cuts the phrases of the markup at bars, bullets and rows of dots. */
export function splitPhrases<Phrase extends Span>(text: string, phrases: Phrase[]): Phrase[] {
  const separators = spansOf(SEPARATOR, text);
  let next = 0;
  return phrases.flatMap((phrase) => {
    const pieces: Span[] = [];
    let from = phrase.start;
    const last = firstFrom(separators, phrase.end);
    for (const { start, end } of separators.slice(next, last)) {
      pieces.push({ start: from, end: start });
      from = Math.max(from, end);
    }
    next = last;
    return [...pieces, { start: from, end: phrase.end }]
      .map((piece) => ({ ...phrase, ...trimmed(text, piece, EDGE) }))
      .filter((piece) => lengthOf(piece) > 0);
  });
}
