import { memoize } from "es-toolkit";
import type { PageRecogniser } from "../../ontologies/model.ts";
import { remembered } from "../../remembered.ts";
import { type Span, spansOf } from "../../spans.ts";
import { monthNumber } from "../../values/dates/dates.ts";
import { type FoundText, isHeading, type Node, type Page, resolveLink, textOf } from "../page/page.ts";
import { nameListAt, personAt } from "./name-lists.ts";

const AMOUNT = String.raw`(?:\d{1,3}(?:[,.]\d{3})+|\d+)(?:[.,]\d{1,2}(?!\d))?(?: ?(?:[kK]|[mM]|[mM]illion)\b)?`;
const CURRENCY = "(?:[$£€¥₹]|\\b(?:USD|EUR|GBP|CAD|AUD|NZD|CHF|INR|ZAR|AED|Rs\\.?))";
const CURRENCY_AFTER = String.raw`\$(?!\d)| ?(?:€|(?:USD|EUR|CHF|kr|zł|dollars|euros)\b)(?! ?\d)`;
const AMOUNT_FIRST = String.raw`\b(?:\d{1,3}(?: \d{3})+|${AMOUNT})(?:,-)?(?:${CURRENCY_AFTER})`;
const MONEY = new RegExp(`${CURRENCY} ?${AMOUNT}|${AMOUNT_FIRST}`, "g");
const PHONES = {
  international: String.raw`\+\d{1,3}(?:[ .-]?\(?\d{1,5}\)?){2,5}`,
  american: String.raw`(?:1[ .-])?(?:\(\d{3}\)[ -]?|\d{3}[ ./-]?)?[2-9]\d\d[.-]\d{4}`,
  americanUnpunctuated: String.raw`\(?[2-9]\d\d\)? ?[2-9]\d\d ?\d{4}`,
  withLeadingZero: String.raw`0\d{2,4} \d{3,4} ?\d{3,4}`,
};
const PHONE = new RegExp(String.raw`(?<![\d$.,/-])(?:${Object.values(PHONES).join("|")})(?![\d-])`, "g");
const EMAIL = /\b[\w.+-]{1,64}@[\w-]+(?:\.[\w-]+)+/g;
const DAY = String.raw`[0-3]?\d(?:st|nd|rd|th|er|\.)?`;
const YEAR = /\b(?:1[89]|20)\d\d\b/g;
const IN_WORDS = String.raw`(?:${DAY}(?: of| de)?[ -])?(?<month>\p{L}{3,10})\.?(?: ${DAY})?(?: de)?(?:, ?|[ -])`;
const IN_FIGURES = String.raw`[0-3]?\d[-./][0-3]?\d[-./]`;
/** The day and the month, read backwards from a year. */
const BEFORE_YEAR = new RegExp(String.raw`(?<=(?<![\p{L}\d])(?<lead>${IN_WORDS}|${IN_FIGURES}))`, "uy");
const AFTER_YEAR = /[-/][01]\d[-/][0-3]\d/y;
const PROSE = /\p{Lu}[\p{L}\d'’:-]*(?: [\p{L}\d'’:-]+){2,30}/gu;
const BEFORE_NAMES = /(?:^|[\n\t]|[.?”"] |\b(?:with|by) )(?:\[?\w{0,3}\d[\].):] )?(?=[*†]?\p{Lu})/gu;

/** Dates with at least a month. A year alone is too common to be taken for one. */
function dates({ text }: Page): Span[] {
  return spansOf(YEAR, text).flatMap(({ start, end }) => {
    BEFORE_YEAR.lastIndex = start;
    AFTER_YEAR.lastIndex = end;
    if (AFTER_YEAR.test(text)) return [{ start, end: AFTER_YEAR.lastIndex }];
    const { lead, month } = BEFORE_YEAR.exec(text)?.groups ?? {};
    return lead && (!month || monthNumber(month) !== undefined) ? [{ start: start - lead.length, end }] : [];
  });
}

function authors({ text, phrases }: Page): Span[] {
  const starts = [...spansOf(BEFORE_NAMES, text).map(({ end }) => end), ...phrases.map(({ start }) => start)];
  const names: Span[] = [];
  let previous = -1;
  for (const start of Uint32Array.from(starts).sort()) {
    if (start <= previous) continue;
    const list = nameListAt(text, start);
    previous = list?.end ?? start;
    if (list?.certain) names.push(...list.names);
  }
  return names;
}

const PDF_ADDRESS = /\.pdf(?:$|[?#])|\/pdf(?:$|[/?])|[=.]pdf\b/i;

/** Whether a link leads to a PDF, by its address or by what it says. */
export const isDocumentLink = (address: string, text: string): boolean =>
  PDF_ADDRESS.test(address) || (text.length < 30 && /\bpdf\b/i.test(text));

function documents(page: Page): FoundText[] {
  return page.links.flatMap((link) => {
    const text = isDocumentLink(link.href, textOf(page, link)) && resolveLink(link.href, page.base);
    return text ? { start: link.start, end: link.end, text } : [];
  });
}

const standsOut = (node: Node): boolean =>
  node.href !== undefined || isHeading(node) || ["em", "i", "cite"].includes(node.tag);

const RECOGNISERS: Record<PageRecogniser, (page: Page) => Span[]> = {
  name: ({ text, phrases }) => phrases.flatMap(({ start, end }) => personAt(text.slice(0, end), start) ?? []),
  authors,
  date: dates,
  money: ({ text }) => spansOf(MONEY, text),
  phone: ({ text }) => spansOf(PHONE, text),
  email: ({ text }) => spansOf(EMAIL, text),
  marked: (page) =>
    page.phrases.filter((phrase) => standsOut(phrase.node) && /\p{L}{3} \p{L}{3}/u.test(textOf(page, phrase))),
  document: documents,
  prose: ({ text }) => spansOf(PROSE, text),
};

const foundIn = remembered((page: Page) => memoize((name: PageRecogniser) => RECOGNISERS[name](page)));

/** What a shared recogniser finds in a page. Fields and ontologies that use the same one share the work. */
export function recognise(page: Page, name: PageRecogniser): FoundText[] {
  return foundIn(page)(name);
}
