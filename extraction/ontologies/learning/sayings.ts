import { uniq } from "es-toolkit";
import { isNonEmpty, lastOf, mapNonEmpty } from "../../../common/non-empty.ts";
import { type Page, textOf } from "../../listings/page/page.ts";
import { evenSample, groupBy, shareOf } from "../../lists.ts";
import { type Span, spanAt } from "../../spans.ts";
import { monthNumber } from "../../values/dates/dates.ts";
import { foldWords, wordCount } from "../../values/text.ts";
import { commonness } from "../../words/english.ts";
import { isFunctionWord } from "../../words/language.ts";
import type { Sample } from "./ways.ts";

const MOST_SAYINGS = 8;
const MOST_RECORDS = 40;
const SUBJECT_SHARE = 0.25;
const LENGTH = { least: 4, most: 45 };

/** The stretches of a phrase that have no figures, since those change from page to page. */
function wordingsIn(text: string): string[] {
  return text
    .split(/\S*\d\S*|["\\]| [-–—|:·»] /)
    .map((part) => part.replace(/^[^\p{L}]+|[^\p{L}]+$/gu, ""))
    .filter(({ length }) => length >= LENGTH.least && length <= LENGTH.most);
}

/** Any site says "Home". */
const isTelling = (wording: string): boolean => wordCount(wording) > 1 || commonness(wording.toLowerCase()) < 3;

/** The words that most records of a page have in common: its labels and buttons. */
function refrainsOf(page: Page, records: Span[]): string[] {
  const all = page.phrases.flatMap((phrase) => {
    const record = spanAt(records, phrase.start);
    const text = textOf(page, phrase);
    return record ? wordingsIn(text.replace(/: .*/, "")).map((wording) => ({ wording, record })) : [];
  });
  return [...groupBy(all, ({ wording }) => wording)]
    .filter(([, uses]) => new Set(uses.map(({ record }) => record)).size > Math.max(2, 0.6 * records.length))
    .map(([wording]) => wording);
}

/** A page of results names its query, which many of its records have too, and the site's next page will not. */
function withoutSubject(page: Page, records: Span[]): (text: string) => string {
  const some = evenSample(records, MOST_RECORDS).map((record) => ` ${foldWords(textOf(page, record))} `);
  const isSubject = (word: string): boolean =>
    !isFunctionWord(word) && shareOf(some, (text) => text.includes(` ${word} `)) >= SUBJECT_SHARE;
  return (text) => text.replace(/\p{L}{4,}/gu, (word) => (isSubject(foldWords(word)) ? '"' : word));
}

/** Words by which the other pages of a site can be known: those of its records' form, and those around the list. */
export function sayingsOf(samples: Sample[]): string[] {
  const pages = [...groupBy(samples, ({ taught }) => taught.page)];
  if (!isNonEmpty(pages)) return [];
  const [[page, own]] = pages;
  const records = mapNonEmpty(own, ({ chunk }) => chunk);
  const texts = pages.slice(1).map(([other]) => foldWords(`${other.title} ${other.text}`));
  const isShared = (wording: string): boolean => texts.every((text) => text.includes(foldWords(wording)));
  const general = withoutSubject(page, records);
  const around = page.phrases
    .filter(({ start }) => start < records[0].start || start >= lastOf(records).end)
    .flatMap((phrase) => wordingsIn(general(textOf(page, phrase))));
  const sharedOf = (some: string[]): string[] => [...new Set(some)].filter(isShared);
  const title = sharedOf(wordingsIn(general(page.title)));
  const refrains = sharedOf(refrainsOf(page, records));
  const frame = sharedOf(around);
  const first = [...title.filter(isTelling).slice(0, 2), ...refrains.filter(isTelling).slice(0, 3)];
  const telling = new Set([...first, ...evenSample(frame.filter(isTelling), MOST_SAYINGS - first.length)]);
  return telling.size >= 3
    ? [...telling]
    : [...new Set([...telling, ...title, ...refrains, ...frame])].slice(0, MOST_SAYINGS);
}

const MOST_DOMAIN_WORDS = 12;

/** The words that the records of several sites use, and that are not just common words. One site gives none. */
export function domainWordsOf(sites: Sample[][]): string[] {
  const vocabularies = sites.map((samples) => {
    const words = samples.flatMap(({ taught, chunk }) => uniq(foldWords(textOf(taught.page, chunk)).split(" ")));
    const recurring = [...groupBy(words, (word) => word)].filter(([, uses]) => uses.length > samples.length / 8 + 1);
    const titles = samples.slice(0, 1).flatMap(({ taught }) => foldWords(taught.page.title).split(" "));
    return new Set([...titles, ...recurring.map(([word]) => word)].filter((word) => /^[a-z]{4,}$/.test(word)));
  });
  const used = vocabularies.flatMap((words) => [...words]);
  return [...groupBy(used, (word) => word)]
    .filter(([word, uses]) => uses.length > 1 && !isFunctionWord(word) && !monthNumber(word))
    .sort(([, a], [, b]) => b.length - a.length)
    .slice(0, MOST_DOMAIN_WORDS)
    .map(([word]) => word);
}
