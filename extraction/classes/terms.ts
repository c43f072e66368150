import { sumBy } from "es-toolkit";
import { remembered } from "../remembered.ts";
import { monthNumber } from "../values/dates/dates.ts";
import { foldWords, UNSPACED_SCRIPT, wordSet } from "../values/text.ts";
import type { SignatureLine } from "./signature.ts";

const NUMBER = "#";
const MONTH = "#month";

/** Found on any page, so two pages that share them have nothing in common yet. */
const SMALL_WORDS = wordSet(`${NUMBER} a an and are as at be by for from in is it of on or that the this to we with
  de des du en et la le les der die und von el y do da e`);
/** Found on the title pages of every publisher. */
const COVER_WORDS = wordSet(`${MONTH} abstract introduction university department institute report technical research
  science computer engineering school college center centre laboratory national final prepared submitted partial
  fulfillment fulfilment requirements degree doctor philosophy master thesis dissertation keywords edu com org www
  http https doi usa no vol pages copyright all rights reserved`);

/** How much a term says about a page's series, from 0 to 1. */
export function weightOf(term: string): number {
  if (SMALL_WORDS.has(term) || (term.length === 1 && !UNSPACED_SCRIPT.test(term))) return 0.1;
  return COVER_WORDS.has(term) ? 0.4 : 1;
}

export interface Wording {
  terms: string[];
  distinct: string[];
  /** Of the distinct terms together. */
  weight: number;
}

export const wordingOf = remembered((line: SignatureLine): Wording => {
  const terms = termsIn(line.text);
  const distinct = [...new Set(terms)];
  return { terms, distinct, weight: totalWeight(distinct) };
});

export function totalWeight(terms: string[]): number {
  return sumBy(terms, weightOf);
}

const TERM = new RegExp(`\\d+(?: \\d+)*|${UNSPACED_SCRIPT.source}{1,2}|[^\\d ]+`, "gu");

/** Words folded, with what changes from one issue to the next masked: "Note 12, May" gives note # #month. */
export function termsIn(text: string): string[] {
  return (foldWords(text).match(TERM) ?? []).map((word) => {
    if (/^\d/.test(word)) return NUMBER;
    return monthNumber(word) ? MONTH : word;
  });
}
