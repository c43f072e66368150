import { seededRandom } from "../../samples/random.ts";
import type { Model, Tree } from "../metadata/models.ts";
import { round } from "../numbers.ts";
import { addLeaves, growTree, type BinnedTable, tableOf } from "./grow.ts";
import type { Question } from "./question.ts";

// Gradient-boosted trees, for a loss that boosting programs lack: one choice among rival answers, where several may be
// right, or none. A question with one answer is then plain yes or no.

export interface Boosting {
  trees: number;
  depth: number;
  /** The share of each tree's correction that is taken. */
  rate: number;
  /** The share of the features that each tree may ask about. */
  featureShare: number;
}

const SEED = 1;
/** Rows that the model already gets right are mostly left out of a tree, and those that stay count for the rest. */
const SAMPLING = { least: 0.02, most: 0.7, byError: 6 };

export function boost(features: string[], questions: Question[], settings: Boosting): Model {
  const { between } = seededRandom(SEED);
  const random = (): number => between(0, 1);
  const rows = questions.flatMap((question) => question.rows);
  const table: BinnedTable = tableOf(features, rows);
  const scores = new Float64Array(rows.length);
  const everyRow = Int32Array.from(rows.keys());
  const trees: Tree[] = [];
  while (trees.length < settings.trees) {
    setSlopes(questions, scores, table);
    const sample = sampleRows(table, random);
    const asked = features.flatMap((_, at) => (random() < settings.featureShare ? at : []));
    const tree = scaled(growTree(table, sample, asked, settings.depth), settings.rate);
    addLeaves(table, tree, everyRow.slice(), scores);
    trees.push(tree);
  }
  return { features, base: 0, trees };
}

/**
 * The first and second derivative of each row's loss. "None of these" always has the score 0. Right answers
 * share the credit by the root of their odds, so that the likeliest does not take it all.
 */
function setSlopes(questions: Question[], scores: Float64Array, { slope, curve }: BinnedTable): void {
  let first = 0;
  for (const { right, weight } of questions) {
    let all = 1;
    let ofRight = 0;
    for (let at = 0; at < right.length; at++) {
      const odds = Math.exp(scores[first + at]!);
      all += odds;
      if (right[at]) ofRight += Math.sqrt(odds);
    }
    for (let at = 0; at < right.length; at++) {
      const odds = Math.exp(scores[first + at]!);
      const chance = odds / all;
      slope[first + at] = weight * (chance - (right[at] ? Math.sqrt(odds) / ofRight : 0));
      curve[first + at] = weight * chance * (1 - chance);
    }
    first += right.length;
  }
}

function sampleRows({ slope, curve }: BinnedTable, random: () => number): Int32Array {
  const sample: number[] = [];
  for (let row = 0; row < slope.length; row++) {
    const chance = Math.min(SAMPLING.most, SAMPLING.least + SAMPLING.byError * (Math.abs(slope[row]!) + curve[row]!));
    if (random() >= chance) continue;
    slope[row]! /= chance;
    curve[row]! /= chance;
    sample.push(row);
  }
  return Int32Array.from(sample);
}

function scaled(tree: Tree, rate: number): Tree {
  if (typeof tree === "number") return round(tree * rate, 3);
  return [tree[0], tree[1], scaled(tree[2], rate), scaled(tree[3], rate)];
}
