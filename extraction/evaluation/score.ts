import { shareOf } from "../lists.ts";
import { extract } from "../metadata/extract.ts";
import { type Example, isReproduced, isSameValue } from "../teaching/example.ts";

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

/** The share of the examples' fields that come out right with a template, or with none. */
export function scoreTemplate({ examples, template }: { examples: Example[]; template?: string | undefined }): number {
  const verdicts = examples.flatMap(({ layout, values }) => {
    const read = extract({ layout, template }).values;
    return Object.entries(values).map(([field, given = []]) => {
      const texts = read[field]?.map(({ text }) => text) ?? [];
      return isReproduced(field, texts, given);
    });
  });
  return shareOf(verdicts, Boolean);
}
