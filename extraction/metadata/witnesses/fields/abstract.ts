import { isNonEmpty, lastOf, type NonEmpty } from "../../../../common/non-empty.ts";
import { boxAround, overlapX, widthOf } from "../../../layout/geometry.ts";
import { pairsOf, shareOf } from "../../../lists.ts";
import { FOOT } from "../../../reading/front-matter.ts";
import { plausibility } from "../../../values/plausibility.ts";
import { countOf, foldWords, joinTexts, wordCount } from "../../../values/text.ts";
import * as cue from "../../../words/cues.ts";
import { joinLines } from "../../../words/english.ts";
import { languageOf, languageOfPhrase } from "../../../words/language.ts";
import {
  depthOf,
  linesFrom,
  isInMargin,
  pitch,
  type PreparedPage,
  type PageLine,
  sizeRatio,
} from "../../prepared-page.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";
import { afterHeading, endsSentence, opensSection, RUN_IN, startsText } from "../passages.ts";
import { PLACING, type OnLine, type Landmarks } from "../placing.ts";

const MOST_LINES = 70;
const MOST_PARAGRAPHS = 6;
/** Paragraphs without a heading that are tried, from the head of a page. */
const MOST_UNHEADED = 2;

/** In characters: enough to tell its language. */
const OPENING = 200;

type AbstractHeading = "abstract" | "summary" | "none";

interface AbstractPassage extends OnLine {
  lines: NonEmpty<PageLine>;
  last: PageLine;
  /** The line that would come next. */
  next: PageLine | undefined;
  text: string;
  heading: AbstractHeading;
  paragraphs: number;
}

const pitchIn = ({ lines }: Pick<AbstractPassage, "lines">): number => (lines[1] ? pitch(lines[0], lines[1]) : 0);

const CLUES: Clues<AbstractPassage> = {
  for: {
    "headed as the abstract": ({ heading }) => heading === "abstract",
    "headed as a summary": ({ heading }) => heading === "summary",
    "the paragraph under the authors": ({ line, byline }) => line.proseAbove === byline[0]?.proseAbove,
    "ended by a heading": ({ next }) => next && opensSection(next),
  },
  against: {
    "short-or-illegible": ({ text }) => 1 - plausibility("abstract", text),
    "breaks-off": (passage) => !endsSentence(passage),
    "starts-small": ({ text }) => /^\p{Ll}/u.test(text),
    "may-be-contents": ({ lines }) =>
      Math.min(1, 3 * shareOf(lines, ({ text }) => /^\d+(?:\.\d+)*\.? \p{Lu}|\.{4}|\s\d+$/u.test(text))),
    "may-be-thanks": ({ text }) => cue.THANKS.test(foldWords(text)),
    "may-be-a-notice": ({ text }) => /©|copyright|licen[sc]e|permission|@|https?:/i.test(text),
    "other-language": ({ text, titleText }) =>
      titleText !== "" && languageOf(text.slice(0, OPENING)) !== languageOfPhrase(titleText),
  },
  measures: {
    ...PLACING,
    words: ({ text }) => wordCount(text),
    "against: text goes before it": ({ line, text }) =>
      text.startsWith(line.text.slice(0, 9)) && line.above && startsText(line.above) && pitch(line.above, line) < 1.6,
    paragraphs: ({ paragraphs }) => paragraphs,
    citations: ({ text }) => countOf(text, /\[\d|\d{4}[a-z]?\)/g),
    "words of the title in it": ({ text, titleText }) => {
      const folded = foldWords(text);
      return shareOf(foldWords(titleText).match(/\p{L}{5,}/gu) ?? [], (word) => folded.includes(word.slice(0, 6)));
    },
    "smallest size to first": ({ lines }) => Math.min(...lines.map((line) => sizeRatio(line, lines[1] ?? line))),
    "widest gap": (passage) =>
      Math.max(0, ...pairsOf(passage.lines).map(([upper, lower]) => pitch(upper, lower) - pitchIn(passage))),
    "lines that are no text": ({ lines }) =>
      lines.slice(0, -1).filter((line) => !startsText(line) && !endsSentence(line)).length,
    "headings run in": ({ lines }) =>
      pairsOf(lines).filter(([last, next]) => endsSentence(last) && RUN_IN.test(next.text)).length,
    "leaves its page or column": ({ lines }) => pairsOf(lines).some(([last, next]) => next.box.top < last.box.top),
    "ends low": ({ last, page }) => depthOf(last, page),
    "gap after": (passage) => (passage.next ? pitch(passage.last, passage.next) - pitchIn(passage) : 9),
    "size after": ({ last, next }) => next && next.size / last.size,
    "face changes after": ({ last, next }) => next && (next.bold !== last.bold || next.italic !== last.italic),
    "width after": ({ line, next }) => next && widthOf(next.box) / widthOf(line.block.box),
    "text after": ({ next }) => next && startsText(next),
    "heading above": ({ line, heading }) =>
      heading === "none" &&
      line.above &&
      !startsText(line.above) &&
      line.above.words.length < 5 &&
      pitch(line.above, line) < 3,
    "document has a headed one": ({ front }) => front.pages.some(({ abstractTop }) => abstractTop !== undefined),
  },
};

/** Each passage that could be the abstract, ended at each of its paragraphs in turn. */
export function abstractsOn(landmarks: Landmarks): Candidate[] {
  const { page, front } = landmarks;
  const headed = page.lines.flatMap(startHeadedBy);
  const overleaf = front.pages.find(({ layout }) => layout.number === page.layout.number + 1);
  return (headed.length > 0 ? headed : unheadedStarts(landmarks)).flatMap((start) => {
    const flow = flowFrom(start.line, page, overleaf);
    return endsIn(flow).map((end, at) => {
      const lines: NonEmpty<PageLine> = [start.line, ...flow.lines.slice(1, end)];
      const text = joinLines([start.text, ...lines.slice(1).map((line) => rowOf(line, lines))]);
      const next = flow.lines[end] ?? flow.next;
      const passage = { ...landmarks, ...start, lines, last: lastOf(lines), next, text, paragraphs: at + 1 };
      const onPage = lines.filter((line) => page.lines.includes(line));
      return candidateOn(page.layout, onPage, "abstract", [{ text, printed: text }], examine(passage, CLUES));
    });
  });
}

/** A formula or a wide space can cut a line in two. Whatever stands on its row, within the passage's width, belongs to it. */
function rowOf(line: PageLine, passage: PageLine[]): string {
  const { left, right } = boxAround(passage.filter((other) => overlapX(other.box, line.box) > 0));
  const belongs = (other: PageLine): boolean =>
    other.box.left > left - line.size && other.box.right < right + line.size && !passage.includes(other);
  const row = [line];
  for (let piece = line.left; piece && belongs(piece); piece = piece.left) row.unshift(piece);
  for (let piece = line.right; piece && belongs(piece); piece = piece.right) row.push(piece);
  return joinTexts(row);
}

interface AbstractStart {
  line: PageLine;
  /** Of that line, without a heading that runs into it. */
  text: string;
  heading: AbstractHeading;
}

function startHeadedBy(line: PageLine): AbstractStart[] {
  const asAbstract = afterHeading(line, cue.ABSTRACT_FIRST);
  const rest = asAbstract ?? afterHeading(line, cue.SUMMARY_FIRST);
  if (rest === undefined) return [];
  const beside = line.right && startsText(line.right) && !startsText(line.below ?? line) ? line.right : undefined;
  const heading = asAbstract === undefined ? "summary" : "abstract";
  if (rest) return [{ line, text: rest, heading }];
  // A thesis repeats its title and author between the heading and the text.
  const under = linesFrom(line.below, "below", 14);
  const firsts = new Set([beside ?? under.find(startsText), under.find(({ role }) => role === "prose")]);
  return [...firsts].flatMap((first) => (first ? { line: first, text: first.text, heading } : []));
}

/** Many journals set the abstract without a heading, between the authors and the first section. */
function unheadedStarts({ page, title }: Landmarks): AbstractStart[] {
  if (!isNonEmpty(title)) return [];
  const opensParagraph = (line: PageLine): boolean =>
    line.role === "prose" && (line.above?.role !== "prose" || line.above.block !== line.block);
  return page.lines
    .filter((line) => opensParagraph(line) && line.box.top > title[0].box.top)
    .slice(0, MOST_UNHEADED)
    .map((line) => ({ line, text: line.text, heading: "none" }));
}

interface Flow {
  lines: PageLine[];
  /** The line that stopped it. */
  next: PageLine | undefined;
}

/** The lines from one down to the next heading or break, and on in the next column or page if they fill this one. */
function flowFrom(first: PageLine, page: PreparedPage, overleaf: PreparedPage | undefined): Flow {
  const lines: NonEmpty<PageLine> = [first];
  const usualPitch = first.below ? Math.min(pitch(first, first.below), 2.6) : 0;
  const goesOn = (last: PageLine, line: PageLine): boolean =>
    !opensSection(line) && pitch(last, line) < usualPitch + 1.8 && sizeRatio(lines[1] ?? first, line) > 0.8;
  for (let last = first; lines.length < MOST_LINES; last = lastOf(lines)) {
    const isAtFoot = page.lines.includes(last) && (depthOf(last, page) > FOOT || !endsSentence(last));
    const next =
      last.below && goesOn(last, last.below) ? last.below : isAtFoot ? resumption(last, page, overleaf) : undefined;
    if (!next || lines.includes(next)) return { lines, next: last.below };
    lines.push(next);
  }
  return { lines, next: lastOf(lines).below };
}

function resumption(last: PageLine, page: PreparedPage, overleaf: PreparedPage | undefined): PageLine | undefined {
  if (last.below && opensSection(last.below) && endsSentence(last)) return undefined;
  const inNextColumn = page.lines
    .slice(page.lines.indexOf(last) + 1)
    .find((line) => line.box.left > last.block.box.right && line.role === "prose");
  const first =
    inNextColumn ??
    (depthOf(last, page) > 0.65
      ? overleaf?.lines.find((line) => line.role === "prose" || !isInMargin(line, overleaf))
      : undefined);
  return first && startsText(first) && sizeRatio(first, last) > 0.95 && !opensSection(first) ? first : undefined;
}

/** How many lines the flow has up to the end of each of its paragraphs. */
function endsIn({ lines }: Flow): number[] {
  const width = Math.max(...lines.map(({ box }) => widthOf(box)));
  const endsParagraph = (line: PageLine, next: PageLine): boolean =>
    endsSentence(line) &&
    (widthOf(line.box) < 0.9 * width || next.block !== line.block || next.bold !== line.bold || !startsText(next));
  const ends = pairsOf(lines).flatMap(([line, next], at) => (endsParagraph(line, next) ? at + 1 : []));
  return [...ends.slice(0, MOST_PARAGRAPHS), lines.length];
}

/** Where an abstract is given in two languages, only that in the title's language is the work's. */
export function withoutTranslatedAbstracts(candidates: Candidate[]): Candidate[] {
  const isForeign = ({ field, doubts }: Candidate): boolean =>
    field === "abstract" && doubts.some(({ code }) => code === "other-language");
  const hasOwn = candidates.some((one) => one.evidence["for: headed as the abstract"] && !isForeign(one));
  return hasOwn ? candidates.filter((one) => !isForeign(one)) : candidates;
}
