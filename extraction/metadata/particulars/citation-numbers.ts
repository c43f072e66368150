import { splitAt } from "../../../common/non-empty.ts";
import { monthNumber } from "../../values/dates/dates.ts";
import { SEASON } from "../../words/cues.ts";
import { anyOf } from "../../words/lists.ts";

/** Where in a journal or a volume a paper stands, as printed. */
export interface Numbers {
  volume?: string;
  issue?: string;
  pages?: string;
}

const label = (list: string): string => String.raw`(?<!\p{L})${anyOf(list)}[.:°º]? ?`;
const VOLUME = label("volume label");
const ISSUE = label("issue label");
const PAGES = label("pages label");
const RANGE = String.raw`[A-Z]?\d{1,6} ?(?:[\p{Pd}−]{1,2}) ?[A-Z]?\d{1,6}(?![\d/-])`;
const YEAR = String.raw`(?:1[89]|20)\d\d`;
const pattern = (source: string): RegExp => new RegExp(source, "iu");

const LABELLED = {
  volume: pattern(String.raw`${VOLUME}(\d{1,4})(?!\d)`),
  issue: pattern(String.raw`(?:${ISSUE}|${VOLUME}\d+ ?\()(\d{1,4}(?:[-–/]\d{1,2})?)(?!\d)`),
  pages: pattern(String.raw`${PAGES}(${RANGE})`),
};
/** The first of these ends the name of a journal. */
const OPENING = pattern(String.raw`\(?\b\d|(?<=\p{Ll})\d|${VOLUME}[\dIVX]|${PAGES}\d`);
/** What follows a citation on its line, and has figures of its own. */
const AFTERWORD = /\bdoi\b|https?:|www\.|[©ª]|copyright|\bIS[BS]N|\b10\.\d{4}|\barticle\b/i;
const A_YEAR = new RegExp(String.raw`\(?(?<![\d\p{Pd}])${YEAR}(?![\d\p{Pd}])\)?`, "u");
const A_RANGE = pattern(RANGE);
const BARE_ISSUE = String.raw` ?\((\d{1,3}(?:[-–/]\d{1,2})?)\)|, (\d{1,2})(?=, )`;
const PAGES_OR_NUMBER = String.raw`(?:${PAGES})?(?:(${RANGE})|(e?\d+))`;
/** The page's own number may follow. */
const LINE_END = String.raw`[\s.,;]*(?: \d{1,5})?\W*$`;
/** "13(2), 11–49", "13: 11–49", "13, 2, pp. 11–49", and "13, 5011" for a paper that has a number and no pages. */
const BARE = pattern(String.raw`^\W*(\d{1,4})(?:${BARE_ISSUE})?[\s,.:;]+${PAGES_OR_NUMBER}${LINE_END}`);

const isOfADate = (word: string): boolean => monthNumber(word) !== undefined || SEASON.test(word.toLowerCase());

/** Without the months and seasons, and the days that stand beside them. */
const withoutDays = (text: string): string =>
  text.replace(/(?:(?<=[,/|] )\d{1,2} )?(\p{L}{3,})\.?(?: \d{1,2}(?:[-–]\d{1,2})?(?=,))?/gu, (date, word: string) =>
    isOfADate(word) ? " " : date,
  );

/** A paper in two parts has two ranges, of which one would be wrong alone. */
const TWO_RANGES = pattern(`${PAGES}${RANGE}, ${RANGE}[,.]`);

export const pagesIn = (text: string): string | undefined => LABELLED.pages.exec(text)?.[1];

/** Where the numbers of a citation begin, with any month or season that opens them. */
export function startOfNumbers(text: string): number | undefined {
  const start = OPENING.exec(text)?.index;
  if (start === undefined) return undefined;
  const [last = "", word = ""] = /(\p{L}+)[., ]*$/u.exec(text.slice(0, start)) ?? [];
  return isOfADate(word) ? start - last.length : start;
}

/** What follows a journal's name in a citation, if it has that shape. `isTelling` if little else has. */
export function numbersIn(tail: string): (Numbers & { isTelling: boolean }) | undefined {
  const own = withoutDays(splitAt(tail, AFTERWORD)[0]);
  const isDated = A_YEAR.test(own);
  const volume = LABELLED.volume.exec(own);
  if (volume && !/[1-9]/.test(own.slice(0, volume.index).replace(A_YEAR, ""))) {
    const issue = LABELLED.issue.exec(own.replace(pattern(String.raw`\(${YEAR}\)`), " "))?.[1];
    const rest = own.slice(volume.index + volume[0].length).replace(LABELLED.issue, " ");
    const pages = pagesIn(own) ?? A_RANGE.exec(rest.replace(pattern(`${YEAR}[-–]${YEAR}`), ""))?.[0];
    return {
      volume: volume[1],
      issue,
      pages: TWO_RANGES.test(own) ? undefined : pages,
      isTelling: issue !== undefined || pages !== undefined,
    };
  }
  // A second series of a journal is marked before its volume: "(2) 39".
  const bare = BARE.exec(own.replace(A_YEAR, " ").replace(/^\W*\(\d\) /, ""));
  if (!bare) return undefined;
  const [, number, bracketed, listed, pages] = bare;
  const hasDoi = /\bdoi\b/i.test(tail);
  const isTelling = pages ? isDated || bracketed !== undefined || own.includes(":") : hasDoi;
  return isTelling || isDated ? { volume: number, issue: bracketed ?? listed, pages, isTelling } : undefined;
}
