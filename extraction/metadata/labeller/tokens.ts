import { zip } from "es-toolkit";
import { widthOf } from "../../layout/geometry.ts";
import type { Word } from "../../layout/model.ts";
import { median } from "../../numbers.ts";
import { remembered } from "../../remembered.ts";
import { fold } from "../../values/text.ts";
import type { PageLine } from "../prepared-page.ts";

/** A word of a line that may be a byline, without the signs around it. */
export interface BylineToken {
  text: string;
  folded: string;
  word: Word;
  line: PageLine;
  /** The punctuation and the marks of affiliation that stand between it and the next. A raised mark is "^". */
  after: string;
  /** The space before it, to the usual one of its line. */
  gap: number;
}

const MAILBOX = String.raw`\S*@\S*`;
const LETTERS = String.raw`[\p{L}\p{M}]+`;
const INNER_SIGN = String.raw`(?:[-‐'’]|\.[-‐]?(?!\p{Lu}\p{L}{2})|(?<=\p{Ll})\d(?=\p{Ll}{2}))`;
const CLOSING_SIGN = String.raw`(?:[-‐]$|(?<!\p{L}{5})\.)`;
/** Letters, with the hyphens, apostrophes and full stops inside a name, or the full stop after an initial. */
const NAME_PART = new RegExp(
  String.raw`${MAILBOX}|&|['’]?${LETTERS}(?:${INNER_SIGN}${LETTERS})*${CLOSING_SIGN}?|\d{3,}`,
  "gu",
);

export const tokensOf = remembered((line: PageLine): BylineToken[] => {
  const gaps = line.words.map(({ box }, at) => box.left - (line.words[at - 1]?.box.right ?? box.left));
  const space = Math.min(line.size / 2, Math.max(line.size / 5, median(gaps.slice(1))));
  const tokens: BylineToken[] = [];
  const addSigns = (signs: string): void => {
    const last = tokens.at(-1);
    if (last) last.after += signs;
  };
  zip(line.words, gaps).forEach(([word, gapBefore]) => {
    if (word.raised) return addSigns("^");
    let end = 0;
    for (const { 0: text, index } of word.text.matchAll(NAME_PART)) {
      addSigns(word.text.slice(end, index));
      const gap = end === 0 ? gapBefore / space : 0;
      end = index + text.length;
      tokens.push({ text, folded: fold(text), word: partOf(word, index, end), line, after: "", gap });
    }
    addSigns(word.text.slice(end));
  });
  return tokens;
});

function partOf(word: Word, start: number, end: number): Word {
  const edge = (at: number): number => word.box.left + (widthOf(word.box) * at) / word.text.length;
  return { ...word, text: word.text.slice(start, end), box: { ...word.box, left: edge(start), right: edge(end) } };
}

/** The token that a name would run on from: the one before it, or the last of the line above. */
export function tokenBefore(token: BylineToken): BylineToken | undefined {
  const tokens = tokensOf(token.line);
  const { above } = token.line;
  return tokens[tokens.indexOf(token) - 1] ?? (above && tokensOf(above).at(-1));
}

export function tokenAfter(token: BylineToken): BylineToken | undefined {
  const tokens = tokensOf(token.line);
  const { below } = token.line;
  return tokens[tokens.indexOf(token) + 1] ?? (below && tokensOf(below)[0]);
}
