import { sumOf } from "../../lists.ts";
import type { Field } from "../../values/model.ts";
import type { Front } from "../front.ts";
import { chanceOf, type Evidence, logOdds, modelNamed, type Models, scoreOf } from "../models.ts";
import { type Candidate, textOf } from "../witnesses/candidate.ts";
import { SAME_VALUE } from "./agreement.ts";
import { agreementsOf, evidenceOn } from "./evidence.ts";

/** Fields whose candidates are rivals, since each is a whole answer. Of identifiers, the rivals are for the main one. */
export const ONE_ANSWER = ["title", "creator", "date", "identifier", "publisher", "abstract", "type", "subject", "language"] as const;
/** Fields whose candidates are each right or wrong on their own. */
export const MANY_ANSWERS = ["alternative", "affiliation", "contributor", "rights", "relation"] as const;

export const hasOneAnswer = (field: Field): boolean => ONE_ANSWER.some((one) => one === field);

/** A value, as the candidate that words it best. */
export interface Ranked {
  candidate: Candidate;
  /** That it is right, among its rivals. */
  chance: number;
  /** That it would be right if it had none. */
  chanceAlone: number;
  /** What the calibration of its chance may ask. */
  summary: Evidence;
  /** A template has decided it, whatever its chance. */
  stands?: boolean;
}

/** A more exact date replaces a bare year if it has this share of the year's own chance. */
const WORTH_THE_EXACTNESS = 0.25;

/** A field's distinct values, likeliest first, with their chances as its model has them. */
export function rank(field: Field, candidates: Candidate[], front: Front, models: Models): Ranked[] {
  if (candidates.length === 0) return [];
  const model = modelNamed(models, `choose-${field}`);
  const agreements = agreementsOf(candidates);
  const evidence = evidenceOn(candidates, front, agreements);
  const odds = evidence.map((row) => Math.exp(scoreOf(model, row)));
  // The 1 is the odds of "none of these".
  const all = 1 + sumOf(odds, Number);

  const values: { first: number; odds: number }[] = [];
  for (const at of [...odds.keys()].sort((a, b) => odds[b]! - odds[a]!)) {
    const same = values.find(({ first }) => agreements[first]![at]! >= SAME_VALUE);
    if (!same) values.push({ first: at, odds: odds[at]! });
    else if (hasOneAnswer(field)) same.odds += odds[at]!;
  }
  const ranked = values.map(({ first, odds: own }): Ranked => {
    const chanceAlone = own / (1 + own);
    const { scanned = 0, "for: voices that agree": voices = 0 } = evidence[first]!;
    const summary = { scanned, "for: voices that agree": Math.min(3, voices), "for: odds alone": logOdds(chanceAlone) };
    return { candidate: candidates[first]!, chance: hasOneAnswer(field) ? own / all : chanceAlone, chanceAlone, summary };
  });
  return (field === "date" ? withYearsPooled(ranked) : ranked).sort((a, b) => b.chance - a.chance);
}

/** A bare year supports each of its months, which are rivals of each other. A date that fails still has its year right. */
function withYearsPooled(dates: Ranked[]): Ranked[] {
  const narrows = (one: Ranked, other: Ranked): boolean => textOf(one.candidate).startsWith(textOf(other.candidate));
  const isWorthy = (exact: Ranked, loose: Ranked): boolean => exact.chance >= WORTH_THE_EXACTNESS * loose.chance;
  return dates.map((one) => {
    const supports = (other: Ranked): boolean =>
      narrows(one, other) ? isWorthy(one, other) : narrows(other, one) && !isWorthy(other, one);
    return { ...one, chance: sumOf(dates.filter(supports), ({ chance }) => chance) };
  });
}

export const calibrationEvidence = ({ chance, summary }: Ranked): Evidence => ({ "for: odds": logOdds(chance), ...summary });

/** The chances as they have proved on sources that the choosing model never saw. */
export function calibrated(field: Field, ranked: Ranked[], models: Models): Ranked[] {
  const model = ranked.length > 0 ? modelNamed(models, `calibrate-${field}`) : undefined;
  return ranked.map((one) => ({ ...one, chance: chanceOf(scoreOf(model!, calibrationEvidence(one))) }));
}
