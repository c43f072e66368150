import type { Field } from "../../values/model.ts";
import { chanceOf, type Evidence, logOdds, modelNamed, type Models, scoreOf } from "../models.ts";
import type { TemplateCandidate } from "../witnesses/templates.ts";
import { agreement, SAME_VALUE } from "./agreement.ts";
import { isScanned } from "./misreading.ts";
import { hasOneAnswer, type Ranked } from "./rank.ts";

/** Whether a template's value is one that the reader found too. */
const isSame = (taught: TemplateCandidate, { candidate }: Ranked): boolean =>
  agreement(taught, candidate) >= SAME_VALUE;

/** What tells whether a class's template has read a field rightly: its trust, and what the reader thinks. */
export function taughtEvidence(taught: TemplateCandidate, ranked: Ranked[]): Evidence {
  const own = Math.max(0, ...ranked.filter((one) => isSame(taught, one)).map(({ chance }) => chance));
  const rival = Math.max(0, ...ranked.filter((one) => !isSame(taught, one)).map(({ chance }) => chance));
  // Templates and the reader nearly always agree, and weights fitted on that would say nothing of their disputes.
  const isDisputed = hasOneAnswer(taught.field) && rival > own;
  // A rule is fully trusted where the reader had to be corrected, and there the reader's opinion tells less.
  const trust = taught.witness === "class" ? taught.trust : "low";
  const opinion: Evidence = isDisputed
    ? {
        [`disputed, with ${trust} trust`]: 1,
        [`against: the rival's odds, with ${trust === "full" ? "full" : "less"} trust`]: logOdds(rival),
      }
    : { [`undisputed, with ${trust} trust`]: 1, "for: the reader's odds": logOdds(Math.max(own, 0.1)) };
  return {
    ...opinion,
    "against: of another class": Number(taught.witness === "near class"),
    "against: invalid": 1 - taught.evidence["for: valid for its template"]!,
    "against: overshoots": taught.evidence["against: overshoots"]!,
    "for: constant": Number(taught.constant),
    scanned: Number(isScanned(taught)),
  };
}

/** A template's value wins whatever its chance when it is valid and its own class trusts the rule fully. */
export const overrules = ({ witness, valid, trust }: TemplateCandidate): boolean =>
  witness === "class" && valid && trust === "full";

/** The reader's values with those of templates among them. */
export function withTaught(field: Field, ranked: Ranked[], taught: TemplateCandidate[], models: Models): Ranked[] {
  if (taught.length === 0) return ranked;
  const model = modelNamed(models, "taught");
  const weighed = taught.map((candidate) => {
    const chance = chanceOf(scoreOf(model, taughtEvidence(candidate, ranked)));
    // A template that says the same never makes the reader less sure.
    const agreed = Math.max(chance, ...ranked.filter((one) => isSame(candidate, one)).map((one) => one.chance));
    return { candidate, chance: agreed, chanceAlone: agreed, summary: {}, stands: overrules(candidate) };
  });
  // Two templates that say the same may well share a rule, so they are no two witnesses.
  const distinct = weighed.filter((one, at) => !weighed.slice(0, at).some((earlier) => isSame(earlier.candidate, one)));
  const others = ranked.filter((one) => !taught.some((candidate) => isSame(candidate, one)));
  const all: Ranked[] = [...distinct, ...others].sort(
    (a, b) => Number(b.stands ?? false) - Number(a.stands ?? false) || (a.stands ? 0 : b.chance - a.chance),
  );
  if (!hasOneAnswer(field)) return all;

  // The likelier value wins a dispute, but the reader's cannot be surer than the template is of being wrong.
  const disputing = (one: Ranked): number[] =>
    distinct.flatMap(({ candidate, chance }) => (agreement(candidate, one.candidate) < COMPATIBLE ? chance : []));
  return all.map((one) =>
    others.includes(one)
      ? { ...one, chanceUndisputed: one.chance, chance: Math.min(one.chance, 1 - Math.max(0, ...disputing(one))) }
      : one,
  );
}

/** From this agreement on, two values can both be right, as a year and its month can. */
const COMPATIBLE = 0.9;
