import { mapNonEmpty, splitAt } from "../../../common/non-empty.ts";
import { layout, page } from "../../layout/testing/pages.ts";
import type { Field } from "../../values/model.ts";
import type { Ranked } from "../choosing/rank.ts";
import { frontOf } from "../front.ts";
import type { Candidate } from "../witnesses/candidate.ts";

/** A document with nothing on it, for tests whose candidates are made by hand. */
export const BLANK = frontOf(layout([page([])]));

/** Several values, such as the names of a byline, are parted by "; ". */
export function candidate(field: Field, texts: string, rest: Partial<Candidate> = {}): Candidate {
  const readings = mapNonEmpty(splitAt(texts, "; "), (text) => ({ text, printed: text }));
  return { field, witness: "clues", readings, lines: [], evidence: {}, rule: "made up", doubts: [], ...rest };
}

export function ranked(field: Field, texts: string, chance: number, rest: Partial<Candidate> = {}): Ranked {
  return { candidate: candidate(field, texts, rest), chance, chanceUnrivalled: chance, summary: {} };
}

/** Each value's text with its chance, to two places. */
export const chancesOf = (all: Ranked[]): [string, number][] =>
  all.map((one) => [one.candidate.readings.map(({ text }) => text).join("; "), Number(one.chance.toFixed(2))]);
