import type { Layout, Line } from "../../layout/model.ts";
import { linesOf, titlePageOf } from "../../layout/text.ts";
import { meanOf, shareOf } from "../../lists.ts";
import { LIKELY_RIGHT } from "../../metadata/choosing/choose.ts";
import { isFixed } from "../../metadata/choosing/fixed.ts";
import type { Ranked } from "../../metadata/choosing/rank.ts";
import { frontOf } from "../../metadata/front.ts";
import { leavesOutALine } from "../../metadata/witnesses/left-out.ts";
import type { Field } from "../../values/model.ts";
import { PLAUSIBLE, plausibility } from "../../values/plausibility.ts";
import { fold, similarity, textsOf } from "../../values/text.ts";
import type { Rule } from "../model.ts";
import { isReproduced } from "./examples/example.ts";
import { type LabelledMember, type Member, readBy } from "./examples/member.ts";
import type { LineOnPage } from "./knowledge.ts";

// What the members of a class show without any correction.

/** A line on this share of the covers is on all, but for those that OCR or a stamp has spoilt. */
const EVERY_COVER = 0.6;
const WORTH_NAMING = 0.05;
const MOST_FIXED = 4;

/** Lines that the reader might take for a title, and that stand on every cover. A title may repeat too: "Annual Report". */
export function fixedLines(lessons: LabelledMember[], others: Member[]): string[] {
  const titles = lessons.flatMap(({ values }) => values.title ?? []).map(fold);
  const members = [...lessons, ...others];
  if (titles.length === 0 || members.length < 2) return [];
  const suspects = members
    .flatMap(({ ranked }) => ranked.get("title") ?? [])
    .filter(({ chance }) => chance >= WORTH_NAMING)
    .flatMap(({ candidate }) => candidate.lines)
    .concat(lessons.flatMap(({ layout }) => largestLinesOf(layout)));
  const covers = members.map(({ layout }) => linesOf(titlePageOf(layout)).map(({ text }) => text));
  const shareOfCovers = (line: Line): number => shareOf(covers, (texts) => isFixed(line, texts));
  const isInTitle = ({ text }: Line): boolean =>
    titles.some((title) => title.includes(fold(text)) || similarity(title, text) > 0.8);
  const fixed: string[] = [];
  for (const line of new Map(suspects.map((one) => [one.text, one])).values()) {
    if (!isFixed(line, fixed) && !isInTitle(line) && shareOfCovers(line) >= EVERY_COVER) fixed.push(line.text);
  }
  return fixed.slice(0, MOST_FIXED);
}

/** The reader passes over a masthead on most covers, and takes it on those whose own title is odd. */
function largestLinesOf(layout: Layout): Line[] {
  const lines = linesOf(titlePageOf(layout)).filter(({ words }) => words.length > 1);
  const largest = Math.max(...lines.map(({ size }) => size));
  return lines.filter(({ size }) => size >= 0.95 * largest);
}

/** Where the field begins on the title pages on which the reader is sure of it. */
export function likelyPlacesIn(members: Member[], field: Field): LineOnPage[] {
  return members.flatMap(({ ranked, layout }) => {
    const [best] = ranked.get(field) ?? [];
    const { page, lines: [line] = [] } = best?.candidate ?? {};
    return best && best.chance >= LIKELY_RIGHT && line && page?.number === layout.titlePage ? { line, page } : [];
  });
}

/** What a value that looks right is worth, where the reader has no opinion that counts. */
const MERELY_SOUND = 0.3;

/**
 * How well a rule does in uncorrected members, from -1 to 1. It gains where it reads what the reader does, or at
 * least something sound. `belief` is how far the reader's dissent counts, from 0 to 1.
 */
export function generalityOf(rule: Rule, members: Member[], fixed: string[], belief: number): number {
  const field = rule.name as Field;
  return meanOf(members, (member) => {
    const { texts, lines } = readBy([rule], member);
    if (texts.length === 0) return 0;
    // One odd name among sound ones is no fault of the rule, which would do worse to drop it.
    const isSound = texts.some((text) => plausibility(field, text) >= PLAUSIBLE);
    if (field === "title" && lines.some((line) => isFixed(line, fixed))) return -1;
    const isSame = ({ candidate }: Ranked): boolean => isReproduced(field, texts, textsOf(candidate.readings));
    const ranked = member.ranked.get(field) ?? [];
    const agreeing = ranked.find(isSame);
    if (!agreeing && !isSound) return -1;
    const dissent = Math.max(0, ...ranked.filter((one) => !isSame(one)).map(({ chance }) => chance));
    const isPartial = !agreeing && leavesOutALine(field, lines, frontOf(member.layout));
    return (agreeing ? 1 : isPartial ? 0 : MERELY_SOUND) - belief * dissent;
  });
}

/** From this share of the members on, a rule's needless disputes cost more reviews than its agreement saves. */
const QUARRELSOME = 1 / 6;

/** Whether some rules dispute a sure reader far more often than it errs. `belief` is the share of examples that it had right. */
export function quarrelsWithReader(field: Field, rules: Rule[], members: Member[], belief: number): boolean {
  const isDisputed = (member: Member): boolean => {
    const { texts } = readBy(rules, member);
    const best = member.ranked.get(field)?.[0];
    if (texts.length === 0 || !best || best.chance < LIKELY_RIGHT) return false;
    const own = textsOf(best.candidate.readings);
    return !isReproduced(field, texts, own) && !isReproduced(field, own, texts);
  };
  return members.length > 0 && shareOf(members, isDisputed) >= 1 - belief + QUARRELSOME;
}
