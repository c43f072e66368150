import { uniqBy } from "es-toolkit";
import { lastOf } from "../../../../common/non-empty.ts";
import { isOrganisation } from "../../../values/names/organisations.ts";
import { legibility } from "../../../values/plausibility.ts";
import { countOf, fold, foldWords, lastWord, wordCount } from "../../../values/text.ts";
import * as cue from "../../../words/cues.ts";
import { joinLines } from "../../../words/english.ts";
import { isFunctionWord } from "../../../words/language.ts";
import { linesFrom, pitch, type PreparedPage, type PageLine } from "../../prepared-page.ts";
import { phrasesAmong } from "../bodies.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";
import { type OnLine, PLACING, type Landmarks } from "../placing.ts";

interface AffiliationMention extends OnLine {
  text: string;
  last: PageLine;
}

const isFootnote = ({ text, words }: PageLine): boolean => words[0].raised === true || /^[*∗†‡]/.test(text);

const CLUES: Clues<AffiliationMention> = {
  for: {
    "under the authors": ({ line, byline }) => byline.some((one) => one === line.above),
    "tied to an author by a mark": ({ line }) => isFootnote(line),
    "names a university": ({ text }) => cue.UNIVERSITY.test(foldWords(text)),
  },
  against: {
    "breaks-off": ({ text, last }) =>
      isFunctionWord(lastWord(text)) ||
      /^\p{Ll}/u.test(text) ||
      (last.below?.role === "text" && pitch(last, last.below) < 1.6 && !last.text.endsWith(",")),
    "short-or-illegible": ({ text }) => (wordCount(text) < 2 ? 1 : 1 - legibility(text)),
    "in-running-text": ({ text }) => countOf(text, / \p{Ll}{4}/gu) > 1,
    "may-be-a-sponsor": ({ line }) => cue.SPONSOR.test(line.folded) || cue.THANKS.test(line.folded),
    "earlier-degree": ({ line }) => cue.EARLIER_DEGREE.test(line.folded),
    "may-be-a-name": ({ line, byline }) => byline.includes(line),
  },
  measures: {
    ...PLACING,
    words: ({ text }) => wordCount(text),
    "a lone word goes on below": ({ last }) =>
      /^\p{L}+(?:,|$)/u.test(last.below?.text ?? "") && !last.text.endsWith(","),
    "opens with a lone word": ({ text, line, byline }) =>
      /^\p{L}+,/u.test(text) && !byline.some((one) => one === line.above),
    "is plain": ({ line }) => line.role === "organisation",
    figures: ({ text }) => countOf(text, /\d/g),
    "open brackets": ({ text }) => Math.abs(countOf(text, /\(/g) - countOf(text, /\)/g)),
    "page hands in a thesis": ({ page }) => cue.DEGREE.test(page.displayed),
    "names a series or venue": ({ line }) =>
      [cue.REPORT, cue.WORKING_PAPER, cue.VENUE].some((one) => one.test(line.folded)),
  },
};

/** The lines of addresses that hang under each line of the byline, and the notes that marks refer to. */
export function affiliationLines(page: PreparedPage, byline: readonly PageLine[]): PageLine[] {
  const hanging = byline.flatMap((name) => {
    const under = linesFrom(name.below, "below", 8);
    const end = under.findIndex(
      (line) =>
        !["organisation", "place", "contact", "text"].includes(line.role) || pitch(line.above ?? name, line) > 3.2,
    );
    return end < 0 ? under : under.slice(0, end);
  });
  return [...new Set([...hanging, ...(byline.length > 0 ? page.lines.filter(isFootnote) : [])])];
}

export function affiliationsOn(landmarks: Landmarks): Candidate[] {
  const { page, byline } = landmarks;
  const withMarks = ({ words }: PageLine): string => words.map((word) => (word.raised ? ";" : word.text)).join(" ");
  const phrases = phrasesAmong(affiliationLines(page, byline).filter(({ role }) => role !== "prose"));
  const bodies = phrases.flatMap((lines) =>
    joinLines(lines.map(withMarks))
      .split(/;|\(\d\)/)
      .map(withoutAddress)
      .filter((text) => isOrganisation(text))
      .map((text) => ({ text, lines })),
  );
  return uniqBy(bodies, ({ text }) => fold(text)).map(({ text, lines }) => {
    const findings = examine({ ...landmarks, line: lines[0], last: lastOf(lines), text }, CLUES);
    return candidateOn(page.layout, lines, "affiliation", [{ text, printed: text }], findings);
  });
}

const MAIL = /(?:\(?e-?mail(?: address)?:? ?)?(?:\{[^}]*\})?\S*@.*/i;
/** "A. Quill is with the". */
const WHOSE = /^.* (?:is|are|was|were) (?:now |also )?(?:with|at) (?:the )?/;
const MARKS = /^[\s\d*∗†‡§,]+/;
/** From the first part that opens with a figure or has a long number: a street, a box or a postcode. */
const POSTAL = /, (?:\d|[^,]*\d{3}|[^,]*\b[A-Z]{1,2}\d).*/;

function withoutAddress(printed: string): string {
  return printed
    .replace(MAIL, "")
    .replace(WHOSE, "")
    .replace(MARKS, "")
    .replace(POSTAL, "")
    .replace(/(?<=\p{L}{4})\.\s*$|[\s,&]+$/u, "");
}
