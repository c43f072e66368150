import { distance } from "fastest-levenshtein";
import { boxAround } from "../../layout/geometry.ts";
import type { Box, Line, Page, Word } from "../../layout/model.ts";
import { linesOf } from "../../layout/text.ts";
import { remembered } from "../../remembered.ts";
import { isCapitals } from "../../values/text.ts";
import { LIKE_ERRORS, type SoughtPhrase, phraseAt, phraseOf, tokensOf } from "./phrase.ts";
import { inRows } from "./sequence.ts";

/** The label of a form's cell, as found on a page. */
export interface CellLabel {
  /** As the template words it. Unset for a label that is known only by its number. */
  wording?: string;
  words: Word[];
  /** Around the words of its first row. */
  box: Box;
  size: number;
}

/** "4.", "5a.", "12b", and what OCR makes of them: "l0,", "|6.", "1¢". */
const NUMBERING = /^\W{0,2}(?:[\dilIS][\dO]?[a-f]?\W{1,2}|\d{1,2}[a-f]?|[a-f]\.)$/u;
const CLEAR_NUMBERING = /^\d{1,2}[a-f]?\.$/;
/** This many opening letters are compared first, which spares most of the work. */
const OPENING_LETTERS = 6;
/** The share of them that may be wrong. */
const OPENING_ERRORS = 0.67;
/** Where a label's second row may start, in type sizes from the start of its first. */
const WRAP = { before: 2, after: 7 };
/** A wrong letter costs as much as this many right ones earn. */
const ERROR_COST = 3;
const NUMBERED_BONUS = 2;
/** After a cell's number, a label that no cleaner text claims may have this share of its letters wrong. */
const RUINED_ERRORS = 0.45;

const lettersOf = remembered((word: Word): string => tokensOf(word.text).join(""));

/** A page's words in rows, whatever lines and blocks they were put in: OCR splits and merges cells at will. */
export const rowsOf = remembered((page: Page): Line[][] => inRows(linesOf(page), (line) => line.box));

interface LabelStart {
  numbering?: Word;
  /** The words from here to the end of the row, and those of the next two rows from under here. */
  words: Word[];
  under: Word[][];
  /** Their letters, without a number that OCR has run into the first word. */
  letters: string[];
}

function startsOf(page: Page): LabelStart[] {
  const rows = rowsOf(page).map((row) => row.flatMap((line) => line.words));
  const openers = new Set(linesOf(page).map((line) => line.words[0]));
  return rows.flatMap((row, rowAt) =>
    row.flatMap((word, at): LabelStart[] => {
      const numbering = NUMBERING.test(row[at - 1]?.text ?? "") ? row[at - 1] : undefined;
      const runTogether = /^\W?\d+[a-f]?\.\p{Lu}/u.test(word.text) || /\)\d+\.$/.test(row[at - 1]?.text ?? "");
      if (NUMBERING.test(word.text) || !(numbering || runTogether || openers.has(word))) return [];
      const left = (numbering ?? word).box.left;
      const under = rows
        .slice(rowAt + 1, rowAt + 3)
        .map((next) => next.filter(({ box }) => box.left > left - WRAP.before * word.size))
        .filter(([first]) => first && first.box.left < left + WRAP.after * word.size);
      const words = row.slice(at);
      const letters = words.map((one, index) => (index ? lettersOf(one) : lettersOf(one).replace(/^\d+/, "")));
      return [{ numbering, words, under, letters }];
    }),
  );
}

/** The best reading of the phrase from a start: along its row, or along part of it and then under it. */
function spell(start: LabelStart, phrase: SoughtPhrase): { first: Word[]; rest: Word[]; errors: number } | undefined {
  let best: ReturnType<typeof spell>;
  const consider = (count: number, below: Word[]): void => {
    const found = phraseAt([...start.letters.slice(0, count), ...below.map(lettersOf)], 0, phrase);
    if (!found || found.errors >= (best?.errors ?? Infinity)) return;
    const first = start.words.slice(0, Math.min(count, found.end));
    best = { first, rest: below.slice(0, found.end - first.length), errors: found.errors };
  };
  consider(start.words.length, []);
  let length = 0;
  for (let count = 1; count <= start.words.length && best?.errors !== 0; count++) {
    length += start.letters[count - 1]?.length ?? 0;
    if (length >= phrase.letters.length) break;
    for (const below of start.under) consider(count, below);
  }
  return best;
}

/** What the form's designer added to a label: "(Maximum 200 words)". OCR may lose either bracket. */
function instructionIn(following: Word[], label: Word): Word[] {
  const apart = following.findIndex(
    (word, at) => word.box.left - (following[at - 1] ?? label).box.right > 6 * label.size,
  );
  const near = apart < 0 ? following : following.slice(0, apart);
  const close = near.findIndex(({ text }) => /[)}](\W?|\d+\.)$/.test(text));
  if (/^[({]/.test(near[0]?.text ?? "")) return close < 0 ? near : near.slice(0, close + 1);
  return close === near.length - 1 && !near.some(({ text }) => text.includes("(")) ? near : [];
}

function labelOf(first: Word[], rest: Word[], wording?: string): CellLabel {
  return {
    wording,
    words: [...first, ...rest],
    box: boxAround(first),
    size: Math.max(...first.map(({ size }) => size)),
  };
}

function candidatesAt(start: LabelStart, phrases: [string, SoughtPhrase][]): { label: CellLabel; score: number }[] {
  const opening = start.letters.slice(0, OPENING_LETTERS).join("");
  return phrases.flatMap(([wording, phrase]) => {
    const length = Math.min(OPENING_LETTERS, opening.length, phrase.letters.length);
    if (distance(opening.slice(0, length), phrase.letters.slice(0, length)) > length * OPENING_ERRORS) return [];
    const found = spell(start, phrase);
    const last = found?.first.at(-1);
    if (!found || !last) return [];
    const instruction = instructionIn(start.words.slice(found.first.length), last);
    const first = start.numbering ? [start.numbering, ...found.first] : found.first;
    const numbered = /\d/.test(first[0]?.text ?? "");
    const score = phrase.letters.length - ERROR_COST * found.errors + (numbered ? NUMBERED_BONUS : 0);
    return [{ label: labelOf(first, [...found.rest, ...instruction], wording), score }];
  });
}

/** A number and capitals make a label even where the template lacks its wording, or OCR has ruined it. */
function unknownLabelAt({ numbering, words: [word] }: LabelStart): CellLabel[] {
  const likely =
    numbering && word && CLEAR_NUMBERING.test(numbering.text) && word.text.length > 3 && isCapitals(word.text);
  return likely ? [labelOf([numbering, word], [])] : [];
}

/** Finds each wording at most once. Where two would claim the same words, the longer and cleaner wins. */
export function findLabels(page: Page, wordings: string[]): CellLabel[] {
  const labels: CellLabel[] = [];
  const claimed = new Set<Word>();
  const isMissing = (wording: string): boolean => !labels.some((label) => label.wording === wording);
  const claim = (label: CellLabel): void => {
    if (label.words.some((word) => claimed.has(word)) || (label.wording && !isMissing(label.wording))) return;
    labels.push(label);
    for (const word of label.words) claimed.add(word);
  };
  const search = (starts: LabelStart[], errors: number): void => {
    const phrases = wordings
      .filter(isMissing)
      .map((wording): [string, SoughtPhrase] => [wording, phraseOf(wording, errors)]);
    const candidates = starts.flatMap((start) => candidatesAt(start, phrases));
    for (const { label } of candidates.sort((a, b) => b.score - a.score)) claim(label);
  };
  const starts = startsOf(page);
  search(starts, LIKE_ERRORS);
  const numbered = starts.filter(({ numbering }) => numbering?.text.endsWith(".") && !claimed.has(numbering));
  if (page.readFrom !== "text") search(numbered, RUINED_ERRORS);
  numbered.flatMap(unknownLabelAt).forEach(claim);
  return labels;
}
