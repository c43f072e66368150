import { dropRightWhile, dropWhile } from "es-toolkit";
import { lastOf, mapNonEmpty, type NonEmpty } from "../../../common/non-empty.ts";
import { isOrganisation } from "../../values/names/organisations.ts";
import { wordCount } from "../../values/text.ts";
import { isFunctionWord } from "../../words/language.ts";
import { linesWhile, type PageLine, pitch, sizeRatio } from "../prepared-page.ts";

// How the names of bodies are cut out of a page's lines.

const MOST_LINES = 4;

/** Lines joined where a name runs from one into the next. */
export function phrasesAmong(lines: readonly PageLine[]): NonEmpty<PageLine>[] {
  const taken = new Set<PageLine>();
  const phrases: NonEmpty<PageLine>[] = [];
  for (const line of lines) {
    if (taken.has(line)) continue;
    const phrase = linesWhile(line, "below", wraps, MOST_LINES);
    for (const part of phrase) taken.add(part);
    phrases.push(phrase);
  }
  return phrases;
}

function wraps(line: PageLine, below: PageLine): boolean {
  if (pitch(line, below) > 2.6 || sizeRatio(line, below) < 0.75 || below.words[0].raised) return false;
  if (/(?: (?:of|and|for|the|de|für|&)|\p{Ll}-)$/iu.test(line.text) || /^(?:of|and|für|&) /i.test(below.text))
    return true;
  if (line.role === "organisation" && below.role === "text" && /^for /i.test(below.text)) return true;
  // A logo's name may have a word to a line.
  return (
    line.role === "text" &&
    line.words.length <= 2 &&
    below.words.length === 1 &&
    ["organisation", "text"].includes(below.role)
  );
}

const PART_OF_A_BODY = String.raw`\b(?:faculty|school|college|committee|council|department|division|studies|study)\b`;
const UNIVERSITY_FOLLOWS = `(?=.*(?:universit|institute))`;
/** What comes before the name of the university in "the Faculty of the Graduate School of the University of…". */
const WITHIN = new RegExp(`^.*${PART_OF_A_BODY}.*? (?:of|at|in) (?:the )?${UNIVERSITY_FOLLOWS}`, "i");
const COMMA = /,(?! (?:Inc|Ltd|LLC)\b)/;
const SIGNS = /[;:•·|©]| [-–—] |\(c\)|\(?\b\d{4}\b|(?<=\p{Ll}{4})\. /u;
const OF_A_THESIS = "in (?:partial|candidacy)|for the degree|submitted to|presented to";
const FORMULAS = new RegExp(String.raw`\b(?:copyright(?= [(©\d])|${OF_A_THESIS}|prepared for|published by)\b`);
const BETWEEN_NAMES = new RegExp([COMMA, SIGNS, FORMULAS].map(({ source }) => source).join("|"), "iu");

/** The runs of capitalised words that name a body. */
export function namesOfBodies(text: string): string[] {
  if (!isOrganisation(text)) return [];
  return text
    .split(BETWEEN_NAMES)
    .flatMap(capitalisedRuns)
    .map((name) => name.replace(WITHIN, ""))
    .filter((name) => isOrganisation(name) && wordCount(name) > 1 && wordCount(name) <= 12);
}

export function capitalisedRuns(text: string): NonEmpty<string> {
  const runs: NonEmpty<string[]> = [[]];
  for (const word of text.trim().split(" ")) {
    const isLink = isFunctionWord(word) && !/^(?:to|by|at|with|from)$/.test(word);
    if (/^[(\p{Lu}\p{Lo}&]|^[dl]['’]/u.test(word) || isLink) lastOf(runs).push(word);
    else runs.push([]);
  }
  return mapNonEmpty(runs, (run) => {
    const begun = dropWhile(run, (word) => isFunctionWord(word) && word !== "The");
    const words = dropRightWhile(begun, (word) => isFunctionWord(word));
    return words.join(" ").replace(/(?<=\p{L}{4})[.–—-]$/u, "");
  });
}
