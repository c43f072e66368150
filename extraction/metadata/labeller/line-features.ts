import { lastOf } from "../../../common/non-empty.ts";
import { centreX, widthOf } from "../../layout/geometry.ts";
import { shareOf } from "../../lists.ts";
import { remembered } from "../../remembered.ts";
import { isInitials } from "../../values/names/names.ts";
import { isOrganisation } from "../../values/names/organisations.ts";
import { legibility } from "../../values/plausibility.ts";
import { countOf, foldWords, wordCount } from "../../values/text.ts";
import * as cue from "../../words/cues.ts";
import { isEnglishWord } from "../../words/english.ts";
import { isFunctionWord } from "../../words/language.ts";
import { isGivenName, isKnownName, isTown } from "../../words/proper-names.ts";
import type { Front } from "../front.ts";
import { isIntroduced, isOtherPerson } from "../people.ts";
import {
  depthOf,
  hasSameType,
  isAligned,
  isSetAsOne,
  labelOf,
  linesFrom,
  linesWhile,
  type PageLine,
  pitch,
  type PreparedPage,
  runsOn,
} from "../prepared-page.ts";
import { nameScore, peopleOn, ROLES, withoutNumber, withoutTitleLabel } from "../roles.ts";
import type { Measure } from "../witnesses/clues.ts";

/** A line, with all that its features ask about. */
export interface PlacedLine {
  line: PageLine;
  page: PreparedPage;
  front: Front;
  /** Its folded words of three letters or more. */
  terms: string[];
}

const shareOfWords = (pattern: RegExp): Measure<PlacedLine> => {
  return ({ line }) => shareOf(line.words, ({ text }) => pattern.test(text));
};
const says = (pattern: RegExp): Measure<PlacedLine> => {
  return ({ line }) => pattern.test(line.folded);
};
const prints = (pattern: RegExp): Measure<PlacedLine> => {
  return ({ line }) => pattern.test(line.text);
};
function setAsOne(line: PageLine, way: "above" | "below"): number {
  const isJoined = (last: PageLine, next: PageLine): boolean =>
    way === "above" ? isSetAsOne(next, last) : isSetAsOne(last, next);
  return linesWhile(line, way, isJoined, 8).length - 1;
}

/** What a line's neighbours are also asked. */
const SHARED: Record<string, Measure<PlacedLine>> = {
  words: ({ line }) => wordCount(line.text),
  "reads as names": ({ line }) => (line.role === "prose" ? 0 : nameScore(line)),
  "known names": ({ terms }) => shareOf(terms, (term) => isKnownName(term) && !isEnglishWord(term)),
  "words that can be names": ({ terms }) => shareOf(terms, isKnownName),
  "given names": ({ terms }) => shareOf(terms, isGivenName),
  "English words": ({ terms }) => shareOf(terms, isEnglishWord),
  "words in small letters": shareOfWords(/^\p{Ll}/u),
  "names a body": ({ line }) => isOrganisation(line.text),
  "has an address": prints(/@|https?:|www\./),
  "has figures": shareOfWords(/\d/),
  "opens with a mark": ({ line }) => line.words[0].raised,
  "ends open": ({ line }) => /[,&:–—-]$/.test(line.text) || isFunctionWord(lastOf(line.words).text),
  "ends with a colon": prints(/[:：]$/),
  "introduces authors": ({ line }) => line.role === "by" || line.folded.endsWith(" by"),
  "introduces others": says(cue.OTHERS_FOLLOW),
  "names an office": says(cue.OFFICE),
  "labels a title": ({ line }) => cue.TITLE_LABEL.test(withoutNumber(line.folded)),
  "hands in a thesis": ({ line }) => cue.SUBMISSION.test(line.folded) || cue.THESIS.test(line.folded),
  "opens an abstract": says(cue.ABSTRACT_FIRST),
  ...Object.fromEntries(ROLES.map((role) => [`is ${role}`, ({ line }: PlacedLine) => line.role === role])),
};

const OWN: Record<string, Measure<PlacedLine>> = {
  "size to the page's": ({ line, page }) => line.size / page.usualSize,
  "size to the document's": ({ line, front }) => line.size / front.usualSize,
  "size to the largest": ({ line, page }) => line.size / page.largestSize,
  "larger lines": ({ line, page }) => page.lines.filter(({ size }) => size > 1.05 * line.size).length,
  "lines in its type": ({ line, page }) => page.lines.filter((other) => hasSameType(line, other)).length,
  bold: ({ line }) => line.bold,
  italic: ({ line }) => line.italic,
  capitals: ({ line }) => line.capitals,
  depth: ({ line, page }) => depthOf(line, page),
  "left edge": ({ line, page }) => line.box.left / page.layout.width,
  width: ({ line, page }) => widthOf(line.box) / page.layout.width,
  "off centre": ({ line, page }) => Math.abs(centreX(line.box) / page.layout.width - 0.5),
  "lines above": ({ line }) => line.linesAbove,
  "prose above": ({ line }) => line.proseAbove,
  "distance to the abstract": ({ line, page }) => ((page.abstractTop ?? 3000) - line.box.top) / page.layout.height,
  "lines set as one with it": ({ line }) => setAsOne(line, "above") + setAsOne(line, "below"),
  "lines set as one above": ({ line }) => setAsOne(line, "above"),
  "lines to the next names": ({ line }) =>
    linesFrom(line.below, "below", 8).findIndex(({ role }) => role === "names" || role === "by"),
  "lines of plain text above": ({ line }) =>
    linesFrom(line.above, "above", 12).filter(({ role }) => role === "text").length,
  "lines in its block": ({ line }) => line.block.lines.length,
  "place of its page": ({ page, front }) => front.pages.indexOf(page),
  "lines on its page": ({ page }) => page.lines.length,
  "page is dense": ({ page }) => page.isDense,
  "first page is dense": ({ front }) => front.pages[0]?.isDense,
  "page is scanned": ({ page }) => page.isScan,
  "OCR's confidence": ({ line }) => Math.min(...line.words.map(({ confidence = 1 }) => confidence)),
  legibility: ({ line }) => legibility(line.text),
  characters: ({ line }) => line.text.length,
  commas: ({ line }) => countOf(line.text, /[,;]/g) / line.words.length,
  initials: ({ line }) => shareOf(line.words, ({ text }) => isInitials(text.replace(/,$/, "")) && text.includes(".")),
  marks: ({ line }) => shareOf(line.words, ({ raised, text }) => raised === true || /\p{L}[*∗†]/u.test(text)),
  "function words": ({ line }) => shareOf(line.words, ({ text }) => isFunctionWord(text) && text !== "and"),
  people: ({ line }) => (line.role === "prose" ? 0 : peopleOn(line).filter((one) => one.plausibility > 0.6).length),
  "opens with a given name": ({ terms }) => isGivenName(terms[0] ?? ""),
  "opens small": prints(/^\p{Ll}/u),
  "opens with a figure": prints(/^\d/),
  "opens with a function word": ({ line }) => isFunctionWord(line.words[0].text),
  "ends with a full stop": prints(/\.$/),
  "has and": prints(/(?:^| )(?:and|&|und|et)(?: |$)/i),
  "has a colon": prints(/: /),
  "has brackets": prints(/[([]/),
  "has a year": prints(/\b(?:19|20)\d\d\b/),
  "opens with by": ({ line }) => cue.BY_FIRST.test(withoutNumber(line.folded)) || /^from:/i.test(line.text),
  "is introduced": ({ line }) => isIntroduced(line),
  "opens with a title's label": ({ line }) => withoutTitleLabel(line.text) !== line.text,
  "is labelled": ({ line }) => labelOf(line) !== undefined,
  "names a part": says(cue.PART_FIRST),
  "names a venue": says(cue.VENUE),
  "names a series": ({ line }) => cue.WORKING_PAPER.test(line.folded) || cue.REPORT.test(line.folded),
  "names a region": says(cue.ENDS_IN_REGION),
  "names a town": ({ line }) =>
    line.text
      .split(",")
      .map(foldWords)
      .some((part) => isTown(part) || cue.REGION.test(part)),
  "names an earlier degree": says(cue.EARLIER_DEGREE),
  "is not an author": ({ line }) => line.role !== "prose" && isOtherPerson(line),
  "words that recur": ({ terms, front }) => shareOf(terms, (term) => front.recurring.has(term)),
  "words that are common here": ({ terms, front }) => shareOf(terms, (term) => front.commonWords.has(term)),
  "words in mailboxes": ({ terms, front: { mailboxes } }) =>
    mailboxes ? shareOf(terms, (term) => mailboxes.includes(term)) : -1,
  "is on another page": ({ line, page, front }) =>
    line.folded.length > 6 && front.pages.some((other) => other !== page && other.displayed.includes(line.folded)),
};

/** How a neighbour stands to a line. */
const RELATIONS: Record<string, (line: PageLine, other: PageLine) => number | boolean> = {
  size: (line, other) => other.size / line.size,
  distance: (line, other) =>
    Math.abs(pitch(line, other)) +
    Math.max(0, other.box.left - line.box.right, line.box.left - other.box.right) / line.size,
  "same type": hasSameType,
  "runs on": (line, other) => (other.box.top < line.box.top ? runsOn(other, line) : runsOn(line, other)),
  "same weight": (line, other) => line.bold === other.bold,
  "same case": (line, other) => line.capitals === other.capitals,
  aligned: isAligned,
  width: (line, other) => widthOf(other.box) / (widthOf(line.box) || 1),
};

export const NEIGHBOURS: Record<string, (line: PageLine) => PageLine | undefined> = {
  above: (line) => line.above,
  below: (line) => line.below,
  "two above": (line) => line.above?.above,
  "two below": (line) => line.below?.below,
  left: (line) => line.left,
  right: (line) => line.right,
};

const OF_NEIGHBOUR = [...Object.keys(RELATIONS), ...Object.keys(SHARED)];

export const LINE_FEATURES = [
  ...Object.keys(OWN),
  ...Object.keys(SHARED),
  ...Object.keys(NEIGHBOURS).flatMap((place) => OF_NEIGHBOUR.map((name) => `${place}: ${name}`)),
];

export function measured<Subject>(measures: Record<string, Measure<Subject>>, subject: Subject): number[] {
  return Object.values(measures).map((measure) => Number(measure(subject) ?? 0));
}

/** A row of `LINE_FEATURES` for each of some lines of a page. What a missing neighbour is asked is -1. */
export function lineRows(lines: PageLine[], page: PreparedPage, front: Front): Float32Array[] {
  const placed = (line: PageLine): PlacedLine => ({ line, page, front, terms: line.folded.match(/\p{L}{3,}/gu) ?? [] });
  const sharedBy = remembered((line: PageLine): number[] => measured(SHARED, placed(line)));
  return lines.map((line) => {
    const row = new Float32Array(LINE_FEATURES.length).fill(-1);
    const own = [...measured(OWN, placed(line)), ...sharedBy(line)];
    row.set(own);
    Object.values(NEIGHBOURS).forEach((neighbourOf, at) => {
      const other = neighbourOf(line);
      if (!other) return;
      const relations = Object.values(RELATIONS).map((relation) => Number(relation(line, other)));
      row.set([...relations, ...sharedBy(other)], own.length + at * OF_NEIGHBOUR.length);
    });
    return row;
  });
}
