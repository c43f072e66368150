import { remembered } from "../../remembered.ts";
import { isFunctionWord } from "../../values/language.ts";
import { plausibility } from "../../values/plausibility.ts";
import { UNSPACED_SCRIPT, shareOf, wordCount } from "../../values/text.ts";
import { joinLines } from "../../values/words.ts";
import { type Candidate, type Clue, byScore, candidateOn, ramp, weigh } from "../candidate.ts";
import * as cue from "../cues.ts";
import { type Role, nameScore } from "../roles.ts";
import {
  type Sheet,
  type SheetLine,
  depthOf,
  follow,
  isAligned,
  labelOf,
  nextDown,
  pitch,
  sizeRatio,
} from "../sheet.ts";

const MAX_TITLE_LINES = 7;
const KEPT_PER_PAGE = 5;
/** "The thesis is approved:", "Comments are welcome." */
const STATEMENT = / (?:is|are|was|were|has been|have been) .*[.:]$/;
/** Roles that a title's first line may have: a title can look like a name, or mention a university. */
const MAY_OPEN: ReadonlySet<Role> = new Set(["text", "names", "organisation", "circumstance", "genre"]);

/** Some lines under each other that might be the title. */
interface Run {
  sheet: Sheet;
  lines: SheetLine[];
  first: SheetLine;
  last: SheetLine;
  text: string;
  /** The size of the largest line on the page that could be a title. */
  largest: number;
}

const shareWith = ({ lines }: Run, ...roles: Role[]): number => shareOf(lines, (line) => roles.includes(line.role));

const CLUES: Clue<Run>[] = [
  { weight: 2.5, says: "largest text on the page", holds: (run) => ramp(sizeOf(run) / run.largest, 0.7, 0.97) },
  { weight: 1.2, says: "larger than the rest", holds: (run) => ramp(sizeOf(run) / run.sheet.usualSize, 1.05, 1.4) },
  { weight: 0.5, says: "in bold or capitals", holds: ({ first }) => first.bold || first.capitals },
  { weight: 2, says: "above the authors", holds: ({ last }) => bylineUnder(last) },
  { weight: 3, says: "under a catalogue card's heading", holds: ({ first }) => isCardHeading(first.above) },
  {
    weight: 4,
    says: "labelled as the title",
    holds: ({ first }) => cue.TITLE_LABEL.test(labelOf(first)?.folded ?? ""),
  },
  { weight: 1, says: "above the abstract", holds: ({ last, sheet }) => nextDown(last, sheet)?.role === "heading" },
  { weight: 1, says: "of a title's length", holds: ({ text }) => ramp(wordCount(text), 1, 5) },
  { weight: -4, says: "It may start on the line before.", holds: ({ first }) => bond(first.above, first) },
  { weight: -4, says: "It may go on in the next line.", holds: ({ last }) => bond(last, last.below) },
  { weight: -3, says: "It may go on beside its lines.", holds: ({ lines }) => shareOf(lines, isHalfOfRow) },
  { weight: -4, says: "Its lines may not belong together.", holds: ({ lines }) => 1 - weakestBond(lines) },
  { weight: -5, says: "It does not read like a title.", holds: ({ text }) => 1 - plausibility("title", text) },
  { weight: -3, says: "It may be the name of an organisation.", holds: namesBody },
  { weight: -3, says: "It may be a person's name.", holds: (run) => shareWith(run, "names") === 1 },
  {
    weight: -2,
    says: "It may be a byline.",
    holds: ({ first, text }) => (text.includes(",") || /^\p{Lu}\. /u.test(text)) && nameScore(first) > 0.8,
  },
  { weight: -5, says: "It names a kind of document.", holds: (run) => shareWith(run, "genre") === 1 },
  { weight: -3, says: "It reads like a sentence.", holds: ({ text }) => STATEMENT.test(text) },
  { weight: -3.5, says: "It reads like a note about the work.", holds: isNote },
  {
    weight: -3,
    says: "It stands low on the page.",
    holds: ({ first, sheet }) => ramp(depthOf(first, sheet), 0.45, 0.8),
  },
  { weight: -2.5, says: "It comes after running text.", holds: followsProse },
  {
    weight: -2,
    says: "It comes after a heading.",
    holds: ({ first }) => follow(first.above, "above", 3).some(({ role }) => role === "heading"),
  },
  {
    weight: -3,
    says: "It may name an official or a distributor.",
    holds: ({ lines }) => lines.length < 3 && lines.some(namesAgent),
  },
  { weight: -2.5, says: "It may be a section's heading.", holds: isSectionHeading },
  { weight: -2, says: "It starts with a small letter.", holds: ({ text }) => /^\p{Ll}+ /u.test(text) },
  { weight: -2, says: "It may name a journal or a meeting.", holds: ({ lines }) => shareOf(lines, namesVenue) },
];

/** The likeliest titles on a page, best first. Their text is still as printed. */
export function titlesOn(sheet: Sheet): Candidate[] {
  const openers = sheet.lines.filter((line) => MAY_OPEN.has(line.role) && /\p{L}{2}/u.test(line.text));
  const largest = Math.max(...openers.filter(setsTheScale).map((line) => line.size), 1);
  return openers
    .filter((line) => line.size >= 0.5 * largest)
    .flatMap(runsFrom)
    .map((lines) => {
      const run = { sheet, lines, first: lines[0]!, last: lines.at(-1)!, text: textOf(lines), largest };
      return { run, ...weigh(run, -2.5, CLUES) };
    })
    .sort(byScore)
    .slice(0, KEPT_PER_PAGE)
    .map(({ run, ...verdict }) => {
      const printed = joinLines(run.lines.map((line) => line.text));
      return candidateOn(sheet.page, run.lines, "title", [{ text: run.text, printed }], verdict);
    });
}

/** Logos, mastheads and stamps are often larger than the title, and must not make it look small. */
function setsTheScale(line: SheetLine): boolean {
  const isPhrase = wordCount(line.text) > 1 || bond(line, line.below) > 0.5;
  return line.role === "text" && isPhrase && !namesAgent(line) && plausibility("title", line.text) > 0.5;
}

function runsFrom(first: SheetLine): SheetLine[][] {
  if (bond(first.above, first) > 0.95) return [];
  const lines = [first];
  while (lines.length < MAX_TITLE_LINES && bond(lines.at(-1), lines.at(-1)!.below) > 0.1)
    lines.push(lines.at(-1)!.below!);
  return lines.map((_, at) => lines.slice(0, at + 1));
}

/** A card starts with its author, family name first and with the year of birth. */
const isCardHeading = (line: SheetLine | undefined): boolean => /^\p{Lu}[^\d,]+, \D+,? ?\d{4}-/u.test(line?.text ?? "");

const namesAgent = (line: SheetLine): boolean =>
  cue.DISTRIBUTOR.test(line.folded) ||
  (cue.OFFICE.test(line.folded) && nameScore(line) > 0.4) ||
  /^(?:dr|prof|professor) \w+ \w/.test(line.folded) ||
  /\bcopyright \d/.test(line.folded);

const sizeOf = ({ lines }: Run): number => Math.max(...lines.map((line) => line.size));

/** A wide space can cut a line in two, and on a scan it often does. */
function isHalfOfRow(line: SheetLine): boolean {
  const isOtherHalf = (left?: SheetLine, right?: SheetLine): boolean =>
    left?.role === "text" &&
    right?.role === "text" &&
    styleLikeness(left, right) === 1 &&
    right.box.left - left.box.right < 2 * line.size;
  return isOtherHalf(line.left, line) || isOtherHalf(line, line.right);
}

function weakestBond(lines: SheetLine[]): number {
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
function bond(upper: SheetLine | undefined, lower: SheetLine | undefined): number {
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
function textOf(lines: SheetLine[]): string {
  return joinLines(
    lines.map((line, at) => {
      const next = lines[at + 1];
      return next && !runsOn(line, next) && isSubtitle(line, next) && !/[.?!]$/.test(line.text)
        ? `${line.text}:`
        : line.text;
    }),
  );
}

function bylineUnder(last: SheetLine): number {
  const at = follow(last.below, "below", 3).findIndex(
    (line) => line.role === "by" || line.role === "names" || cue.BY_FIRST.test(line.folded),
  );
  return [1, 0.6, 0.4][at] ?? 0;
}

/** A body's name is short. A longer phrase that mentions one may well be a title. */
function namesBody(run: Run): number {
  return shareWith(run, "organisation", "place") > 0
    ? ramp(wordCount(run.text), 14, 7) * ramp(shareWith(run, "organisation", "place"), 0, 0.5)
    : 0;
}

function isNote(run: Run): boolean {
  return (
    run.first.role === "circumstance" ||
    shareWith(run, "circumstance") >= 0.5 ||
    /\p{Ll}{3}\. \p{Lu}.*\.$/u.test(run.text)
  );
}

function followsProse({ first }: Run): boolean {
  return follow(first.above, "above", 8).filter((line) => line.role === "prose").length >= 3;
}

function isSectionHeading({ text, last, sheet }: Run): boolean {
  return (
    /^(?:\d+(?:\.\d+)*\.?|[IVX]+\.|chapter \w+|appendix \w+) /i.test(text) ||
    (nextDown(last, sheet)?.role === "prose" && wordCount(text) < 7)
  );
}

function namesVenue(line: SheetLine): boolean {
  return (
    cue.VENUE.test(line.folded) &&
    (/\d/.test(line.text) || /^(?:the )?(?:\w+ )?(?:journal|proceedings)/.test(line.folded))
  );
}
