import { groupBy } from "../../lists.ts";
import { remembered } from "../../remembered.ts";
import { isAlikeName, type Name, parseName, personKey } from "../../values/names/names.ts";
import { digitsOf, fold, foldedSimilarity } from "../../values/text.ts";
import { type Candidate, textOf } from "../witnesses/candidate.ts";

type Valued = Pick<Candidate, "field" | "readings">;

/** From this `agreement` on, two candidates are one value. */
export const SAME_VALUE = 0.95;

export const agree = (a: Valued, b: Valued): boolean => agreement(a, b) >= SAME_VALUE;

/** How far two candidates for one field say the same, from 0 to 1. */
export function agreement(a: Valued, b: Valued): number {
  const left = wholeOf(a.readings);
  const right = wholeOf(b.readings);
  if (isToTheLetter(a, b)) return 1;
  switch (a.field) {
    case "date":
      // A bare year agrees with any of its months, but is not the same value.
      return left.startsWith(right) || right.startsWith(left) ? 0.9 : 0;
    case "identifier":
      // "Technical Report 98-16" and "TR-98-16" are one number.
      return Number(digitsOf(left).length > 1 && digitsOf(left) === digitsOf(right));
    case "creator":
    case "contributor":
      return sharedNames(namesOf(a.readings), namesOf(b.readings));
    case "type":
    case "language":
    case "licence":
    case "volume":
    case "issue":
    case "pages":
    case "seriesNumber":
      return 0;
    default: {
      const lengths = Math.min(left.length, right.length) / Math.max(left.length, right.length);
      // Where the shorter is all in the longer, as with a paragraph more or less, that is the distance.
      if (left.startsWith(right) || right.startsWith(left)) return lengths;
      if (lengths < 0.5) return 0;
      if (lengths > 0.8 && left.length < 600) return foldedSimilarity(left, right);
      return lengths * foldedSimilarity(left.slice(0, 300), right.slice(0, 300));
    }
  }
}

export const isToTheLetter = (a: Valued, b: Valued): boolean =>
  a.readings.length === b.readings.length && wholeOf(a.readings) === wholeOf(b.readings);

const wholeOf = remembered((readings: Valued["readings"]): string => fold(textOf({ readings })));
const namesOf = remembered((readings: Valued["readings"]): Name[] =>
  readings.flatMap(({ text }) => parseName(text) ?? []),
);

/** More names than this that match nobody are not compared for slips, which takes the square of their number. */
const MOST_UNMATCHED = 20;
/** What a name counts for that matches another only but for a slip. */
const WITH_A_SLIP = 0.7;

function sharedNames(these: Name[], those: Name[]): number {
  const waiting = groupBy(those, personKey);
  const unmatched = these.filter((name) => !waiting.get(personKey(name))?.pop());
  const others = [...waiting.values()].flat();
  const slips =
    unmatched.length > MOST_UNMATCHED
      ? []
      : unmatched.filter((name) => others.some((other) => isAlikeName(name, other)));
  const share =
    (these.length - unmatched.length + WITH_A_SLIP * slips.length) / Math.max(these.length, those.length, 1);
  // One name in fifty is still a difference.
  return share === 1 ? 1 : 0.9 * share;
}
