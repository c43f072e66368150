import { lengthOf, type Span, trimmed } from "../../spans.ts";
import type { Node } from "./page.ts";

/** Text that the markup or its punctuation sets apart: a cell, a link, a line, a part between bars. */
export interface Phrase extends Span {
  /** The innermost element around it. */
  node: Node;
}

const SEPARATOR = / [|·•—] |-{3,}|\.{4,}/g;
const EDGE = " -–—|·•,;";

/** Cuts the phrases of the markup at bars, bullets and rows of dots. */
export function splitPhrases(text: string, phrases: Phrase[]): Phrase[] {
  const separators = [...text.matchAll(SEPARATOR)];
  const pieces: Phrase[] = [];
  let next = 0;
  const add = (start: number, end: number, node: Node): void => {
    const span = trimmed(text, { start, end }, EDGE);
    if (lengthOf(span) > 0) pieces.push({ start: span.start, end: span.end, node });
  };
  for (const { start, end, node } of phrases) {
    let from = start;
    for (; next < separators.length && separators[next]!.index < end; next++) {
      const { index, 0: separator } = separators[next]!;
      add(from, index, node);
      from = Math.max(from, index + separator.length);
    }
    add(from, end, node);
  }
  return pieces;
}
