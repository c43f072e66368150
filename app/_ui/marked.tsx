import type { ReactNode } from "react";
import { piecesOf } from "@/_lib/marking";

/** Text with some words and phrases marked. It is only ever text: nothing in it is read as markup. */
export function Marked({ text, words }: { text: string; words: string[] }): ReactNode {
  if (words.length === 0) return text;
  return piecesOf(text, words).map((piece, at) => (piece.isMarked ? <mark key={at}>{piece.text}</mark> : piece.text));
}
