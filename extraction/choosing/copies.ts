import type { Candidate } from "../general/candidate.ts";
import { shareOf } from "../lists.ts";
import { legibility } from "../values/plausibility.ts";
import { fold } from "../values/text.ts";
import { isEnglishWord } from "../values/words.ts";
import { type Supported, textOf } from "./agreement.ts";

// A value is often printed twice, on the cover and in the form. On a scan, each copy has its own slips.

const isScanned = ({ page }: Candidate): boolean => page !== undefined && page.readFrom !== "text";

/** Of the winner and those that agree with it, the one whose wording is to be kept. */
export function bestCopy(winner: Supported): Candidate {
  const copies = [winner, ...winner.witnesses.filter(({ page, proposer }) => page && proposer !== "running head")];
  if (winner.field === "date") {
    const exactness = (copy: Candidate): number => (copy === winner || copy.score > 0 ? textOf(copy).length : 0);
    return winner.overrules ? winner : copies.toSorted((a, b) => exactness(b) - exactness(a))[0]!;
  }
  if (winner.field === "identifier") {
    // A form's cell may hold the figures alone, where the cover names the series too. A class spells it as it was taught.
    const named = copies.filter((copy) => /\p{L}/u.test(textOf(copy)) && copy.score > 0);
    return named.find(({ proposer }) => proposer === "class") ?? named[0] ?? winner;
  }
  if (!isScanned(winner)) return winner;
  const merit = (copy: Candidate): number => {
    const votes = copies.filter((other) => other.page !== copy.page && fold(textOf(other)) === fold(textOf(copy)));
    return soundness(copy) + (votes.length > 0 ? 0.1 : 0) + (copy === winner ? 0.02 : 0);
  };
  return copies
    .filter(({ readings }) => readings.length === winner.readings.length)
    .sort((a, b) => merit(b) - merit(a))[0]!;
}

/** How free of slips a copy looks, from 0 to 1. */
function soundness(copy: Candidate): number {
  if (!isScanned(copy)) return 1;
  const text = textOf(copy);
  const words = text.match(/\p{L}{3,}/gu) ?? [];
  const isProse = ["title", "abstract", "publisher"].includes(copy.field);
  return legibility(text) * (isProse ? shareOf(words, isEnglishWord) : 1 - shareOf(words, hasStrayCapital));
}

const hasStrayCapital = (word: string): boolean => /\p{Ll}\p{Lu}/u.test(word.replace(/^(Ma?c|D[aei]|L[ae])/, ""));

/** The chance that OCR got a character of a value wrong. A second copy that reads the same all but rules it out. */
export function misreadingChance(copy: Candidate, winner: Supported): number {
  if (!isScanned(copy) || copy.lines.length === 0) return 0;
  const elsewhere = [winner, ...winner.witnesses].filter(({ page }) => page !== copy.page);
  if (elsewhere.some((other) => fold(textOf(other)) === fold(textOf(copy)))) return 0;
  const printed = fold(copy.readings.map((reading) => reading.printed).join(""));
  const words = copy.lines.flatMap((line) => line.words).filter(({ text }) => printed.includes(fold(text)));
  const isDoubted = words.some(
    ({ text, confidence = 1 }) => confidence < 0.6 && text.length > 2 && !isEnglishWord(text),
  );
  const isMiscased = copy.field === "creator" && words.some(({ text }) => /\p{Lu}{3}\p{Ll}/u.test(text));
  if (isDoubted || isMiscased || legibility(textOf(copy)) < 1) return 0.2;
  return elsewhere.length > 0 && copy.field === "creator" ? 0.06 : 0.01;
}
