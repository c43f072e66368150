import type { Check, Trust } from "../../templates/model.ts";
import type { Field } from "../../values/model.ts";
import { type Evidence, logOdds } from "../models.ts";
import { type Candidate, textOf } from "../witnesses/candidate.ts";
import type { TemplateCandidate } from "../witnesses/templates.ts";
import { agreement, SAME_VALUE } from "./agreement.ts";
import { isScanned } from "./misreading.ts";
import { hasOneAnswer, type Ranked } from "./rank.ts";

/** What is known of one field of a document that has a class, or is near one. */
export interface Hearing {
  field: Field;
  /** The reader's values. */
  ranked: Ranked[];
  /** What templates read, its own class's first. */
  taught: TemplateCandidate[];
  /** How the field came out in the class's checked documents. */
  check?: Check;
  hasRule: boolean;
  /** The reader's first choices for the other fields. */
  elsewhere: Ranked[];
}

type CheckCounts = Omit<Check, "field">;

/** The record that a rule's trust stands for, until it has one of its own. */
const PRESUMED: Record<Trust, CheckCounts> = {
  low: { documents: 1, right: 1, wrong: 0, reader: 1, empty: 0 },
  high: { documents: 3, right: 3, wrong: 0, reader: 3, empty: 0 },
  full: { documents: 3, right: 3, wrong: 0, reader: 1, empty: 0 },
};
/** The reader's chance for a value that it has not found. */
const UNFOUND = 0.02;
/** From this agreement on, two values can both be right, as a year and its month can. */
export const COMPATIBLE = 0.9;

/** These seldom share their lines with another field, as a date does with a number. */
const OWN_LINES = new Set<Field>(["title", "creator", "abstract"]);
/** Up to this belief, the reader is lost in a class. */
export const LOST = 0.5;

/** How far the reader is to be believed in a class: 1 while it has never been wrong there. */
export const beliefIn = ({ reader, documents }: CheckCounts): number => (reader + 1) / (documents + 1);

export function countsFor({ witness, trust }: TemplateCandidate, check: Check | undefined): CheckCounts {
  return witness === "class" ? (check ?? PRESUMED[trust]) : PRESUMED.low;
}

/** Whether the reader says what a template does, or says it more fully: with a date's month, or a number's revision. */
export function confirms({ candidate }: Ranked, taught: TemplateCandidate): boolean {
  const goesOn = { date: "-", identifier: " " }[taught.field as string];
  // After a label, the reader may have taken the label too.
  const least = taught.labelled && taught.field === "title" ? COMPATIBLE : SAME_VALUE;
  return (
    agreement(taught, candidate) >= least ||
    (goesOn !== undefined && textOf(candidate).startsWith(textOf(taught) + goesOn))
  );
}

export const contradicts = (one: Ranked, taught: TemplateCandidate): boolean =>
  hasOneAnswer(taught.field) && !confirms(one, taught) && agreement(taught, one.candidate) < COMPATIBLE;

/** Whether one candidate stands on all the lines of another. */
const takesIn = (whole: Candidate, part: Candidate): boolean =>
  part.lines.length > 0 &&
  whole.page?.number === part.page?.number &&
  part.lines.every(({ box }) => whole.lines.some((line) => line.box === box));

export const bestChance = (some: Ranked[]): number => Math.max(0, ...some.map(({ chance }) => chance));

/** What tells whether a template has read a field rightly: its record, and what the reader thinks. */
export function templateEvidence(taught: TemplateCandidate, { field, ranked, check, elsewhere }: Hearing): Evidence {
  const counts = countsFor(taught, check);
  const belief = beliefIn(counts);
  const own = bestChance(ranked.filter((one) => confirms(one, taught)));
  const rivals = hasOneAnswer(field) ? ranked.filter((one) => !confirms(one, taught)) : [];
  const rival = bestChance(rivals);
  const longer = rivals.filter(
    ({ candidate }) => takesIn(candidate, taught) && candidate.lines.length > taught.lines.length,
  );
  const others = OWN_LINES.has(field) ? elsewhere.filter(({ candidate }) => OWN_LINES.has(candidate.field)) : [];
  // Templates and the reader nearly always agree, and weights fitted on that would say nothing of the other cases.
  // Its silence or dissent means one thing where it has been right, and another where it had to be corrected.
  const stance = own > rival ? "confirmed" : belief > LOST ? "contested" : "uncontested";
  return {
    [stance]: 1,
    [`${stance} ${field}`]: 1,
    [`for: the reader's odds, ${stance}`]: belief * logOdds(Math.max(own, UNFOUND)),
    [`for: the rule's record, ${stance}`]: Math.log1p(counts.right),
    [`the reader's misses, ${stance}`]: 1 - belief,
    [`for: after a label, ${stance}`]: Number(taught.labelled),
    "against: a rival": own > rival ? 0 : -belief * Math.log1p(-Math.min(rival, 0.999)),
    "against: the reader's doubt": own > rival ? belief * (1 - own) : 0,
    "against: the reader reads on": belief * bestChance(longer),
    [`against: leaves out a line, ${stance}`]: Number(taught.isPartial),
    "against: leaves out a line, and the reader doubts": taught.isPartial ? 1 - own : 0,
    "against: the lines of another field": bestChance(others.filter((other) => takesIn(other.candidate, taught))),
    "against: takes in another field": bestChance(others.filter((other) => takesIn(taught, other.candidate))),
    "against: the rule's misses": counts.wrong / counts.documents,
    "against: of another class": Number(taught.witness === "near class"),
    [`against: invalid, ${stance}`]: 1 - taught.validity,
    "against: overshoots": Number(taught.overshoots),
    "against: a further number": Number(taught.isFurther),
    "against: scanned": Number(isScanned(taught)),
  };
}

/** What tells whether the reader is right in a value that no template has read. */
export function readerEvidence(one: Ranked, { ranked, taught, check, hasRule }: Hearing): Evidence {
  const disputing = taught.find((other) => other.valid && contradicts(one, other));
  const counts = disputing ? countsFor(disputing, check) : check;
  const belief = counts ? beliefIn(counts) : 1;
  const doubt = Math.log1p(check?.documents ?? 0) * (check ? check.empty / check.documents : 0);
  return {
    "for: its odds": logOdds(one.chance),
    "for: the reader's record": Math.log1p(check ? Math.max(0, check.reader - check.empty) : 0),
    "against: the reader's misses": -Math.log(belief),
    "against: the class prints none": doubt,
    "against: the rule found nothing": Number(hasRule && taught.length === 0),
    ...(disputing && {
      "against: disputed": 1,
      "against: disputed by a rule with a record": Math.log1p(countsFor(disputing, check).right),
      "against: disputed where it has missed": -Math.log(belief),
      "against: disputed with its own second choice": Number(ranked.some((other) => confirms(other, disputing))),
      "for: begins where the rule's value does": Number(disputing.lines[0]?.text === one.candidate.lines[0]?.text),
      "against: disputed by a label": Number(disputing.labelled),
      "for: disputed by another class": Number(disputing.witness === "near class"),
    }),
  };
}
