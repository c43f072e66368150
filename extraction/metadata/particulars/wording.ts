import type { Word } from "../../layout/model.ts";
import { type Span, spansOf } from "../../spans.ts";
import { fold, foldWords } from "../../values/text.ts";
import { joinLines } from "../../words/english.ts";
import type { PageLine } from "../prepared-page.ts";

/** A word, on its line. */
export interface LineWord {
  word: Word;
  line: PageLine;
  folded: string;
}

export const tokensOf = (lines: readonly PageLine[]): LineWord[] =>
  lines.flatMap((line) =>
    line.words.flatMap((word) => (word.raised ? [] : { word, line, folded: foldWords(word.text) })),
  );

export const foldedOf = (tokens: readonly LineWord[]): string => tokens.flatMap(({ folded }) => folded || []).join(" ");

/** Which tokens spell an entry of a word list, even one that runs on into the next line. The pattern must be global. */
export function phrasesIn(tokens: readonly LineWord[], pattern: RegExp): Span[] {
  const owners = tokens.flatMap(({ folded }, at) => (folded ? Array<number>(folded.length + 1).fill(at) : []));
  return spansOf(pattern, foldedOf(tokens)).map(({ start, end }) => ({
    start: owners[start]!,
    end: owners[end - 1]! + 1,
  }));
}

/** Some tokens as they are printed, without the signs around them, and with their place on the page. */
export function quoted(tokens: readonly LineWord[]): { printed: string; lines: PageLine[]; words: Word[] } {
  const lines = [...new Set(tokens.map(({ line }) => line))];
  const texts = lines.map((own) => tokens.flatMap(({ line, word }) => (line === own ? word.text : [])).join(" "));
  const printed = joinLines(texts).replace(/^[("“]+|(?:(?<=\p{L}{3})\.|[,;:"”])+$/gu, "");
  const isUnopened = printed.endsWith(")") && !printed.includes("(");
  return { printed: isUnopened ? printed.slice(0, -1) : printed, lines, words: tokens.map(({ word }) => word) };
}

/** The words of some lines that a part of their text stands in. */
export function wordsAt(lines: readonly PageLine[], before: string, printed: string): Word[] {
  const lettersIn = (text: string): number => fold(text).length;
  const start = lettersIn(before);
  const end = lettersIn(before + printed);
  let passed = 0;
  return tokensOf(lines).flatMap(({ word }) => {
    const from = passed;
    passed += lettersIn(word.text);
    return passed > start && from < end ? word : [];
  });
}
