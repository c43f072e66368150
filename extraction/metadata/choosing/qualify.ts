import { NAME_FIELDS, type Value } from "../../values/model.ts";
import { evidentKindOf } from "../../values/names/agents.ts";
import { isQualified, type Qualifiers, requalified } from "../../values/qualifiers.ts";
import type { Candidate, PlacedReading } from "../witnesses/candidate.ts";
import { agree } from "./agreement.ts";
import type { Choice } from "./choose.ts";
import type { Hearing } from "./taught-evidence.ts";

const qualifiedIn = (candidates: Candidate[]): PlacedReading[] =>
  candidates.flatMap(({ readings }) => readings.filter(({ qualifiers }) => qualifiers && isQualified(qualifiers)));

/** A field's values with all that the page and its class's template say of them, whichever of the two they came from. */
export function qualified(choice: Choice, { field, ranked, taught, check }: Hearing): Choice {
  if (!NAME_FIELDS.has(field) && field !== "source") return choice;
  const own = taught.filter(({ witness }) => witness === "class");
  const byReader = qualifiedIn(ranked.map(({ candidate }) => candidate));
  const byRule = qualifiedIn(own);
  // A rule that one example taught knows only a place, and the page's own label says more than that.
  const ruleWins = own.some(({ trust, labelled }) => trust === "full" || labelled) || (check?.right ?? 0) >= 2;
  const qualify = (value: Value): Value => {
    const isSame = (reading: PlacedReading): boolean =>
      agree({ field, readings: [reading] }, { field, readings: [value] });
    const read = byReader.find(isSame)?.qualifiers;
    const ruled = byRule.find(isSame)?.qualifiers;
    const said: Qualifiers = ruleWins ? { ...read, ...ruled } : { ...ruled, ...read };
    const kind = NAME_FIELDS.has(field) ? evidentKindOf(value.text) : undefined;
    return requalified(value, { ...(kind && { agent: { kind } }), ...said });
  };
  const { values, offered, alternatives } = choice;
  return {
    ...choice,
    values: values.map(qualify),
    offered: offered.map(qualify),
    alternatives: alternatives.map(qualify),
  };
}
