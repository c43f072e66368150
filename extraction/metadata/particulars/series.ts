import { houseForm } from "../../values/house-form.ts";
import { capitalise, digitsOf, foldWords } from "../../values/text.ts";
import { OTHER_NUMBER } from "../../words/cues.ts";
import { isFunctionWord } from "../../words/language.ts";
import { closing, somewhere, whole, wordsOf } from "../../words/lists.ts";
import { LIKELY_RIGHT } from "../choosing/choose.ts";
import { pitch, type PreparedPage, type PageLine } from "../prepared-page.ts";
import { textOf } from "../witnesses/candidate.ts";
import { isLineOf, type RankedFront, type Particular } from "./particular.ts";
import { wordsAt } from "./wording.ts";

const NUMBERED_KIND = closing("numbered kind");
const NAMED_SERIES = closing("named series");
const NO_SERIES = somewhere("not a series");
/** Alone, such a word says that the work has a number, and not in which series. */
const BARE_KIND = whole("bare kind");

const SIGN_WORDS = [...wordsOf("number sign")].flatMap((word) => [word, capitalise(word), word.toUpperCase()]);
const SIGN = String.raw`(?:(?:${SIGN_WORDS.join("|")})(?:[.:°º]+ ?| |(?=\d))|[#№] ?)`;
const NUMBER = String.raw`(?:[A-Z]{1,8}[-/ ]){0,3}[A-Z]{0,3}\d[\dA-Za-z]*(?:[-–/.][\dA-Z][\dA-Za-z]*)*`;
/** After a name: a number that ends the line or its first clause. */
const NUMBER_NEXT = new RegExp(String.raw`^[\s:,]+(${SIGN})?(${NUMBER})(?:$|[.,;] | [(|–—-]|\.$)`, "u");
const NUMBER_ALONE = new RegExp(String.raw`^${SIGN}?(${NUMBER})$`, "u");
const LONGEST_NAME = 10;

/** The series that a cover names, and the work's number in it. */
export function seriesIn(known: RankedFront): Particular[] {
  const mayName = (line: PageLine): boolean =>
    line.role !== "prose" && line.words.length <= 2 * LONGEST_NAME && !isLineOf("title", line, known);
  const readOn = (page: PreparedPage, place: number): Particular[] =>
    page.lines
      .filter(mayName)
      .flatMap((line) => numberedOn(line, page, known) ?? (place === 0 ? namedOn(line, page, known) : []));
  return known.front.pages.slice(0, 2).flatMap(readOn);
}

function isName(text: string): boolean {
  const words = text.split(" ");
  const isSetAsName = words.every(
    (word, at) => /^[\p{Lu}&(]/u.test(word) || (at > 0 && (isFunctionWord(word) || at === words.length - 1)),
  );
  return (
    words.length <= LONGEST_NAME &&
    isSetAsName &&
    !NO_SERIES.test(foldWords(text)) &&
    !/[:,;]|\p{Ll}\.\p{L}/u.test(text)
  );
}

/** The models have weighed whether a number is the work's own, or that of one which it cites or replaces. */
function isOwnNumber(number: string, { ranked }: RankedFront): boolean {
  return (ranked.get("identifier") ?? []).some(
    ({ candidate, chance }, at) =>
      digitsOf(textOf(candidate)).startsWith(digitsOf(number)) && chance >= (at === 0 ? 0.5 : LIKELY_RIGHT),
  );
}

function partOf(
  field: "series" | "seriesNumber",
  printed: string,
  line: PageLine,
  known: RankedFront,
): Pick<Particular, "field" | "text" | "printed" | "lines" | "words"> {
  const before = line.text.slice(0, field === "series" ? line.text.indexOf(printed) : line.text.lastIndexOf(printed));
  const text = houseForm(field, printed.replaceAll("–", "-"), known.front.context) ?? printed;
  return { field, text, printed, lines: [line], words: wordsAt([line], before, printed) };
}

/** "Harbour Board Working Paper No. 96-12". */
function numberedOn(line: PageLine, page: PreparedPage, known: RankedFront): Particular[] | undefined {
  if (!/\d/.test(line.text)) return undefined;
  const text = line.text.replace(/^draft /i, "");
  const name = [...text.replace(/[\d#№].*/, "").matchAll(/[\s:,]+/g)]
    .map(({ index }) => text.slice(0, index))
    .findLast((start) => NUMBERED_KIND.test(foldWords(start)));
  const [, sign, number] = (name && NUMBER_NEXT.exec(text.slice(name.length))) || [];
  if (!name || !number || !isName(name)) return undefined;
  // "Research Report 2004" is dated, not numbered.
  if (/^(?:19|20)\d\d$/.test(number) && !sign) return undefined;
  if (BARE_KIND.test(foldWords(name))) return [];
  const isDisplayed = page === known.front.pages[0] && !page.isDense && line.text.endsWith(number);
  const isSure = isOwnNumber(number, known) || (isDisplayed && !OTHER_NUMBER.test(line.above?.folded ?? ""));
  const common = { page, rule: "the name of a series, with a number", isSure };
  const parts = [partOf("series", name, line, known), partOf("seriesNumber", number, line, known)];
  return parts.map((part) => ({ ...part, ...common }));
}

/** "Harbour Board Report Series", and perhaps the number on a line of its own. */
function namedOn(line: PageLine, page: PreparedPage, known: RankedFront): Particular[] {
  const isSeries = NAMED_SERIES.test(line.folded);
  const namesKind = (isSeries || NUMBERED_KIND.test(line.folded)) && !BARE_KIND.test(line.folded);
  if (!namesKind || /\d/.test(line.text) || !isName(line.text)) return [];
  const below = line.below && pitch(line, line.below) < 2.5 ? line.below : undefined;
  const neighbours = [line.right, below, page.lines.find((other) => isLineOf("identifier", other, known))];
  const [next] = neighbours.flatMap((other) => {
    const number = other && NUMBER_ALONE.exec(other.text)?.[1];
    return number && isOwnNumber(number, known) ? partOf("seriesNumber", number, other, known) : [];
  });
  if (!isSeries && !next) return [];
  // The name may have begun on the line above.
  const isWhole = !line.above || line.above.block !== line.block || line.above.size !== line.size;
  const common = { page, rule: "the name of a series", isSure: isWhole && isSeries };
  return [partOf("series", line.text, line, known), ...(next ? [next] : [])].map((part) => ({ ...part, ...common }));
}
