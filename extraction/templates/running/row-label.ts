import { distance } from "fastest-levenshtein";
import type { Line, Page, Word } from "../../layout/model.ts";
import { linesOf } from "../../layout/text.ts";
import { remembered } from "../../remembered.ts";
import { fold } from "../../values/text.ts";

/** The label of a row, as found on a page. */
export interface RowLabel {
  line: Line;
  /** Its words are those of the line from `first` to before `end`. */
  first: number;
  end: number;
}

/** A printed code before a label or a value, "(54)" or "4.", and what OCR makes of it. */
export const CODE = /^(?:[([{][\dlIOSB]{1,3}[a-z]?[)\]}]?|\d{1,3}[a-z]?[.)\]}])$/;
/** The share of a label's letters that may differ: on a scan, and in set type, where it allows for a plural. */
const ERRORS = { scan: 0.26, text: 0.15 };
const MOST_WORDS = 6;

/** Letters as OCR tells them apart: it takes "rn" for "m", and "l", "1" and "i" for each other. */
const blurred = (letters: string): string =>
  letters.replaceAll("rn", "m").replace(/[l1]/g, "i").replaceAll("0", "o").replaceAll("5", "s");

const lettersOf = remembered(({ words }: Line): string[] => words.map(({ text }) => fold(text)));

export const endsLabel = (word: Word | undefined): boolean => /[:：]\W?$/.test(word?.text ?? "");

/** Whether only a code or specks stand before this word in its line. */
const opensLine = (line: Line, first: number): boolean =>
  line.words.slice(0, first).every(({ text }) => CODE.test(text) || fold(text).length < 2);

/** How sure it is that some words are a label, and not the same words in a sentence. Lower is surer. */
function doubtOf({ line, first, end }: RowLabel): number {
  const last = line.words[end - 1]!;
  const next = line.words[end];
  const isSetOff =
    !next || /[:：;.)\]}]\W?$/.test(last.text) || /^[:：–—-]$/.test(next.text) || last.bold !== next.bold;
  if (opensLine(line, first)) return isSetOff ? 0 : 1.5;
  return endsLabel(last) ? 0.5 : Infinity;
}

/** The words of a page that best spell one of a label's wordings. Of equally good ones, the first. */
export function findRowLabel(page: Page, wordings: string[]): RowLabel | undefined {
  const isScan = page.readFrom !== "text";
  const spelt = (letters: string): string => (isScan ? blurred(letters) : letters);
  let best: { label: RowLabel; doubt: number } | undefined;
  for (const wording of wordings) {
    const wanted = spelt(fold(wording));
    const allowed = Math.floor(wanted.length * (isScan ? ERRORS.scan : ERRORS.text));
    for (const label of linesOf(page).flatMap((line) => stretchesOf(line, wanted.length, allowed + 1))) {
      const errors = distance(spelt(lettersOf(label.line).slice(label.first, label.end).join("")), wanted);
      // Figures alone are a label only where they are printed as a code.
      if (errors > allowed || (CODE.test(wording) && !CODE.test(label.line.words[label.first]!.text))) continue;
      const doubt = errors + doubtOf(label);
      if (doubt < (best?.doubt ?? Infinity)) best = { label, doubt };
    }
  }
  return best?.label;
}

/** The runs of a line's words that have about so many letters. */
function stretchesOf(line: Line, length: number, slack: number): RowLabel[] {
  const letters = lettersOf(line);
  const stretches: RowLabel[] = [];
  for (let first = 0; first < letters.length; first++) {
    let count = 0;
    if (!letters[first]) continue;
    for (const [at, word] of letters.slice(first, first + MOST_WORDS).entries()) {
      count += word.length;
      if (count > length + slack) break;
      if (count >= length - slack) stretches.push({ line, first, end: first + at + 1 });
    }
  }
  return stretches;
}
