import { sumBy } from "es-toolkit";
import { type Field, SINGLE_FIELDS } from "../../values/model.ts";
import type { Front } from "../front.ts";
import { chanceOf, type Evidence, logOdds, modelNamed, type Models, scoreOf } from "../models.ts";
import { type Candidate, textOf } from "../witnesses/candidate.ts";
import { agree } from "./agreement.ts";
import { nominate } from "./evidence.ts";

/** Fields whose candidates are rivals, since each is a whole answer. Of identifiers, the rivals are for the main one. */
export const ONE_ANSWER = [
  "title",
  "creator",
  "date",
  "identifier",
  "publisher",
  "abstract",
  "type",
  "subject",
  "language",
] as const;
/** Fields whose candidates are each right or wrong on their own. */
export const MANY_ANSWERS = ["alternative", "affiliation", "contributor", "rights", "relation"] as const;

/** Whether a model chooses among a field's rivals. The others are read by rules, or only by templates. */
export const isChosenByModel = (field: Field): boolean => ONE_ANSWER.some((one) => one === field);

export const hasOneAnswer = (field: Field): boolean =>
  isChosenByModel(field) || SINGLE_FIELDS.has(field) || field === "source";

/** A value, as the candidate that words it best. */
export interface Ranked {
  candidate: Candidate;
  /** That it is right, among its rivals. */
  chance: number;
  /** That it would be right if it had none. */
  chanceUnrivalled: number;
  /** Its chance before a template disputed it. */
  chanceUndisputed?: number;
  /** What the calibration of its chance may ask. */
  summary: Evidence;
  /** A template has decided it, whatever its chance. */
  stands?: boolean;
}

/** A more exact date replaces a bare year if it has this share of the year's own chance. */
const WORTH_THE_EXACTNESS = 0.15;

/** A field's distinct values, likeliest first, with their chances as its model has them. */
export function rank(field: Field, candidates: Candidate[], front: Front, models: Models): Ranked[] {
  const scored = nominate(candidates, front)
    .map((nominee) => ({
      ...nominee,
      odds: Math.exp(scoreOf(modelNamed(models, `choose-${field}`), nominee.evidence)),
    }))
    .sort((a, b) => b.odds - a.odds);
  // The 1 is the odds of "none of these".
  const all = 1 + sumBy(scored, ({ odds }) => odds);

  const values: typeof scored = [];
  for (const one of scored) {
    const same = values.find(({ candidate }) => agree(candidate, one.candidate));
    if (!same) values.push(one);
    else if (hasOneAnswer(field)) same.odds += one.odds;
  }
  const ranked = values.map(({ candidate, evidence, odds }): Ranked => {
    const chanceUnrivalled = odds / (1 + odds);
    const { scanned = 0, "for: voices that agree": voices = 0 } = evidence;
    // Only those two have independent witnesses. A number in a running head is merely repeated.
    const summary = {
      scanned,
      "for: voices that agree": field === "title" || field === "creator" ? Math.min(4, voices) : 0,
    };
    return { candidate, chance: hasOneAnswer(field) ? odds / all : chanceUnrivalled, chanceUnrivalled, summary };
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
    return { ...one, chance: sumBy(dates.filter(supports), ({ chance }) => chance) };
  });
}

export const calibrationEvidence = ({ chance, summary }: Ranked): Evidence => ({
  "for: odds": logOdds(chance),
  ...summary,
});

/** The chances as they have proved on sources that the choosing model never saw. */
export function calibrated(field: Field, ranked: Ranked[], models: Models): Ranked[] {
  return ranked.map((one) => {
    const chance = chanceOf(scoreOf(modelNamed(models, `calibrate-${field}`), calibrationEvidence(one)));
    return { ...one, chance: one.candidate.isCut ? Math.min(chance, 0.5) : chance };
  });
}
