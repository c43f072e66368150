import { readdirSync, readFileSync } from "node:fs";
import { once } from "es-toolkit";
import { packagePath } from "../package-path.ts";

/** A leaf's score, or a question: is the feature with this index at most this value? */
export type Tree = number | [feature: number, most: number, yes: Tree, no: Tree];

/** Gives the log of the odds that something is right: `base`, plus each feature by its weight, plus each tree's leaf. */
export interface Model {
  features: string[];
  base: number;
  weights?: number[];
  trees?: Tree[];
}

/** By name, as the files in models/ have them. */
export type Models = Partial<Record<string, Model>>;

/** Features by name. One that is left out is 0. */
export type Evidence = Record<string, number>;

export const MODELS_FOLDER = packagePath("extraction/metadata/models");

export const shippedModels = once((): Models =>
  Object.fromEntries(
    readdirSync(MODELS_FOLDER).map((file) => [
      file.replace(".json", ""),
      JSON.parse(readFileSync(`${MODELS_FOLDER}/${file}`, "utf8")),
    ]),
  ),
);

export function modelNamed(models: Models, name: string): Model {
  const model = models[name];
  if (!model) throw new Error(`There is no model "${name}". Run "npm run train".`);
  return model;
}

function leafOf(tree: Tree, row: ArrayLike<number>): number {
  if (typeof tree === "number") return tree;
  return leafOf(row[tree[0]]! <= tree[1] ? tree[2] : tree[3], row);
}

/** `row` has the model's features, in its order. */
export function scoreRow({ base, weights = [], trees = [] }: Model, row: ArrayLike<number>): number {
  const weighted = weights.reduce((sum, weight, at) => sum + weight * row[at]!, base);
  return trees.reduce<number>((sum, tree) => sum + leafOf(tree, row), weighted);
}

export const rowOf = (features: string[], evidence: Evidence): number[] => features.map((name) => evidence[name] ?? 0);

export const scoreOf = (model: Model, evidence: Evidence): number => scoreRow(model, rowOf(model.features, evidence));

export const chanceOf = (score: number): number => 1 / (1 + Math.exp(-score));

/** No evidence on a page makes anything surer than this, either way. */
const LEAST_CHANCE = 0.0005;

/** The inverse of `chanceOf`. */
export function logOdds(chance: number): number {
  const bounded = Math.min(1 - LEAST_CHANCE, Math.max(LEAST_CHANCE, chance));
  return Math.log(bounded / (1 - bounded));
}
