import { compact, sumBy, uniqBy } from "es-toolkit";
import { isNonEmpty, lastOf } from "../../../../common/non-empty.ts";
import { meanOf, pairsOf, runsOf, shareOf } from "../../../lists.ts";
import { ramp } from "../../../numbers.ts";
import { plausibility } from "../../../values/plausibility.ts";
import { countOf, textsOf, wordCount } from "../../../values/text.ts";
import * as cue from "../../../words/cues.ts";
import { joinLines } from "../../../words/english.ts";
import { isFunctionWord } from "../../../words/language.ts";
import type { Front } from "../../front.ts";
import { type LabelledLine, type LabelsByLine, labelsByLine } from "../../labeller/lines.ts";
import { logOdds } from "../../models.ts";
import {
  depthOf,
  inPrintedOrder,
  isSetAsOne,
  labelOf,
  linesWhile,
  type PageLine,
  pitch,
  type PreparedPage,
  runsOn,
} from "../../prepared-page.ts";
import { type Role, withoutNumber } from "../../roles.ts";
import { type Candidate, candidateOn, type Witness } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";
import { isTranslation, joinTitle } from "./title-lines.ts";

const MOST_LINES = 8;
/** The labeller's likeliest lines, at each of which a title may start. */
const MOST_STARTS = 5;
const WORTH_TRYING = 0.02;
/** In type sizes: lines further apart are never one title. */
const WIDEST_PITCH = 6;

/** Some lines that might be the title. */
interface TitleLines {
  front: Front;
  page: PreparedPage;
  lines: PageLine[];
  first: PageLine;
  last: PageLine;
  text: string;
  /** Each line of the page that the labeller saw. */
  labels: LabelsByLine;
}

const chanceIn = ({ labels }: TitleLines, line: PageLine | undefined): number => labels.get(line)?.title ?? 0;
const leftOut = ({ labels, lines }: TitleLines): LabelledLine[] =>
  [...labels.values()].filter((one) => !lines.includes(one.line));
const shareWith = ({ lines }: TitleLines, ...roles: Role[]): number =>
  shareOf(lines, (line) => roles.includes(line.role));
const linesBeside = ({ lines }: TitleLines): PageLine[] =>
  compact(lines.flatMap(({ left, right }) => [left, right])).filter((line) => !lines.includes(line));
const joints = ({ lines }: TitleLines): [PageLine, PageLine][] => pairsOf(lines);
const termsOf = ({ lines }: TitleLines): string[] => lines.flatMap(({ folded }) => folded.match(/\p{L}{4,}/gu) ?? []);

const CLUES: Clues<TitleLines> = {
  for: {
    "labelled as the title": ({ first }) => cue.TITLE_LABEL.test(withoutNumber(labelOf(first)?.folded ?? "")),
    "largest text on the page": ({ first, page }) => ramp(first.size / page.largestSize, 0.8, 1),
    "above the authors": ({ last, labels }) => labels.get(last.below)?.byline || last.below?.role === "by",
    "set like a title": (run) => Math.min(...run.lines.map((line) => chanceIn(run, line))),
  },
  against: {
    "may-start-before": (run) => chanceIn(run, run.first.above),
    "may-go-on": (run) => chanceIn(run, run.last.below),
    "may-go-on-beside": (run) => Math.max(0, ...linesBeside(run).map((line) => chanceIn(run, line))),
    "breaks-off": ({ text }) => /[,:–—-]$/.test(text) || isFunctionWord(/ (\p{L}{2,})$/u.exec(text)?.[1] ?? ""),
    "has-translation": (run) =>
      joints(run).some(
        ([upper, lower], at) =>
          !runsOn(upper, lower) && isTranslation(run.lines.slice(0, at + 1), run.lines.slice(at + 1)),
      ),
    "unlike-a-title": ({ text }) => 1 - plausibility("title", text),
    "may-be-a-body": (run) => shareWith(run, "organisation", "place") === 1,
    "may-be-a-name": (run) => shareWith(run, "names") === 1,
    "names-a-kind": (run) => shareWith(run, "genre", "identifier", "by", "circumstance") > 0,
    "starts-small": ({ text }) => /^\p{Ll}+ /u.test(text),
  },
  measures: {
    "for: likelihood": (run) =>
      sumBy(run.lines, (line) => Math.log(chanceIn(run, line) + 0.001)) +
      sumBy(leftOut(run), (one) => Math.log(1.001 - one.title)),
    "for: mean chance": (run) => meanOf(run.lines, (line) => logOdds(chanceIn(run, line))),
    "against: likeliest line left out": (run) => Math.max(0, ...leftOut(run).map((one) => one.title)),
    "likeliest byline in it": ({ lines, labels }) => Math.max(...lines.map((line) => labels.get(line)?.byline ?? 0)),
    "against: lines skipped": (run) =>
      joints(run).filter(
        ([upper, lower]) =>
          pitch(upper, lower) > 0.5 && lower.above !== upper && !run.lines.some((line) => line === lower.above),
      ).length,
    "against: a venue's name in it": ({ lines }) => lines.some(({ folded }) => cue.VENUE.test(folded)),
    "against: lines in its type left out above": (run) =>
      leftOut(run).filter(
        ({ line }) =>
          line.linesAbove < run.first.linesAbove && line.role !== "organisation" && line.size > 0.9 * run.first.size,
      ).length,
    lines: ({ lines }) => lines.length,
    words: ({ text }) => wordCount(text),
    figures: ({ text }) => countOf(text, /\d/g),
    "has a colon": ({ text }) => text.includes(":"),
    "open brackets": ({ text }) => countOf(text, /[([“]/g) - countOf(text, /[)\]”]/g),
    "raised words": ({ lines }) => lines.flatMap(({ words }) => words).filter(({ raised }) => raised).length,
    capitals: ({ first }) => first.capitals,
    depth: ({ first, page }) => depthOf(first, page),
    "size to the document's": ({ first, front }) => first.size / front.usualSize,
    "last size to first": ({ first, last }) => last.size / first.size,
    "widest pitch": (run) => Math.max(0, ...joints(run).map(([upper, lower]) => pitch(upper, lower))),
    "against: joints not set as one": (run) => joints(run).filter(([upper, lower]) => !isSetAsOne(upper, lower)).length,
    "joints that do not run on": (run) => joints(run).filter(([upper, lower]) => !runsOn(upper, lower)).length,
    "against: set as one with the line above": ({ first }) => first.above && isSetAsOne(first.above, first),
    "against: set as one with the line below": ({ last }) => last.below && isSetAsOne(last, last.below),
    "against: runs on from above": ({ first }) => first.above && runsOn(first.above, first),
    "against: runs on below": ({ last }) => last.below && runsOn(last, last.below),
    "plain text below": ({ last }) => (last.below?.role === "text" ? last.below.size / last.size : 0),
    "plain text above": ({ first }) => (first.above?.role === "text" ? first.above.size / first.size : 0),
    "a part is named below": ({ last }) => cue.PART_FIRST.test(last.below?.folded ?? ""),
    "words that recur": (run) => shareOf(termsOf(run), (term) => run.front.recurring.has(term)),
  },
};

/** The titles that a page could have. Their text is still as printed. */
export function titlesOn(page: PreparedPage, front: Front, labelled: LabelledLine[]): Candidate[] {
  const labels = labelsByLine(labelled);
  const propose = (lines: PageLine[], witness: Witness): Candidate[] => {
    if (!isNonEmpty(lines)) return [];
    const run = { front, page, labels, lines, first: lines[0], last: lastOf(lines), text: joinTitle(lines) };
    const reading = { text: run.text, printed: joinLines(textsOf(lines)) };
    return [candidateOn(page.layout, lines, "title", [reading], examine(run, CLUES), witness)];
  };
  const likely = labelled.filter(({ title }) => title > WORTH_TRYING).sort((a, b) => b.title - a.title);
  const marked = markedLines(likely, 0.5);
  const largest = largestRun(page);
  const runs = [
    markedLines(likely, 0.15),
    ...likely.slice(0, MOST_STARTS).flatMap(({ line }) => runsFrom(line, labels)),
  ];
  const variants = uniqBy(runs, keyOf).filter((lines) => ![marked, largest].map(keyOf).includes(keyOf(lines)));
  return [
    ...propose(marked, "labeller"),
    ...propose(largest, "clues"),
    ...variants.flatMap((lines) => propose(lines, "variant")),
  ];
}

const keyOf = (lines: PageLine[]): string => lines.map(({ linesAbove }) => linesAbove).join();

/** The likeliest line, and those that reach a chance and stand with it. */
function markedLines(likely: LabelledLine[], least: number): PageLine[] {
  const best = likely[0]?.line;
  if (!best) return [];
  const lines = inPrintedOrder(likely.filter((one) => one.title >= least || one.line === best).map((one) => one.line));
  const passages = runsOf(lines, (passage, line) => pitch(lastOf(passage), line) < WIDEST_PITCH);
  return passages.find((passage) => passage.includes(best)) ?? [];
}

/** What type alone suggests: the first of the largest phrases, with the lines that are set as one with it. */
export function largestRun(page: PreparedPage): PageLine[] {
  const phrases = page.lines.filter(
    (line) =>
      line.role === "text" && line.proseAbove < 5 && wordCount(line.text) > 1 && plausibility("title", line.text) > 0.5,
  );
  const largest = Math.max(...phrases.map(({ size }) => size));
  const start = inPrintedOrder(phrases).find(({ size }) => size > (page.isScan ? 0.88 : 0.98) * largest);
  if (!start) return [];
  const belongs = (line: PageLine): boolean =>
    ["text", "organisation"].includes(line.role) || line.size > 1.3 * page.usualSize;
  const upwards = linesWhile(start, "above", (last, next) => belongs(next) && isSetAsOne(next, last));
  const downwards = linesWhile(start, "below", (last, next) => belongs(next) && isSetAsOne(last, next));
  return [...upwards.toReversed(), ...downwards.slice(1)].slice(0, MOST_LINES);
}

function runsFrom(first: PageLine, labels: LabelsByLine): PageLine[][] {
  const mayContinue = (upper: PageLine, line: PageLine): boolean => {
    if (pitch(upper, line) > WIDEST_PITCH) return false;
    const isLikely = (labels.get(line)?.title ?? 0) > WORTH_TRYING / 2 || cue.PART_FIRST.test(line.folded);
    return isLikely || (line.role !== "prose" && (isSetAsOne(upper, line) || runsOn(upper, line)));
  };
  const column = linesWhile(first, "below", mayContinue, MOST_LINES);
  return column.map((_, at) => column.slice(0, at + 1));
}
