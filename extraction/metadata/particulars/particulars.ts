import { groupBy } from "../../lists.ts";
import type { Field } from "../../values/model.ts";
import { agree } from "../choosing/agreement.ts";
import { LIKELY_RIGHT } from "../choosing/choose.ts";
import { likeliestSlip } from "../choosing/misreading.ts";
import type { Ranked } from "../choosing/rank.ts";
import type { Front } from "../front.ts";
import { candidateOn } from "../witnesses/candidate.ts";
import { advisorsIn } from "./advisors.ts";
import { degreesIn } from "./degree.ts";
import { hostsIn } from "./host.ts";
import { licencesIn } from "./licence.ts";
import type { RankedFront, Particular } from "./particular.ts";
import { seriesIn } from "./series.ts";
import { listedTypes } from "./work-type.ts";

/** These are set, not fitted: one is enough to be published, and the other to be offered. */
const CHANCE = { sure: 0.95, unsure: 0.6 };

/** A number is no surer than the name of what it numbers. */
const PART_OF: [Field, Field][] = [
  ["volume", "source"],
  ["issue", "source"],
  ["pages", "source"],
  ["seriesNumber", "series"],
];

/** What the models ranked, with the fields that rules read. The models' own fields are never ranked anew. */
export function withParticulars(known: RankedFront): Map<Field, Ranked[]> {
  const found = [hostsIn, seriesIn, degreesIn, advisorsIn, licencesIn].flatMap((read) => read(known));
  const all = new Map(known.ranked);
  for (const [field, own] of groupBy(found, (one) => one.field)) {
    const ranked = own.map((one) => weighed(one, known.front)).sort((a, b) => b.chance - a.chance);
    all.set(
      field,
      field === "contributor" ? amongContributors(distinct(ranked), all.get(field) ?? []) : asRivals(ranked),
    );
  }
  for (const [field, whole] of PART_OF) {
    const most = all.get(whole)?.[0]?.chance ?? 0;
    const parts = all.get(field)?.map((one) => ({ ...one, chance: Math.min(one.chance, most) }));
    if (parts) all.set(field, parts);
  }
  return all.set("type", listedTypes(all.get("type") ?? [], all.get("source")?.[0]));
}

function weighed({ field, page, lines, rule, isSure, ...reading }: Particular, front: Front): Ranked {
  const words = reading.words?.length ? reading.words : undefined;
  const candidate = candidateOn(page.layout, lines, field, [{ ...reading, words }], { evidence: {}, rule, doubts: [] });
  const chance = isSure && !likeliestSlip(candidate, front) ? CHANCE.sure : CHANCE.unsure;
  return { candidate, chance, chanceUnrivalled: chance, summary: {} };
}

const isSame = (one: Ranked, other: Ranked): boolean => agree(one.candidate, other.candidate);

const distinct = (some: Ranked[]): Ranked[] =>
  some.filter((one, at) => !some.slice(0, at).some((earlier) => isSame(earlier, one)));

/** Of two values that are both sure, one is wrong, and a person must say which. */
function asRivals(ranked: Ranked[]): Ranked[] {
  const rivals = distinct(ranked);
  const most = rivals[1]?.chance === CHANCE.sure ? CHANCE.unsure : 1;
  return rivals.map((one, at) => ({ ...one, chance: Math.min(one.chance, at === 0 ? most : (1 - CHANCE.unsure) / 2) }));
}

/** A name that the model publishes takes a role only if that is sure too. */
function amongContributors(advisors: Ranked[], others: Ranked[]): Ranked[] {
  const isPublished = ({ chance }: Ranked): boolean => chance >= LIKELY_RIGHT;
  const kept = advisors.filter(
    (one) => isPublished(one) || !others.some((other) => isPublished(other) && isSame(one, other)),
  );
  return [...kept, ...others.filter((other) => !kept.some((one) => isSame(one, other)))].sort(
    (a, b) => b.chance - a.chance,
  );
}
