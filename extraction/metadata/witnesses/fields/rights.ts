import { legibility } from "../../../values/plausibility.ts";
import { lastWord, textsOf, wordCount } from "../../../values/text.ts";
import { joinLines } from "../../../words/english.ts";
import { isFunctionWord } from "../../../words/language.ts";
import { linesWhile, type PageLine, pitch, sizeRatio } from "../../prepared-page.ts";
import { type Candidate, candidateOn } from "../candidate.ts";
import { type Clues, examine } from "../clues.ts";
import { type OnLine, PLACING, type Landmarks } from "../placing.ts";

const RELEASE = /approved for public release\W+(?:distribution (?:is )?unlimited)?/i;
const LICENCE_NAME = /creative commons (?:attribution|zero)[\p{L}\d .–-]*?(?:licen[sc]e|international)/iu;
const LICENCE_CODE = /\bCC[ -]BY(?:-(?:NC|ND|SA))*(?: \d\.\d)?/;
const COPYRIGHT_SIGN = String.raw`(?:copyright\s*(?:©|\(c\))?|©)`;
const YEAR_IS_NEAR = String.raw`(?=.{0,90}\b(?:19|20)\d\d\b)`;
const SENTENCE_END = String.raw`(?<=\p{Ll}{3}|\p{Lu}{3}|\d|\))\.(?= |$)`;
/** From its sign to the end of its sentence, if a year is near. An initial or "Inc." ends none. */
const COPYRIGHT = new RegExp(String.raw`${COPYRIGHT_SIGN}\s*${YEAR_IS_NEAR}.{4,}?(?:${SENTENCE_END}|$)`, "iu");

/** TeX draws the sign as a ring and a c, in either order. */
const DRAWN_SIGN = /(?:\bc ?(?:©|\u20dd)|(?:©|\u20dd) ?(\d{4})?c\b)/giu;

const MOST_LINES = 3;

interface RightsStatement extends OnLine {
  text: string;
  pattern: RegExp;
}

const CLUES: Clues<RightsStatement> = {
  for: {
    "a licence or a release": ({ pattern }) => pattern !== COPYRIGHT,
    "a notice of copyright": ({ pattern, line, text }) =>
      pattern === COPYRIGHT && line.text.startsWith(text.slice(0, 5)),
  },
  against: {
    "breaks-off": ({ text }) => /[,-]$/.test(text) || isFunctionWord(lastWord(text)),
    "short-or-illegible": ({ text }) => 1 - legibility(text.replace("©", "")),
    "names-no-holder": ({ text, pattern }) =>
      pattern === COPYRIGHT && !/\p{L}{3}/u.test(text.replace(/copyright/i, "")),
  },
  measures: {
    ...PLACING,
    words: ({ text }) => wordCount(text),
    "numbers in it": ({ text }) => text.match(/\d+/g)?.length,
    "ends its sentence": ({ text }) => text.endsWith("."),
  },
};

/** Copyright notices, licences and distribution statements. */
export function rightsOn(landmarks: Landmarks): Candidate[] {
  const { page } = landmarks;
  return page.lines
    .filter((line) => /©|\u20dd|copyright|public release|creative|\bCC[ -]BY/i.test(line.text))
    .flatMap((line) => {
      const lines = linesWhile(line, "below", continuesSentence, MOST_LINES);
      const passage = joinLines(textsOf(lines)).replace(DRAWN_SIGN, "© $1").replace(/ {2}/g, " ");
      return [RELEASE, LICENCE_NAME, LICENCE_CODE, COPYRIGHT].flatMap((pattern) => {
        const match = pattern.exec(passage);
        if (!match || match.index >= line.text.length) return [];
        const text = match[0].trim();
        const findings = examine({ ...landmarks, line, text, pattern }, CLUES);
        return candidateOn(page.layout, lines, "rights", [{ text, printed: text }], findings);
      });
    });
}

function continuesSentence(line: PageLine, below: PageLine): boolean {
  if (pitch(line, below) > 2.6 || sizeRatio(line, below) < 0.85) return false;
  const { text } = line;
  const isOpen = /[,-]$/.test(text) || isFunctionWord(lastWord(text)) || /^\p{Ll}{2}\S* /u.test(below.text);
  const isJustified =
    line.words.length > 7 && line.box.right > line.block.box.right - 2 * line.size && below.block === line.block;
  return isOpen || isJustified || /creative|release/i.test(text);
}
