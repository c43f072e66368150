import type { EffectFragment, Right } from "@/_lib/generated/graphql";
import { numberOf } from "@/_lib/words";

const MOST_NAMED = 8;
const ORDER: (Right | null)[] = [null, "READER", "DEPOSITOR", "CATALOGUER"];
const DEEDS = ["read", "deposit in", "catalogue"];

const listed = (words: string[], type: "conjunction" | "disjunction" = "conjunction"): string =>
  new Intl.ListFormat("en-GB", { type }).format(words);

function whoOf({ visitors, names }: EffectFragment): string {
  if (visitors) return "Visitors and harvesters";
  const others = names.length - MOST_NAMED;
  return listed(others > 1 ? [...names.slice(0, MOST_NAMED), `${numberOf(others)} others`] : names);
}

export function sentenceOf(effect: EffectFragment): string {
  const before = ORDER.indexOf(effect.before ?? null);
  const after = ORDER.indexOf(effect.after ?? null);
  const deeds = DEEDS.slice(Math.min(before, after), Math.max(before, after));
  if (after > before) return `${whoOf(effect)} will be able to ${listed(deeds)} ${effect.collection}.`;
  const kept = after > 0 ? ` They can still ${listed(DEEDS.slice(0, after))} it.` : "";
  return `${whoOf(effect)} will no longer be able to ${listed(deeds, "disjunction")} ${effect.collection}.${kept}`;
}
