import { findDates, parseDate } from "../../values/dates/dates.ts";
import { isImpossibleDate } from "../../values/dates/impossible-dates.ts";
import { ownForm } from "../../values/own-values.ts";

export interface StatedDate {
  /** ISO 8601. */
  text: string;
  /** The catalogue said no more than that. A range, or a day that no calendar has, says more. */
  isWhole: boolean;
}

const YEAR_FIRST = /^(\d{4})(?!\d)(?:[-/](\d\d?)(?!\d)(?:[-/](\d\d?)(?!\d))?)?(.*)$/;
const TIME = /^[T ]\d\d?:\d\d[\d:.]*(?:Z|[+-][\d:]+)?$/;

/** A date that begins with its year may be of any century, unlike those that are looked for on a page. */
function yearFirst([, year = "", month = "", day = "", rest = ""]: RegExpExecArray): StatedDate | undefined {
  // Databases fill an unknown month or day with zeros.
  const stated = [year, month, day].filter((part) => Number(part) > 0).map((part) => part.padStart(2, "0"));
  const parts = Number(month) > 0 ? [...stated] : [year];
  while (parts.length > 0 && !ownForm({ type: "date" }, parts.join("-"))) parts.pop();
  if (parts.length === 0 || Number(year) === 0) return undefined;
  return { text: parts.join("-"), isWhole: parts.length === stated.length && (rest === "" || TIME.test(rest)) };
}

/** As much of a catalogue's date as is sound. */
export function statedDate(text: string): StatedDate | undefined {
  const [, first, next] = /^(\d{4})\/(\d\d)$/.exec(text) ?? [];
  // "2004/05" is an academic year as likely as a month.
  if (first && (Number(first) + 1) % 100 === Number(next)) return { text: first, isWhole: false };
  const figures = YEAR_FIRST.exec(text);
  if (figures && (figures[2] || /^(?:[a-z]?$|[-/]\d)/.test(figures[4]!))) return yearFirst(figures);
  const date = parseDate(text);
  if (!date) return undefined;
  const saysMore = date.ambiguous || date.span || findDates(text).length > 1 || isImpossibleDate(text);
  return { text: date.text, isWhole: !saysMore };
}
