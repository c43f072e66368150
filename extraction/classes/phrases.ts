import { lastOf } from "../../common/non-empty.ts";
import { runsOf } from "../lists.ts";
import { monthNumber } from "../values/dates/dates.ts";
import { foldWords, joinTexts, lastWord } from "../values/text.ts";
import { MAX_LINE_LENGTH, type Signature, type SignatureLine } from "./signature.ts";

/** Some words of a title page that stand between punctuation and numbers, and so may be a name. */
export interface NamePhrase {
  text: string;
  line: SignatureLine;
  /** Whether it is the first of its line. */
  opensLine: boolean;
  /** The number that follows it, as in "Harbour Notes, no. 12". */
  number: string | undefined;
}

/** In thousandths of the page's height for each point of type size: the next line of a heading is no further down. */
const MOST_PITCH = 2;
const LINKING = "a|an|and|the|of|by|in|for|to|on|at|de|des|du|der|für|y|&";
const NUMBER_SIGN = "no|nr|number|vol|volume";
const GOES_ON = new RegExp(`^(?:${LINKING}) `);
const HANGS = new RegExp(` (?:${LINKING})$`, "i");
const LOOSE_END = new RegExp(` (?:${LINKING}|${NUMBER_SIGN})$`, "i");
const PUNCTUATION = String.raw`,(?! (?:Inc|Ltd)\b)|[;|•·©()[\]]|:(?= |$)| [-–—] |[–—]`;
const SENTENCE_END = String.raw`(?<=\p{Ll}{4}|\))\. `;
const ADDRESS = String.raw`\S*(?:@|:\/\/|www\.)\S*`;
const WORD_WITH_FIGURES = String.raw`[^\s—,]*\d[^\s,]*`;
/** Punctuation that parts a line, a word with figures, or an address. The full stop of an initial does not count. */
const BREAK = new RegExp(`(${PUNCTUATION}|${SENTENCE_END}|${ADDRESS}|${WORD_WITH_FIGURES})`, "u");
const NUMBER_AHEAD = new RegExp(`^[\\s,:.—–]*(?:(?:${NUMBER_SIGN})\\b[\\s.:]*)?(\\S*\\d[^\\s,]*)`, "i");

export function phrasesIn({ lines }: Signature): NamePhrase[] {
  return wholeLines(lines).flatMap(({ line, text, isCut }) => {
    const pieces = text.split(BREAK);
    const phrases = pieces.flatMap((piece, at) => {
      if (at % 2 === 1 || (isCut && at === pieces.length - 1)) return [];
      const words = trimmed(piece);
      if (!words || monthNumber(lastWord(foldWords(words)))) return [];
      const rest = piece.slice(piece.indexOf(words) + words.length) + pieces.slice(at + 1).join("");
      return { text: words, line, number: NUMBER_AHEAD.exec(rest)?.[1] };
    });
    return phrases.map((phrase, at) => ({ ...phrase, opensLine: at === 0 }));
  });
}

/** Joins a name that is broken at a small word: "Institute / of Tides". */
function wholeLines(lines: SignatureLine[]): { line: SignatureLine; text: string; isCut: boolean }[] {
  const isCut = ({ text }: SignatureLine): boolean => [...text].length >= MAX_LINE_LENGTH;
  const runsOn = (above: SignatureLine, line: SignatureLine): boolean => {
    const isNext = above.size === line.size && line.top > above.top && line.top - above.top < MOST_PITCH * line.size;
    return isNext && !isCut(above) && (HANGS.test(above.text) || GOES_ON.test(line.text));
  };
  return runsOf(lines, (run, line) => runsOn(lastOf(run), line)).map((run) => ({
    line: run[0],
    text: joinTexts(run),
    isCut: isCut(lastOf(run)),
  }));
}

/** Without the punctuation and the small words that a cut leaves hanging. */
export function trimmed(text: string): string {
  const bare = text.replace(/^[^\p{L}]+|[^\p{L})]+$/gu, "");
  const shorter = bare.replace(GOES_ON, "").replace(LOOSE_END, "");
  return shorter === bare ? bare : trimmed(shorter);
}
