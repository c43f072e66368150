import { maxBy } from "es-toolkit";
import { byStart, type Span, spanOf } from "../../spans.ts";
import { listByLanguage } from "../../words/lists.ts";
import { fold } from "../text.ts";

export interface FoundDate extends Span {
  /** ISO 8601, no more exact than printed. */
  text: string;
  printed: string;
  /** Printed as a span of days, as meetings are: only its month is kept. */
  span?: boolean;
  /** Printed like 03/04/1998, where nothing told day from month: only its year is kept. */
  ambiguous?: boolean;
}

/** Which comes first in 03/04/1998. */
export type DateOrder = "day-first" | "month-first";

const MONTHS = new Map(
  [...listByLanguage("months").values()].flatMap((months) =>
    months.flatMap((names, at) => names.split(" ").map((name) => [fold(name), at + 1] as const)),
  ),
);

/** The month that a word names, from 1 to 12. */
export function monthNumber(word: string): number | undefined {
  return MONTHS.get(fold(word));
}

const YEAR = String.raw`(?<year>1[5-9]\d\d|20\d\d)`;
const ORDINAL = String.raw`(?:st|nd|rd|th|er|º|°|\.)?`;
const DAY = String.raw`(?<day>[0-3]?\d)${ORDINAL}(?<span>\s?(?:[-–—]+|to|au|bis|&|and)\s?[0-3]?\d${ORDINAL})?`;
const MONTH = String.raw`(?<name>\p{L}{3,12})\.?`;
const OF = String.raw`(?:\s(?:day of|of|del?)(?=\s))?`;
const DAY_FIGURES = String.raw`(?<day>[0-3]?\d)`;
const MONTH_FIGURES = String.raw`(?<month>[01]?\d)`;
const TIME = String.raw`T[\d:.]+Z?`;
/** "3/1996", and "03-1996" or "03.1996", which a report's number could be without the zero. */
const MONTH_SLASH_YEAR = String.raw`(?<month>0?[1-9]|1[0-2])/${YEAR}`;
const PADDED_MONTH_AND_YEAR = String.raw`(?<paddedMonth>0[1-9]|1[0-2])[-.](?<fullYear>(?:19|20)\d\d)`;

/** The most exact spellings come first, and each takes its text away from those that follow. */
const SPELLINGS = [
  String.raw`${YEAR}\s?[年년]\s?${MONTH_FIGURES}\s?[月월](?:\s?${DAY_FIGURES}\s?[日일])?`,
  String.raw`${YEAR}\s?(?<mark>[-–./])\s?${MONTH_FIGURES}\s?\k<mark>\s?${DAY_FIGURES}(?:${TIME})?`,
  String.raw`(?<first>[0-3]?\d)(?<mark>[-./])\s?(?<second>[0-3]?\d)\k<mark>\s?${YEAR}`,
  String.raw`(?<!\d·)${DAY}${OF}[\s-]?${MONTH}${OF}[\s,-]{0,3}${YEAR}`,
  String.raw`${MONTH}\s?${DAY}(?:\s?[,.]\s?|\s)${YEAR}`,
  String.raw`${MONTH}${OF}[\s,/-]{0,3}${YEAR}`,
  String.raw`${YEAR},?\s${MONTH}(?:\s${DAY_FIGURES})?`,
  String.raw`${DAY_FIGURES}[\s-]${MONTH}[\s-](?<shortYear>\d\d)(?![,.]?\s?\d)`,
  String.raw`(?<![-./])${YEAR}-(?<month>0[1-9]|1[0-2])(?![-./]\d)`,
  String.raw`(?<![-./])(?:${MONTH_SLASH_YEAR}|${PADDED_MONTH_AND_YEAR})`,
  String.raw`(?<![\p{L}\d][-./]|[#$])${YEAR}(?![-./]\d|-\p{L})`,
].map((spelling) => new RegExp(String.raw`(?<![\dA-Za-zÀ-ÿ])(?:${spelling})(?![\dA-Za-zÀ-ÿ])`, "giu"));

/** Every date in a text, in the order printed. */
export function findDates(text: string, order?: DateOrder): FoundDate[] {
  if (!/\d\d/.test(text)) return [];
  const found: FoundDate[] = [];
  let rest = mendYears(text);
  if (!/(?:1[5-9]|20)\d\d|\d[\s-]\p{L}{3,}\.?[\s-]\d\d/u.test(rest)) return [];
  for (const spelling of SPELLINGS) {
    for (const match of rest.matchAll(spelling)) {
      const date = interpret({ ...match.groups }, order);
      if (!date) continue;
      const { start, end } = spanOf(match);
      found.push({ ...date, printed: text.slice(start, end), start, end });
      rest = rest.slice(0, start) + "|".repeat(end - start) + rest.slice(end);
    }
  }
  return found.sort(byStart);
}

/** The most exact date in a text, as ISO 8601; of equally exact ones, the first. */
export function parseDate(text: string, order?: DateOrder): FoundDate | undefined {
  return maxBy(findDates(text, order), (date) => date.text.length);
}

/** Next year is allowed, since journals are dated ahead. */
export const isInFuture = ({ text }: FoundDate): boolean => Number(text.slice(0, 4)) > new Date().getFullYear() + 1;

/** The order that a text's own dates prove, as 25/12/1998 does. */
export function dateOrderIn(text: string): DateOrder | undefined {
  const orders = new Set<DateOrder>();
  for (const [, first, second] of text.matchAll(/\b([0-3]?\d)[-/]([0-3]?\d)[-/](?:19|20)\d\d\b/g)) {
    if (Number(first) > 12 !== Number(second) > 12) orders.add(Number(first) > 12 ? "day-first" : "month-first");
  }
  return orders.size === 1 ? [...orders][0] : undefined;
}

/** Typewriters had no figure 1, and OCR confuses it and 0 with letters. The text keeps its length. */
function mendYears(text: string): string {
  return text.replace(/\b(?:[1lIL]9|2[0O])[\dOlI]{2}\b/g, (year) => year.replace(/[lIL]/g, "1").replaceAll("O", "0"));
}

type DateParts = Partial<Record<string, string>>;
type ParsedDate = Pick<FoundDate, "text" | "span" | "ambiguous">;

function interpret(parts: DateParts, order: DateOrder | undefined): ParsedDate | undefined {
  const year = parts.shortYear ? fullYear(Number(parts.shortYear)) : Number(parts.year ?? parts.fullYear);
  if (parts.first) return fromFigures(year, parts, order);
  const month = parts.name ? monthNumber(parts.name) : Number(parts.month ?? parts.paddedMonth ?? Number.NaN);
  if (month === undefined) return undefined;
  if (Number.isNaN(month)) return { text: String(year) };
  const text = isoDate(year, month, parts.day && !parts.span ? Number(parts.day) : undefined);
  return text ? { text, ...(parts.span && { span: true }) } : undefined;
}

function fromFigures(year: number, parts: DateParts, order: DateOrder | undefined): ParsedDate | undefined {
  const first = Number(parts.first);
  const second = Number(parts.second);
  const dayFirst = isoDate(year, second, first);
  const monthFirst = isoDate(year, first, second);
  if (!dayFirst || !monthFirst || first === second) {
    const text = dayFirst ?? monthFirst;
    return text ? { text } : undefined;
  }
  // Nobody writes the month first between full stops.
  if (parts.mark === "." || order === "day-first") return { text: dayFirst };
  return order === "month-first" ? { text: monthFirst } : { text: String(year), ambiguous: true };
}

/** Two-figure years belong to the age of the typewriter, except for the lowest. */
function fullYear(short: number): number {
  return short + (short < 35 ? 2000 : 1900);
}

function isoDate(year: number, month: number, day?: number): string | undefined {
  const date = new Date(Date.UTC(year, month - 1, day ?? 1));
  if (date.getUTCMonth() !== month - 1 || date.getUTCFullYear() !== year) return undefined;
  return date.toISOString().slice(0, day === undefined ? 7 : 10);
}
