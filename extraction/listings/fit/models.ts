import { readFileSync } from "node:fs";
import { once } from "es-toolkit";
import { chanceOf, type Evidence as Findings, type Model, scoreOf } from "../../metadata/models.ts";
import { packagePath } from "../../package-path.ts";

export interface ListingModels {
  /** Whether a page is of an ontology. */
  page: Model;
  /** Of the ontologies that a page fits, the one with the highest score is its own. */
  choice: Model;
  /** Whether a record is one, with no wrong value. */
  record: Model;
}

export const MODELS_FILE = packagePath("extraction/listings/fit/models.json");

/** From this chance on, a page fits. */
const LEAST_FIT = 0.5;

export const listingModels = once((): ListingModels => JSON.parse(readFileSync(MODELS_FILE, "utf8")));

/** Of those that fit, the likeliest to be the page's own. What was taught for its very site comes first. */
export function chooseAmong<One extends { fit: number; findings: Findings | undefined; isOwnSite: boolean }>(
  rivals: One[],
  choice: Model,
): One | undefined {
  const scoreFor = ({ findings }: One): number => scoreOf(choice, findings ?? {});
  return rivals
    .filter(({ fit }) => fit >= LEAST_FIT)
    .sort((a, b) => Number(b.isOwnSite) - Number(a.isOwnSite) || scoreFor(b) - scoreFor(a))[0];
}

export const chanceBy = (model: Model, findings: Findings | undefined): number =>
  findings ? chanceOf(scoreOf(model, findings)) : 0;
