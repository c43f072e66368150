import { sumBy } from "es-toolkit";
import { median } from "../numbers.ts";
import { remembered } from "../remembered.ts";
import type { SettingLikeness } from "./setting.ts";
import type { Signature, SignatureLine } from "./signature.ts";
import { wordingOf, weightOf } from "./terms.ts";

/** A line that another page repeats, wholly or in part. */
export interface Echo {
  line: SignatureLine;
  other: SignatureLine;
  /** Roughly, the number of telling words repeated. */
  strength: number;
}

/** One long line must not outweigh the rest of the page. */
const MOST_FOR_A_LINE = 4;
const MINOR_LINE = 0.4;
/** Weaker echoes are chance: a word that two titles share. */
const LEAST_STRENGTH = 0.1;
/** The same words set differently, as an author's address is in two journals, count for this much. */
const SET_DIFFERENTLY = 0.1;
/** The strength at which fixed words count for a half. */
const HALF_STRENGTH = 3.5;
/** In thousandths of the page's width. Text that has moved further was laid out differently, not scanned askew. */
const MOST_SHIFT = 100;

/** Pairs the lines of two pages one to one, the strongest first. */
export function echoes(one: Signature, other: Signature): Echo[] {
  const linesWith = linesByTerm(other);
  const pairs: Echo[] = [];
  for (const line of one.lines) {
    const shared = new Map<SignatureLine, number>();
    for (const term of wordingOf(line).distinct) {
      for (const match of linesWith.get(term) ?? []) shared.set(match, (shared.get(match) ?? 0) + weightOf(term));
    }
    for (const [match, weight] of shared) {
      const share = (2 * weight) / (wordingOf(line).weight + wordingOf(match).weight);
      const strength = Math.min(weight, MOST_FOR_A_LINE) * share ** 1.5 * (line.minor || match.minor ? MINOR_LINE : 1);
      if (strength >= LEAST_STRENGTH) pairs.push({ line, other: match, strength });
    }
  }
  const apart = (echo: Echo): number => Math.abs(echo.line.top - echo.other.top);
  const used = new Set<SignatureLine>();
  const usedOthers = new Set<SignatureLine>();
  const kept: Echo[] = [];
  for (const echo of pairs.sort((a, b) => b.strength - a.strength || apart(a) - apart(b))) {
    if (used.has(echo.line) || usedOthers.has(echo.other)) continue;
    used.add(echo.line);
    usedOthers.add(echo.other);
    kept.push(echo);
  }
  return kept;
}

/** How far to the right of the other a page was scanned, going by the lines that both have. */
export function shiftOf(found: Echo[]): number {
  const shifts = found.filter((echo) => echo.strength >= 1).map(({ line, other }) => line.left - other.left);
  return median(shifts.filter((shift) => Math.abs(shift) <= MOST_SHIFT));
}

/** From 0 to 1: how much wording two pages share, in the same type and place. */
export function wordLikeness(found: Echo[], likeness: SettingLikeness): number {
  const shareKept = ({ line, other }: Echo): number => SET_DIFFERENTLY + (1 - SET_DIFFERENTLY) * likeness(line, other);
  const strength = sumBy(found, (echo) => echo.strength * shareKept(echo));
  return strength / (strength + HALF_STRENGTH);
}

const linesByTerm = remembered(({ lines }: Signature): Map<string, SignatureLine[]> => {
  const byTerm = new Map<string, SignatureLine[]>();
  for (const line of lines) {
    for (const term of wordingOf(line).distinct) byTerm.set(term, [...(byTerm.get(term) ?? []), line]);
  }
  return byTerm;
});
