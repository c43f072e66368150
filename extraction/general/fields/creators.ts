import { bylineText } from "../../layout/byline.ts";
import { boxAround, isSameRow } from "../../layout/geometry.ts";
import { ramp } from "../../numbers.ts";
import { readValues } from "../../values/house-form.ts";
import { parseName } from "../../values/names.ts";
import { namePlausibility } from "../../values/plausibility.ts";
import { fold } from "../../values/text.ts";
import { byScore, type Candidate, candidateOn, type Clue, weigh } from "../candidate.ts";
import * as cue from "../cues.ts";
import { nameScore, peopleOn } from "../roles.ts";
import { type Sheet, type SheetLine, depthOf, follow, pitch, sizeRatio } from "../sheet.ts";
import { contributorsAmong, isOtherPerson } from "./contributors.ts";

/** A line must look at least this much like names to be weighed at all. */
const WORTH_WEIGHING = 0.2;
/** A name in a byline that looks less like one than this is a job, a town or a subject. */
const LEAST_NAME = 0.22;

interface Place {
  sheet: Sheet;
  line: SheetLine;
  /** The lines of the page's likeliest title. */
  title: readonly SheetLine[];
}

const CLUES: Clue<Place>[] = [
  { weight: 4.5, says: "reads as names", holds: ({ line }) => ramp(nameScore(line), 0.2, 0.9) },
  { weight: 3, says: "introduced as the authors", holds: ({ line }) => isIntroduced(line) },
  { weight: 2, says: "under the title", holds: nearnessToTitle },
  { weight: 1.2, says: "with an affiliation", holds: ({ line }) => hasAffiliation(line) },
  {
    weight: 0.7,
    says: "a list of people",
    holds: ({ line }) => peopleOn(line).filter((name) => name.plausibility > 0.6).length > 1,
  },
  { weight: -6, says: "These may be supervisors or officials.", holds: ({ line }) => isOtherPerson(line) },
  {
    weight: -2,
    says: "The names stand low on the page.",
    holds: ({ line, sheet }) => ramp(depthOf(line, sheet), 0.6, 0.85),
  },
  { weight: -3, says: "The names come after running text.", holds: followsProse },
  { weight: -2, says: "The name may be part of an address.", holds: ({ line }) => continuesAddress(line) },
];

/** The byline of a page, then any other that could be it; and the people who had another part in the work. */
export function peopleOnPage(sheet: Sheet, title: readonly SheetLine[]): Candidate[] {
  const weighed = sheet.lines
    .filter((line) => mayHoldNames(line) && !title.includes(line))
    .map((line) => ({ line, ...weigh({ sheet, line, title }, -4, CLUES) }));
  const candidates: Candidate[] = [];
  let rest = weighed.filter(({ line }) => !isOtherPerson(line)).sort(byScore);
  while (rest[0] && rest[0].score > -2 && candidates.length < 2) {
    const [anchor] = rest;
    const others = rest.slice(1).map((other) => ({ ...other, fit: fitWith(anchor.line, other.line, sheet) }));
    const members = [anchor, ...others.filter(({ fit }) => fit > 0)].map(({ line }) => line);
    const lines = inPrintedOrder(withLoneEnds(members));
    const unsure = others.find(({ fit }) => Math.abs(fit) < 1);
    const byline = candidateOn(sheet.page, lines, "creator", namesIn(lines), anchor);
    const odd = oddPartOf(lines, byline);
    if (odd) {
      byline.score = Math.min(byline.score, 1);
      byline.doubts.push(odd);
    } else if (unsure) {
      byline.score = Math.min(byline.score, 1.5);
      byline.doubts.push(`"${unsure.line.text}" may or may not name an author.`);
    }
    if (byline.readings.length > 0) candidates.push(byline);
    rest = rest.filter(({ line }) => !lines.includes(line));
  }
  return [
    ...candidates,
    ...corporateAuthorsOn(sheet),
    ...contributorsAmong(
      weighed.map(({ line }) => line),
      sheet,
    ),
  ];
}

/** A body is the author where a page says that the work is by it. Any people whom the page names come first. */
function corporateAuthorsOn({ lines, page }: Sheet): Candidate[] {
  const verdict = { score: -0.5, rule: "introduced as the author", doubts: ["It names a body, not a person."] };
  return lines
    .filter((line) => line.role === "organisation" && line.above?.role === "by")
    .map((line) => candidateOn(page, [line], "creator", readValues("creator", line.text), verdict))
    .filter(({ readings }) => readings.length > 0);
}

/** Why a byline may be incomplete, if there is a sign of that. */
function oddPartOf(lines: SheetLine[], { readings }: Candidate): string | undefined {
  const last = lines.at(-1)!;
  if (endsOpen(last) || /^(?:and|&|und|et)\b/i.test(last.below?.text ?? "")) return "The list of names seems to go on.";
  const all = readValues("creator", lines.map(bylineText).join("\n"));
  const left = all.find(({ text }) => !readings.some((kept) => kept.text === text));
  return left && `"${left.printed}" was not taken for a name.`;
}

function mayHoldNames(line: SheetLine): boolean {
  if (line.role === "names") return true;
  if (line.role === "organisation" && (line.words[0]?.raised || line.text.startsWith("("))) return false;
  const isOpen = ["text", "organisation", "contact"].includes(line.role) || cue.BY_FIRST.test(line.folded);
  return isOpen && line.role !== "by" && line.role !== "prose" && nameScore(line) >= WORTH_WEIGHING;
}

/** Whether another line belongs to the byline that `anchor` is in: above 0 if so, and the further from 0 the surer. */
function fitWith(anchor: SheetLine, line: SheetLine, sheet: Sheet): number {
  const [upper, lower] = anchor.box.top < line.box.top ? [anchor, line] : [line, anchor];
  const between = sheet.lines.filter(({ box }) => box.top > upper.box.top && box.bottom < lower.box.bottom);
  const isParted = between.some(
    (other) =>
      ["heading", "circumstance", "date", "genre"].includes(other.role) && follow(lower, "above", 30).includes(other),
  );
  const nearest = Math.min(pitch(upper, lower), ...between.map((other) => pitch(other, lower)));
  const sameSize = sizeRatio(anchor, line) > (sheet.isScan ? 0.8 : 0.96);
  const sameFace = sheet.isScan || (anchor.bold === line.bold && anchor.italic === line.italic);
  const previous = line.above?.folded === "and" ? line.above.above : line.above;
  const wraps =
    previous !== undefined &&
    nameScore(previous) > 0.5 &&
    (previous !== line.above || endsOpen(previous) || line.text.startsWith("and "));
  return (
    6 * (nameScore(line) - 0.55) +
    (sameSize && sameFace && anchor.capitals === line.capitals ? 0.5 : -3.5) +
    (isSameRow(anchor.box, line.box) || wraps || (endsOpen(line) && line.below === anchor) ? 2 : 0) +
    (hasAffiliation(line) && hasAffiliation(anchor) ? 0.7 : 0) +
    (isParted || followsProse({ line: lower }) !== followsProse({ line: upper }) ? -6 : 0) +
    (continuesAddress(line) ? -1.5 : 0) +
    (isOneWord(line) && !wraps ? -2 : 0) +
    // Where the authors have initials, a name without any under one of them is where that author works.
    (!wraps && hasInitials(anchor) && !hasInitials(line) && isEmployerSlot(line) ? -3 : 0) -
    4 * ramp(nearest, 4, 10)
  );
}

const isOneWord = (line: SheetLine): boolean => peopleOn(line).every((name) => !name.given);
const hasInitials = (line: SheetLine): boolean => peopleOn(line).some((name) => /^\p{Lu}\./u.test(name.given));
const isEmployerSlot = (line: SheetLine): boolean =>
  line.above !== undefined && hasInitials(line.above) && pitch(line.above, line) < 1.7;
const endsOpen = (line: SheetLine): boolean => /(?:[,&]| and| et| und| y)$/i.test(line.text);

/** The last family name of a list may have a line to itself. */
function withLoneEnds(lines: SheetLine[]): SheetLine[] {
  const ends = lines.flatMap((line) => {
    const { below } = line;
    const last = peopleOn(line).at(-1);
    const isCut = peopleOn(line).length > 1 && last !== undefined && (!last.given || /^\p{Lu}\.?$/u.test(last.family));
    return isCut && below && !lines.includes(below) && sizeRatio(line, below) > 0.9 && pitch(line, below) < 2
      ? [below]
      : [];
  });
  return [...lines, ...ends];
}

/** Row by row, as bylines are read, whatever columns the page has. */
function inPrintedOrder(lines: SheetLine[]): SheetLine[] {
  return lines.toSorted((a, b) => (isSameRow(a.box, b.box) ? a.box.left - b.box.left : a.box.top - b.box.top));
}

function namesIn(lines: readonly SheetLine[]): { text: string; printed: string }[] {
  const readings = readValues("creator", lines.map(bylineText).join("\n")).filter(({ text }) => {
    const name = parseName(text);
    return name && !name.corporate && namePlausibility(name) >= (name.given ? LEAST_NAME : 0.5);
  });
  return readings.filter(({ text }, at) => readings.findIndex((other) => fold(other.text) === fold(text)) === at);
}

function isIntroduced(line: SheetLine): boolean {
  return (
    cue.BY_FIRST.test(line.folded) ||
    line.above?.role === "by" ||
    line.left?.role === "by" ||
    (line.above?.folded.endsWith(" by") === true && !cue.SPONSOR.test(line.above.folded))
  );
}

function nearnessToTitle({ line, title, sheet }: Place): number {
  if (title.length === 0) return 0;
  const box = boxAround(title);
  const between = sheet.lines.filter((other) =>
    line.box.top > box.top
      ? other.box.top >= box.bottom - 1 && other.box.bottom <= line.box.top + 1
      : other.box.top >= line.box.bottom - 1 && other.box.bottom <= box.top + 1,
  );
  return (line.box.top > box.top ? 1 : 0.6) * ramp(between.length, 7, 0);
}

function hasAffiliation(line: SheetLine): boolean {
  if (line.words.some((word) => word.raised) || /@|[*∗†‡]/.test(line.text)) return true;
  const isAddress = (other: SheetLine): boolean => ["organisation", "contact", "place"].includes(other.role);
  return follow(line.below, "below", 2).some((other, at) => isAddress(other) && pitch(line, other) < 2.8 * (at + 1));
}

/** A town, or the second line of a body's name, can look just like a person. */
function continuesAddress(line: SheetLine): boolean {
  const { above } = line;
  if (!above || pitch(above, line) > 1.7 || peopleOn(line).some((name) => /\p{Lu}\./u.test(name.given))) return false;
  return (
    above.role === "organisation" || above.role === "place" || (line.below?.role === "place" && above.role === "names")
  );
}

function followsProse({ line }: Pick<Place, "line">): boolean {
  return follow(line.above, "above", 12).filter((other) => other.role === "prose").length >= 4;
}
