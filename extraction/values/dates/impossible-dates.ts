import { distance } from "fastest-levenshtein";
import { isEnglishWord } from "../../words/english.ts";
import { listByLanguage } from "../../words/lists.ts";
import { fold } from "../text.ts";
import { monthNumber, parseDate } from "./dates.ts";

const MONTH_NAMES = [...listByLanguage("months").values()].flat().flatMap((names) => names.split(" ").map(fold));
/** A shorter word is one letter away from some month by chance. */
const SHORTEST_SLIP = 5;
/** What may stand between the day, the month and the year: "31st of", "2011年2月". */
const FILLERS = /(?<=\d)(?:st|nd|rd|th|er|º)(?!\p{L})|(?<!\p{L})(?:day of|of|del?)(?!\p{L})|[年月日년월일]/giu;

const isDayOrMonth = (part: string): boolean => /^\d{1,3}$/.test(part);
const isDatePart = (part = ""): boolean => /^\d+$/.test(part) || monthNumber(part) !== undefined;
/** A comma is a part too, since it sets a volume's number apart from the date: "Vol. 3, March 2011". */
const partsOf = (text: string): string[] => text.replace(FILLERS, " ").match(/\d+|\p{L}+|[,;(]/gu) ?? [];

function isMisspeltMonth(word: string): boolean {
  if (word.length < SHORTEST_SLIP || isDatePart(word) || isEnglishWord(word)) return false;
  return MONTH_NAMES.some((name) => distance(fold(word), name) === 1);
}

/**
 * Whether a text names a day or a month that no calendar has, as "31 February 2011" and "Febuary 2011" do. Of a page, the
 * reader keeps the part that is sound. A person who typed it should be told.
 */
export function isImpossibleDate(text: string): boolean {
  const date = parseDate(text);
  if (date?.ambiguous || date?.text.length === "1996-03-14".length) return false;
  if (date?.span) {
    const days = partsOf(date.printed).filter(isDayOrMonth);
    return days.some((day) => !parseDate(`${date.text}-${day}`));
  }
  const parts = partsOf(text);
  const numbers = parts.filter((part, at) => isDayOrMonth(part) && [parts[at - 1], parts[at + 1]].some(isDatePart));
  const numbersRead = partsOf(date?.printed ?? "").filter(isDayOrMonth);
  return numbers.length > numbersRead.length || parts.some(isMisspeltMonth);
}
