import { chanceOf, type Model, scoreRow } from "../metadata/models.ts";
import { directionOf } from "../metadata/witnesses/clues.ts";
import { round } from "../numbers.ts";
import type { Question } from "./question.ts";

const SWEEPS = 150;
/** Pulls each weight towards 0, as a prior with a variance of 2 would. */
const CAUTION = 0.5;

/** Logistic regression on questions of yes or no, one weight at a time. A clue keeps its direction. */
export function regress(features: string[], questions: Question[]): Model {
  const weights = [...features.map(() => 0), 0];
  const rows = questions.map((question) => [...Array.from(question.rows[0]!), 1]);
  const scores = rows.map((row) => scoreRow({ features, base: 0, weights }, row));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    weights.forEach((weight, feature) => {
      let slope = CAUTION * weight;
      let curve = CAUTION;
      questions.forEach((question, at) => {
        const value = rows[at]![feature]!;
        const chance = chanceOf(scores[at]!);
        slope += question.weight * value * (chance - Number(question.right[0]));
        curve += question.weight * value * value * chance * (1 - chance);
      });
      const next = weight - Math.min(1, Math.max(-1, slope / curve));
      weights[feature] = next * directionOf(features[feature] ?? "") < 0 ? 0 : next;
      rows.forEach((row, at) => {
        scores[at]! += (weights[feature]! - weight) * row[feature]!;
      });
    });
  }
  const rounded = weights.map((weight) => round(weight, 3));
  return { features, base: rounded.at(-1)!, weights: rounded.slice(0, -1) };
}
