import type { ReactNode } from "react";

/** Text with some words marked. It is only ever text: nothing in it is read as markup. */
export function Marked({ text, words }: { text: string; words: string[] }): ReactNode {
  if (words.length === 0) return text;
  const choices = words
    .toSorted((a, b) => b.length - a.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&"));
  const parts = text.split(new RegExp(`(?<![\\p{sc=Latin}\\p{N}])(${choices.join("|")})`, "iu"));
  return parts.map((part, at) => (at % 2 ? <mark key={at}>{part}</mark> : part));
}
