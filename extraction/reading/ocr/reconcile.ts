import { isNonEmpty } from "../../../common/non-empty.ts";
import { roundBox } from "../../layout/geometry.ts";
import type { Box, Line, Word } from "../../layout/model.ts";
import { shareOf } from "../../lists.ts";
import { monthNumber } from "../../values/dates/dates.ts";
import { fold, joinTexts, similarity } from "../../values/text.ts";
import { isEnglishWord } from "../../words/english.ts";
import { isKnownName } from "../../words/proper-names.ts";

/** A word of Tesseract's reading, in points. */
export interface ReadWord {
  text: string;
  box: Box;
  confidence: number;
}

/** Words that the two readings have in one place: one that they share, or a stretch in which they differ. */
interface ComparedWords {
  theirs: Word[];
  ours: ReadWord[];
}

/** The confidence of a word on which the readings agree, and of one that is the sounder of the two. */
const AGREED = 0.99;
const SETTLED = 0.85;
/** The most confidence that a word has when the other reading is as sound. */
const DISPUTED = 0.5;
/** From here on, Tesseract is more often right than a text layer is. */
const SURE = 0.92;

/** A line of a scan, mended from a second reading. A word that stays in dispute keeps its other reading. */
export function reconcile(line: Line, reading: ReadWord[]): Line {
  // Tesseract was not given this script, or was shown the wrong place.
  if (similarity(line.text, joinTexts(reading)) < 0.5) return line;
  const words = stretchesOf(line.words, reading).flatMap((stretch) => betterOf(stretch, line));
  if (!isNonEmpty(words)) return line;
  const isSame = joinTexts(words) === joinTexts(line.words);
  return { ...line, words, text: isSame ? line.text : joinTexts(words.filter(({ raised }) => !raised)) };
}

function stretchesOf(theirs: Word[], ours: ReadWord[]): ComparedWords[] {
  const stretches: ComparedWords[] = [];
  let differing: Word[] = [];
  let next = 0;
  for (const word of theirs) {
    const isSame = ({ text, box }: ReadWord): boolean =>
      fold(text) === fold(word.text) && Math.abs(box.left - word.box.left) < 2 * word.size;
    const at = fold(word.text) ? ours.findIndex((other, index) => index >= next && isSame(other)) : -1;
    if (at < 0) {
      differing.push(word);
      continue;
    }
    stretches.push({ theirs: differing, ours: ours.slice(next, at) }, { theirs: [word], ours: ours.slice(at, at + 1) });
    differing = [];
    next = at + 1;
  }
  return [...stretches, { theirs: differing, ours: ours.slice(next) }];
}

function betterOf({ theirs, ours }: ComparedWords, line: Line): Word[] {
  if (ours.length === 0 || theirs.some(({ raised }) => raised)) return theirs;
  const confidence = Math.min(...ours.map((word) => word.confidence));
  const lead = soundness(ours) - soundness(theirs);
  // Words at the edge of what Tesseract was shown may be cut off, or be those of the next column.
  if (theirs.length === 0 || isPartOf(ours, theirs)) return theirs;
  if (fold(joinTexts(theirs)) === fold(joinTexts(ours))) {
    // Tesseract, given English alone, drops accents, and it reads small capitals as small letters. It knows spaces better.
    const isSpacedBetter = ours.length !== theirs.length && lead > 0;
    return isSpacedBetter ? placed(ours, line, { confidence: AGREED }) : theirs.map(confirmed);
  }
  const isOursBetter = lead > 0 ? confidence > DISPUTED : lead === 0 && confidence > (leastConfidence(theirs) ?? SURE);
  const isSettled = isOursBetter ? lead > 0 : lead < 0;
  const verdict = isSettled
    ? { confidence: SETTLED }
    : { confidence: DISPUTED, otherReading: joinTexts(isOursBetter ? theirs : ours) };
  return isOursBetter ? placed(ours, line, verdict) : marked(theirs, verdict);
}

function isPartOf(part: { text: string }[], whole: { text: string }[]): boolean {
  const short = fold(joinTexts(part));
  const long = fold(joinTexts(whole));
  return short.length < long.length - 1 && (long.startsWith(short) || long.endsWith(short));
}

/** Nothing for someone else's text layer, which does not say. */
function leastConfidence(words: { confidence?: number }[]): number | undefined {
  return words[0]?.confidence === undefined ? undefined : Math.min(...words.map(({ confidence = 1 }) => confidence));
}

/** Tesseract agreeing with itself proves less than its agreeing with another program. */
const confirmed = (word: Word): Word => ({ ...word, confidence: word.confidence ?? AGREED });

type WordVerdict = Pick<Word, "confidence" | "otherReading">;

const marked = (words: Word[], verdict: WordVerdict): Word[] => words.map((word) => ({ ...word, ...verdict }));

function placed(ours: ReadWord[], line: Line, verdict: WordVerdict): Word[] {
  const { size, bold, italic } = line;
  return ours.map((word) => ({
    text: word.text,
    box: roundBox({ ...word.box, top: line.box.top, bottom: line.box.bottom }),
    size,
    bold,
    italic,
    ...verdict,
  }));
}

/** The share of some words that are words, names, initials or figures. */
function soundness(words: { text: string }[]): number {
  const parts = words.flatMap(({ text }) => text.replace(/^[("“‘]+|[)"”’,:;.?]+$/g, "").split(/[-/]/));
  return shareOf(parts, (part) => {
    if (/^(?:\d+|\p{Lu}(?:\.\p{Lu})*|&)$/u.test(part)) return true;
    const isWellCased = /^(?:\p{Lu}+|(?:Ma?c)?\p{Lu}?\p{Ll}+)$/u.test(part);
    return (
      isWellCased && (isEnglishWord(part) || monthNumber(part) !== undefined || (part.length > 2 && isKnownName(part)))
    );
  });
}
