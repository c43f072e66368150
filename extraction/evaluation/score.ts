import { isSameValue } from "../templates/learning/examples/example.ts";

/** Counts towards precision (right of given) and recall (right of wanted). */
export interface Tally {
  right: number;
  given: number;
  wanted: number;
}

export const NO_TALLY: Tally = { right: 0, given: 0, wanted: 0 };

export function addTallies(a: Tally, b: Tally): Tally {
  return { right: a.right + b.right, given: a.given + b.given, wanted: a.wanted + b.wanted };
}

export function tallyValues(field: string, read: string[], verified: string[]): Tally {
  const right = verified.filter((wanted) => read.some((value) => isSameValue(field, value, wanted))).length;
  return { right: Math.min(right, read.length), given: read.length, wanted: verified.length };
}
