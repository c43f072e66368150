import { minBy } from "es-toolkit";
import type { Word } from "../../layout/model.ts";
import { meanOf } from "../../lists.ts";
import { foldWords } from "../../values/text.ts";
import { isEnglishWord } from "../../words/english.ts";
import { isKnownName } from "../../words/proper-names.ts";
import type { Front } from "../front.ts";
import type { Evidence } from "../models.ts";
import { type Candidate, wordsOf } from "../witnesses/candidate.ts";

const GARBLED = /\p{Ll}[^\p{L}\p{P}\p{N}\p{M}]|\p{Ll}{2}[!‰]\p{Ll}|\p{Ll}{4}\p{Lu}\p{Ll}{4}/u;

export const isScanned = ({ page }: Candidate): boolean => page !== undefined && page.readFrom !== "text";

/** A word that is in no list, and that the document prints nowhere else. */
function isUnheardOf({ text }: Word, front: Front): boolean {
  return foldWords(text)
    .split(" ")
    .some(
      (part) => /\p{L}.|.\p{L}/u.test(part) && !(isEnglishWord(part) || isKnownName(part) || front.recurring.has(part)),
    );
}

/** The signs that OCR has misread a value. */
export function misreadingOf(candidate: Candidate, front: Front): Evidence {
  const words = wordsOf(candidate);
  // A font with a wrong table of characters garbles born-digital text too.
  if (!isScanned(candidate)) return { "against: garbled words": words.filter(({ text }) => GARBLED.test(text)).length };
  const doubtOf = ({ confidence = 0.9 }: Word): number => 1 - confidence;
  const unheardOf = words.filter((word) => isUnheardOf(word, front));
  return {
    scanned: 1,
    "someone else's OCR": Number(candidate.page?.readFrom === "hidden-text"),
    "against: OCR's greatest doubt": Math.max(0, ...words.map(doubtOf)),
    "against: OCR's mean doubt": meanOf(words, doubtOf),
    "against: words unheard of": unheardOf.length,
    "against: doubt of a word unheard of": Math.max(0, ...unheardOf.map(doubtOf)),
    "against: words in dispute": words.filter(({ otherReading }) => otherReading).length,
  };
}

/** The word of a scanned value that a person should compare with the page. */
export function likeliestSlip(candidate: Candidate, front: Front): Word | undefined {
  if (!isScanned(candidate)) return undefined;
  const sureness = (word: Word): number => (word.confidence ?? 0.9) - (isUnheardOf(word, front) ? 0.3 : 0);
  const leastSure = minBy(wordsOf(candidate), sureness);
  return leastSure && sureness(leastSure) < 0.65 ? leastSure : undefined;
}
