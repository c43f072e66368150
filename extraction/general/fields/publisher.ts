import { ramp } from "../../numbers.ts";
import { isFunctionWord } from "../../values/language.ts";
import { isOrganisation } from "../../values/organisations.ts";
import { legibility } from "../../values/plausibility.ts";
import { withoutSlips } from "../../values/slips.ts";
import { foldWords, wordCount } from "../../values/text.ts";
import { joinLines } from "../../values/words.ts";
import { type Candidate, candidateOn, type Clue, weigh } from "../candidate.ts";
import * as cue from "../cues.ts";
import { type Sheet, type SheetLine, depthOf, follow, labelOf, pitch, sizeRatio } from "../sheet.ts";
import { affiliationLines, affiliationsIn } from "./affiliations.ts";

/** A body that a page names. */
interface Mention {
  sheet: Sheet;
  lines: SheetLine[];
  name: string;
  /** The folded words that lead up to the name. */
  before: string;
  /** The letters of the page's report numbers, which often abbreviate their publisher. */
  prefixes: readonly string[];
  isThesis: boolean;
  isAffiliation: boolean;
}

const CLUES: Clue<Mention>[] = [
  {
    weight: 4,
    says: "labelled as the publisher",
    holds: ({ before, lines }) => cue.PUBLISHED_BY.test(before) || lines[0]!.text.endsWith("发布"),
  },
  {
    weight: 3,
    says: "abbreviated in the report number",
    holds: ({ name, prefixes }) => prefixes.some((prefix) => abbreviates(prefix, name)),
  },
  {
    weight: 2.5,
    says: "the university of a thesis",
    holds: ({ name, isThesis }) => isThesis && /univer|institut|hochschule|ecole/.test(foldWords(name)),
  },
  { weight: 3, says: "labelled as the institution", holds: ({ before }) => cue.DONE_AT.test(before) },
  {
    weight: 2,
    says: "the university that gave the degree",
    holds: ({ lines }) => cue.DOCTORATE.test(lines[0]!.folded),
  },
  { weight: 1.5, says: "a publishing house", holds: ({ name }) => cue.PUBLISHING_HOUSE.test(foldWords(name)) },
  { weight: 1.2, says: "holder of the copyright", holds: ({ lines }) => /©|copyright/i.test(lines[0]!.text) },
  { weight: 1, says: "a body named on the title page", holds: ({ name }) => cue.TOP_BODY.test(foldWords(name)) },
  {
    weight: 0.7,
    says: "at the head or foot of the page",
    holds: ({ lines, sheet }) => ramp(Math.abs(depthOf(lines[0]!, sheet) - 0.45), 0.15, 0.3),
  },
  {
    weight: -1.5,
    says: "It may be only a part of the body that published the work.",
    holds: ({ name }) => cue.SUBUNIT.test(foldWords(name)) && !cue.TOP_BODY.test(foldWords(name)),
  },
  { weight: -1, says: "It may be only an author's affiliation.", holds: ({ isAffiliation }) => isAffiliation },
  {
    weight: -2,
    says: "An article's affiliations do not publish it.",
    holds: ({ isAffiliation, sheet }) => isAffiliation && sheet.isDense,
  },
  { weight: -2, says: "It may be a sponsor.", holds: isSponsor },
  {
    weight: -5,
    says: "It may only distribute copies.",
    holds: ({ lines }) => lines.some((line) => cue.DISTRIBUTOR.test(line.folded)),
  },
  {
    weight: -4,
    says: "It awarded an earlier degree.",
    holds: ({ lines }) => cue.EARLIER_DEGREE.test(lines[0]!.folded),
  },
  { weight: -3, says: "It is hard to read.", holds: ({ name }) => 1 - legibility(name) },
];

/** The bodies that a page names, each as a possible publisher, and those under the byline as affiliations. */
export function bodiesOn(
  sheet: Sheet,
  title: readonly SheetLine[],
  byline: readonly SheetLine[],
  numbers: string[],
): Candidate[] {
  const prefixes = numbers.flatMap((number) => number.match(/\b[A-Z]{3,}/g) ?? []);
  const isThesis = !sheet.isDense && sheet.lines.some((line) => cue.THESIS.test(line.folded));
  const affiliations = affiliationLines(byline);
  const publishers = phrasesOn(sheet, title).flatMap((lines) => {
    const printed = joinLines(lines.map((line) => line.text));
    const text = sheet.isScan ? withoutSlips(printed) : printed;
    return namesOfBodies(text, lines[0]!).map((name) => {
      const before = foldWords(text.slice(0, text.indexOf(name))) || (labelOf(lines[0]!)?.folded ?? "");
      const isAffiliation = !isThesis && (affiliations.includes(lines[0]!) || isFootnote(lines[0]!));
      const verdict = weigh({ sheet, lines, name, before, prefixes, isThesis, isAffiliation }, -1, CLUES);
      const reading = { text: name, printed: printed.includes(name) ? name : printed };
      return candidateOn(sheet.page, lines, "publisher", [reading], verdict);
    });
  });
  return [
    ...publishers,
    ...affiliations.filter((line) => line.role === "organisation").flatMap((line) => affiliationsIn(line, sheet)),
  ];
}

/** Lines that are not prose, joined where a name runs from one into the next. */
function phrasesOn(sheet: Sheet, title: readonly SheetLine[]): SheetLine[][] {
  const taken = new Set(title);
  const phrases: SheetLine[][] = [];
  for (const line of sheet.lines) {
    if (taken.has(line) || (line.role === "prose" && !/©|copyright|published by|submitted to/i.test(line.text)))
      continue;
    const phrase = [line];
    while (phrase.length < 4 && wraps(phrase.at(-1)!)) phrase.push(phrase.at(-1)!.below!);
    for (const part of phrase) taken.add(part);
    phrases.push(phrase);
  }
  return phrases;
}

function wraps(line: SheetLine): boolean {
  const { below } = line;
  if (!below || pitch(line, below) > 2.6 || sizeRatio(line, below) < 0.75) return false;
  if (/ (?:of|and|for|the|de|für|&)$/i.test(line.text) || /^(?:of|and|für|&) /i.test(below.text)) return true;
  if (line.role === "organisation" && below.role === "text" && /^for /i.test(below.text)) return true;
  // A logo's name may have a word to a line.
  return (
    line.role === "text" &&
    line.words.length <= 2 &&
    below.words.length === 1 &&
    ["organisation", "text"].includes(below.role)
  );
}

/** What comes before the name of the university in "the Faculty of the Graduate School of the University of…". */
const WITHIN =
  /^.*\b(?:faculty|school|college|committee|council|department|division|studies|study)\b.*? (?:o[fp]|at|in) (?:the )?(?=.*(?:universit|institute))/i;

/** The runs of capitalised words that name a body. */
function namesOfBodies(text: string, first: SheetLine): string[] {
  if (!isOrganisation(text.replace(/\s*发\s*布$/, ""))) {
    const published =
      cue.PUBLISHED_BY.test(first.folded) && /(?:published by|publisher:)\s+(\p{Lu}[^,.;]+)/iu.exec(text)?.[1];
    return published ? [published] : [];
  }
  return text
    .replace(/\s*发\s*布$/, "")
    .split(
      /,(?! (?:Inc|Ltd|LLC)\b)|[;:•·|©]| [-–—] |\(c\)|\(?\b\d{4}\b|(?<=\p{Ll}{4})\. |\b(?:copyright(?= [(©\d])|in partial|submitted to|presented to|prepared for|published by)\b/iu,
    )
    .flatMap(capitalisedRuns)
    .map((name) => name.replace(WITHIN, ""))
    .filter((name) => isOrganisation(name) && wordCount(name) > 1 && wordCount(name) <= 12);
}

function capitalisedRuns(text: string): string[] {
  const runs: string[][] = [[]];
  for (const word of text.trim().split(" ")) {
    if (/^[(\p{Lu}\p{Lo}&]|^[dl]['’]/u.test(word) || (isFunctionWord(word) && !/^(?:to|by|at|with|from)$/.test(word)))
      runs.at(-1)!.push(word);
    else runs.push([]);
  }
  return runs.map((words) => {
    while (words.length > 0 && isFunctionWord(words[0]!) && words[0] !== "The") words.shift();
    while (words.length > 0 && isFunctionWord(words.at(-1)!)) words.pop();
    return words.join(" ").replace(/(?<=\p{L}{5})[.–—-]$/u, "");
  });
}

/** Whether letters such as "HRLTR" start with the initials of a name such as "Harbour Research Laboratory". */
function abbreviates(prefix: string, name: string): boolean {
  const words = name
    .replace(/\(.*/, "")
    .split(" ")
    .filter((word) => word && !isFunctionWord(word));
  const initials = words.map((word) => word[0]).join("");
  return initials.length >= 3 && prefix.startsWith(initials);
}

function isSponsor({ lines, before, isThesis }: Mention): boolean {
  const over = follow(lines[0]!.above, "above", 2).filter((line, at) => pitch(line, lines[0]!) < 3 * (at + 1));
  return !isThesis && [before, ...over.map((line) => line.folded)].some((words) => cue.SPONSOR.test(words));
}

const isFootnote = ({ text, words }: SheetLine): boolean => words[0]?.raised === true || /^[*∗†‡]/.test(text);
