import { shareOf } from "../../lists.ts";
import { ramp } from "../../numbers.ts";
import { plausibility } from "../../values/plausibility.ts";
import { wordCount } from "../../values/text.ts";
import { joinLines } from "../../values/words.ts";
import { byScore, type Candidate, candidateOn, type Clue, weigh } from "../candidate.ts";
import * as cue from "../cues.ts";
import { type Role, nameScore } from "../roles.ts";
import { type Sheet, type SheetLine, depthOf, follow, labelOf, nextDown } from "../sheet.ts";
import { bond, isCardHeading, isHalfOfRow, joinTitle, namesVenue, weakestBond } from "./title-lines.ts";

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
      const run = { sheet, lines, first: lines[0]!, last: lines.at(-1)!, text: joinTitle(lines), largest };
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

const namesAgent = (line: SheetLine): boolean =>
  cue.DISTRIBUTOR.test(line.folded) ||
  (cue.OFFICE.test(line.folded) && nameScore(line) > 0.4) ||
  /^(?:dr|prof|professor) \w+ \w/.test(line.folded) ||
  /\bcopyright \d/.test(line.folded);

const sizeOf = ({ lines }: Run): number => Math.max(...lines.map((line) => line.size));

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
