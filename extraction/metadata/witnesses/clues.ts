import type { Doubt, DoubtCode } from "../../values/doubts/doubts.ts";
import type { Evidence } from "../models.ts";

/** Whether something holds, or how far. */
export type Measure<Subject> = (subject: Subject) => number | boolean | undefined;

/** A field's named features. Their weights are fitted, and live in its model. */
export interface Clues<Subject> {
  /** From 0 to 1, each named by a phrase for the value's origin, the most telling first. None can lower a score. */
  for?: Record<string, Measure<Subject>>;
  /** From 0 to 1, each named by the doubt that it raises. None can raise a score. */
  against?: Partial<Record<DoubtCode, Measure<Subject>>>;
  /** Of any size and effect. */
  measures?: Record<string, Measure<Subject>>;
}

export interface Grounds {
  evidence: Evidence;
  rule: string;
  doubts: Doubt[];
}

/** Which way a feature may move a score: up, down or, as 0, either. */
export function directionOf(feature: string): number {
  if (feature.startsWith("for: ")) return 1;
  return feature.startsWith("against: ") ? -1 : 0;
}

/** A clue that holds less is not worth a person's attention. */
const WORTH_SAYING = 0.5;

export function examine<Subject>(subject: Subject, clues: Clues<Subject>): Grounds {
  const evidence: Evidence = {};
  const holding = (prefix: string, measures: Record<string, Measure<Subject>> = {}): string[] => {
    const names: string[] = [];
    for (const [name, measure] of Object.entries(measures)) {
      const value = Number(measure(subject) ?? 0);
      if (value !== 0) evidence[prefix + name] = value;
      if (value >= WORTH_SAYING) names.push(name);
    }
    return names;
  };
  holding("", clues.measures);
  return {
    evidence,
    rule: holding("for: ", clues.for).slice(0, 2).join(", ") || "the likeliest text on the page",
    doubts: holding("against: ", clues.against).map((code) => ({ code: code as DoubtCode })),
  };
}
