import { remembered } from "../../remembered.ts";
import { byStart, overlaps, shifted, type Span, spansOf } from "../../spans.ts";
import { type DateOrder, dateOrderIn, findDates, parseDate } from "../../values/dates/dates.ts";
import type { Page } from "../page/page.ts";

/** "4/28/97". In a document's text it may be anything, but listings print dates so. */
const SHORT_DATE = /(?<![\w./-])([0-3]?\d([/-])[0-3]?\d\2|[0-3]\d\.[01]\d\.)(\d\d)(?![\w/-]|\.\d)/g;
const FIRST_OF_LAST_CENTURY = 50;

const withFullYears = (text: string): string =>
  text.replace(SHORT_DATE, (_, lead, __, year) => `${lead}${year < FIRST_OF_LAST_CENTURY ? 20 : 19}${year}`);

/** A text that is known to be a date, as ISO 8601. */
export const dateValue = (text: string, order?: DateOrder): string | undefined =>
  (parseDate(text, order) ?? parseDate(withFullYears(text), order))?.text;

/** The order of day and month that a page's own dates prove. */
export const dateOrderOf = remembered(
  ({ text }: Page): DateOrder | undefined => dateOrderIn(text) ?? dateOrderIn(withFullYears(text)),
);

/** The dates in a span, in reading order. Bare years count only where there is no fuller date. */
export function datesIn(text: string, span: Span): Span[] {
  const printed = text.slice(span.start, span.end);
  const usual = findDates(printed);
  const short = spansOf(SHORT_DATE, printed).filter((date) => !usual.some((other) => overlaps(other, date)));
  const fuller = [...usual.filter((date) => date.printed.length > 4), ...short].sort(byStart);
  return (fuller.length > 0 ? fuller : usual).map((date) => shifted(date, span.start));
}
