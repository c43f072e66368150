import { chanceOf, type Model } from "../metadata/models.ts";
import { directionOf } from "../metadata/witnesses/clues.ts";
import { round } from "../numbers.ts";
import type { Question } from "./question.ts";

const SWEEPS = 150;
/** Pulls each weight towards 0, as a prior with a variance of 2 would. */
const CAUTION = 0.5;

/** Logistic regression on questions of yes or no, one weight at a time. A clue keeps its direction. */
export function regress(features: string[], questions: Question[]): Model {
  const weights: number[] = [...features.map(() => 0), 0];
  const cases = questions.flatMap(({ rows, right, weight }) =>
    rows.map((row, at) => ({ values: [...Array.from(row), 1], wanted: Number(right[at]), weight, score: 0 })),
  );
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    weights.forEach((weight, feature) => {
      let slope = CAUTION * weight;
      let curve = CAUTION;
      for (const one of cases) {
        const value = one.values[feature]!;
        const chance = chanceOf(one.score);
        slope += one.weight * value * (chance - one.wanted);
        curve += one.weight * value * value * chance * (1 - chance);
      }
      const next = weight - Math.min(1, Math.max(-1, slope / curve));
      const kept = next * directionOf(features[feature] ?? "") < 0 ? 0 : next;
      weights[feature] = kept;
      for (const one of cases) one.score += (kept - weight) * one.values[feature]!;
    });
  }
  const rounded = weights.map((weight) => round(weight, 3));
  return { features, base: rounded.at(-1)!, weights: rounded.slice(0, -1) };
}
