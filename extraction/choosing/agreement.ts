import { byScore, type Candidate, chanceOf } from "../general/candidate.ts";
import { ramp } from "../numbers.ts";
import { remembered } from "../remembered.ts";
import { isAlikeName, type Name, parseName } from "../values/names.ts";
import { digitsOf, fold, foldedSimilarity } from "../values/text.ts";

/** A candidate with the others' evidence counted in. */
export interface Supported extends Candidate {
  /** Those of other proposers or pages that say the same. */
  witnesses: Candidate[];
}

export const textOf = ({ readings }: Pick<Candidate, "readings">): string => readings.map(({ text }) => text).join(" ");
const namesOf = ({ readings }: Candidate): Name[] => readings.flatMap(({ text }) => parseName(text) ?? []);

/** Above this `agreement`, two candidates are one value. */
export const SAME_VALUE = 0.85;

/** How far two candidates for one field say the same, from 0 to 1. OCR's slips count for little. */
export function agreement(a: Candidate, b: Candidate): number {
  const [left, right] = [textOf(a), textOf(b)];
  if (left === right) return 1;
  switch (a.field) {
    case "date":
      if (left.startsWith(right) || right.startsWith(left)) return Math.min(left.length, right.length) > 4 ? 1 : 0.9;
      return 0;
    case "identifier":
      return isSameNumber(left, right) ? 1 : 0;
    case "creator":
    case "contributor": {
      const [these, those] = [namesOf(a), namesOf(b)];
      const shared = these.filter((name) => those.some((other) => isAlikeName(name, other))).length;
      return (shared / Math.max(these.length, those.length, 1)) ** 2;
    }
    default:
      return likeness(openingOf(a.readings), openingOf(b.readings));
  }
}

const openingOf = remembered((readings: Candidate["readings"]): string => fold(textOf({ readings })).slice(0, 600));

function likeness(left: string, right: string): number {
  const couldAgree = Math.min(left.length, right.length) > 0.8 * Math.max(left.length, right.length);
  return couldAgree ? ramp(foldedSimilarity(left, right), 0.8, 0.95) : 0;
}

/** "Technical Report 98-16" and "TR-98-16" are one number. A DOI that holds a report number is another. */
function isSameNumber(left: string, right: string): boolean {
  return fold(left) === fold(right) || (digitsOf(left).length > 1 && digitsOf(left) === digitsOf(right));
}

/** What a witness adds to the score when it agrees wholly. Two readers of the same lines share their mistakes. */
function weightOf(witness: Candidate, candidate: Candidate): number {
  if (witness.proposer === "properties") return witness.field === "date" ? 0.8 : 2;
  if (witness.proposer === "running head") return 1.5;
  if (witness.proposer === "kind") return 0.3;
  if (witness.proposer === "class" && witness.valid) return 3.2;
  return (witness.page === candidate.page ? 1.5 : 2.5) * chanceOf(witness.score + 1);
}

const MOST_SUPPORT = 5;

/** One field's candidates, best first, each raised by the others that agree with it. */
export function withSupport(candidates: Candidate[]): Supported[] {
  // A running head is one voice, however many pages repeat it.
  const voiceOf = ({ proposer, page }: Candidate): string =>
    proposer === "running head" ? proposer : `${proposer} ${page?.number}`;
  return candidates
    .map((candidate): Supported => {
      const voices = new Map<string, number>();
      const witnesses: Candidate[] = [];
      for (const other of candidates) {
        const voice = voiceOf(other);
        const share = voice === voiceOf(candidate) ? 0 : agreement(candidate, other);
        if (share > SAME_VALUE) witnesses.push(other);
        voices.set(voice, Math.max(voices.get(voice) ?? 0, share ** 2 * weightOf(other, candidate)));
      }
      const support = [...voices.values()].reduce((sum, weight) => sum + weight, 0);
      return { ...candidate, score: candidate.score + Math.min(MOST_SUPPORT, support), witnesses };
    })
    .sort(byScore);
}
