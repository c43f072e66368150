import { ramp } from "../../numbers.ts";
import { remembered } from "../../remembered.ts";
import { isFunctionWord } from "../../values/language.ts";
import { UNSPACED_SCRIPT, wordCount } from "../../values/text.ts";
import { joinLines } from "../../values/words.ts";
import * as cue from "../cues.ts";
import { type Role, nameScore } from "../roles.ts";
import { type SheetLine, isAligned, pitch, sizeRatio } from "../sheet.ts";

// Which lines belong together as one title, wherever on the page they stand.

/** A card starts with its author, family name first and with the year of birth. */
export const isCardHeading = (line: SheetLine | undefined): boolean =>
  /^\p{Lu}[^\d,]+, \D+,? ?\d{4}-/u.test(line?.text ?? "");

/** A wide space can cut a line in two, and on a scan it often does. */
export function isHalfOfRow(line: SheetLine): boolean {
  const isOtherHalf = (left?: SheetLine, right?: SheetLine): boolean =>
    left?.role === "text" &&
    right?.role === "text" &&
    styleLikeness(left, right) === 1 &&
    right.box.left - left.box.right < 2 * line.size;
  return isOtherHalf(line.left, line) || isOtherHalf(line, line.right);
}

export function weakestBond(lines: SheetLine[]): number {
  return Math.min(1, ...lines.slice(1).map((line, at) => bond(lines[at], line)));
}

/** How readily a line of each role is part of a title that has other lines. */
const IN_TITLE: Partial<Record<Role, number>> = {
  text: 1,
  organisation: 0.6,
  names: 0.6,
  place: 0.5,
  circumstance: 0.25,
  genre: 0.25,
  date: 0.25,
  identifier: 0.2,
};

/** How surely two lines are parts of one title, from 0 to 1. */
export function bond(upper: SheetLine | undefined, lower: SheetLine | undefined): number {
  return upper && lower && upper.below === lower ? bondBelow(upper) : 0;
}

const bondBelow = remembered((upper: SheetLine): number => {
  const lower = upper.below!;
  if (isCardHeading(upper)) return 0;
  const wording = Math.min(IN_TITLE[upper.role] ?? 0, IN_TITLE[lower.role] ?? 0);
  if (
    wording === 0 ||
    cue.BY_FIRST.test(lower.folded) ||
    (/^\p{L}[\p{L} ]*:$/u.test(upper.left?.text ?? "") && lower.left)
  )
    return 0;
  const likeness = styleLikeness(upper, lower);
  // Capitals are often displayed with a blank line or two between them.
  const near = ramp(pitch(upper, lower), 4, likeness === 1 && upper.capitals && wording === 1 ? 3 : 2.2);
  if (runsOn(upper, lower))
    return near * Math.max(0.6, likeness) * Math.max(wording, lower.role === "names" && likeness < 1 ? 0 : 0.85);
  if (isSubtitle(upper, lower)) return Math.max(near * likeness, 0.6 * ramp(pitch(upper, lower), 3.4, 2.2));
  // Large type set close is one title, whatever its words look like.
  const isSetAsOne = likeness === 1 && pitch(upper, lower) < 1.5 && upper.size >= 13.5 && wording >= 0.5;
  return near * likeness * (isSetAsOne ? 0.9 : wording) * (isAligned(upper, lower) ? 1 : 0.7);
});

/** A scan's sizes and weights are estimates, so small differences count for little. */
function styleLikeness(a: SheetLine, b: SheetLine): number {
  if (UNSPACED_SCRIPT.test(a.text) !== UNSPACED_SCRIPT.test(b.text)) return 0.3;
  const isMeasured = a.font !== undefined || a.words[0]?.confidence === undefined;
  const size = isMeasured ? ramp(sizeRatio(a, b), 0.8, 0.95) : ramp(sizeRatio(a, b), 0.65, 0.85);
  return (
    size * (a.bold === b.bold ? 1 : 0.65) * (a.italic === b.italic ? 1 : 0.8) * (a.capitals === b.capitals ? 1 : 0.55)
  );
}

/** Whether the wording runs from one line into the next: "a study of / tides", "tides / in harbours". */
function runsOn(upper: SheetLine, lower: SheetLine): boolean {
  if (lower.role === "circumstance" || upper.role === "genre") return false;
  const [end, start] = [upper.text.slice(upper.text.lastIndexOf(" ") + 1), lower.text.split(" ", 1)[0]!];
  const opensSmall = /^\p{Ll}/u.test(start) || /^(?:OF|AND|FOR|IN|ON|TO|WITH|FROM|AT)$/.test(start);
  return /[:,–—-]$/.test(end) || (end.length > 1 && isFunctionWord(end)) || (opensSmall && lower.text.includes(" "));
}

/** A subtitle is a phrase under the title, in lesser type, that is nothing else. */
function isSubtitle(upper: SheetLine, lower: SheetLine): boolean {
  if (lower.role !== "text" || upper.role !== "text" || styleLikeness(upper, lower) > 0.7) return false;
  if (UNSPACED_SCRIPT.test(upper.text) !== UNSPACED_SCRIPT.test(lower.text)) return false;
  const isLesser = lower.size <= upper.size * 1.02 && lower.size >= upper.size * 0.5;
  return (
    isLesser && isAligned(upper, lower) && nameScore(lower) < 0.35 && wordCount(lower.text) > 1 && !namesVenue(lower)
  );
}

/** The lines as one title, with a colon before a subtitle that only its type sets apart. */
export function joinTitle(lines: SheetLine[]): string {
  return joinLines(
    lines.map((line, at) => {
      const next = lines[at + 1];
      return next && !runsOn(line, next) && isSubtitle(line, next) && !/[.?!]$/.test(line.text)
        ? `${line.text}:`
        : line.text;
    }),
  );
}

export function namesVenue(line: SheetLine): boolean {
  return (
    cue.VENUE.test(line.folded) &&
    (/\d/.test(line.text) || /^(?:the )?(?:\w+ )?(?:journal|proceedings)/.test(line.folded))
  );
}
