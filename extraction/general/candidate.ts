import { boxAround, toRegion } from "../layout/geometry.ts";
import type { Line, Page } from "../layout/model.ts";
import type { Reading } from "../values/house-form.ts";
import type { Field, Origin } from "../values/model.ts";

/** Who proposes a value. Two proposers that agree are two witnesses, and so are two pages. */
export type Proposer = "page" | "running head" | "properties" | "kind" | "form" | "near class" | "class";

export interface PlacedReading extends Reading {
  origin: Origin;
}

/** One possible answer for a field: a title, a date, a whole list of creators. */
export interface Candidate {
  field: Field;
  proposer: Proposer;
  readings: PlacedReading[];
  /** The log of the odds that it is right: 0 is even, 2 is 88%, 4 is 98%. */
  score: number;
  doubts: string[];
  /** It wins whatever the others' scores: its class's template says so, and it passed validation. */
  overrules?: boolean;
  /** Of a template's candidate: whether it looks like a value of its field. */
  valid?: boolean;
  page?: Page;
  lines: readonly Line[];
}

/** One piece of evidence for or against a candidate. */
export interface Clue<Subject> {
  /** What it adds to the score when it holds fully. */
  weight: number;
  /** For a clue in favour, a phrase for the value's origin. For one against, the sentence that gives the doubt. */
  says: string;
  /** Whether it holds, or how far, from 0 to 1. */
  holds(subject: Subject): boolean | number | undefined;
}

export interface Verdict {
  score: number;
  rule: string;
  doubts: string[];
}

/** A clue that moves the score by less is not worth a person's attention. */
const WORTH_SAYING = 0.7;

/** Adds up the clues that hold. `prior` is the score of a candidate of which nothing is known. */
export function weigh<Subject>(subject: Subject, prior: number, clues: readonly Clue<Subject>[]): Verdict {
  const effects = clues.map(({ weight, says, holds }) => ({ says, effect: weight * Number(holds(subject) ?? 0) }));
  const strongest = effects.filter(({ effect }) => effect >= WORTH_SAYING).sort((a, b) => b.effect - a.effect);
  return {
    score: effects.reduce((sum, { effect }) => sum + effect, prior),
    rule:
      strongest
        .slice(0, 2)
        .map(({ says }) => says)
        .join(", ") || "the likeliest text on the page",
    doubts: effects.filter(({ effect }) => effect <= -WORTH_SAYING).map(({ says }) => says),
  };
}

/** A candidate that was read from some lines of a page. */
export function candidateOn(
  page: Page,
  lines: readonly Line[],
  field: Field,
  readings: readonly Reading[],
  { score, rule, doubts }: Verdict,
): Candidate {
  const placed = readings.map(({ text, printed }) => ({ text, printed, origin: originOf(printed, lines, page, rule) }));
  return { field, proposer: "page", readings: placed, score, doubts, page, lines };
}

/** Where a value stands: around its own words if they can be told from the rest of its lines. */
export function originOf(printed: string, lines: readonly Line[], page: Page, rule: string): Origin {
  return { rule, page: page.number, box: toRegion(boxAround(wordsOf(printed, lines) ?? lines), page) };
}

function wordsOf(printed: string, lines: readonly Line[]): Line["words"] | undefined {
  const words = lines.flatMap((line) => line.words).filter((word) => !word.raised);
  const wanted = printed.replace(/\s/g, "");
  const start = words
    .map((word) => word.text)
    .join("")
    .indexOf(wanted);
  if (start < 0 || !wanted) return undefined;
  let end = 0;
  return words.filter(({ text }) => {
    const from = end;
    end += text.length;
    return end > start && from < start + wanted.length;
  });
}

export const chanceOf = (score: number): number => 1 / (1 + Math.exp(-score));
export const byScore = (a: { score: number }, b: { score: number }): number => b.score - a.score;
