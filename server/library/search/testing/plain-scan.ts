import type { Clause } from "../../../../common/search-address.ts";
import type { Random } from "../../../../samples/random.ts";
import { COLLECTIONS, LANGUAGES, type MadeUp, PEOPLE, printed, SECRET, spelt, WORDS } from "./made-up.ts";

// Random searches, each with what the manual says that it finds. None of this uses the code of search.

export interface View {
  isMember: boolean;
  withText: boolean;
}

type Test = (record: MadeUp, view: View) => boolean;

export interface Asked {
  text: string;
  holds: Test;
}

export const hasRun = (words: string[], run: string[]): boolean =>
  words.some((_, start) => run.every((word, at) => words[start + at] === word));

export const filesIn = (record: MadeUp, { isMember, withText }: View): MadeUp["files"] =>
  record.files.filter(({ isOpen }) => withText && (isOpen || isMember));

function textsIn(record: MadeUp, view: View): string[][] {
  return [
    record.title,
    record.abstract,
    record.series,
    record.date?.split("-") ?? [],
    view.isMember ? record.Donor : [],
    ...record.creators.map(({ family, given }) => [family, given]),
    ...filesIn(record, view).flatMap(({ pages }) => pages),
  ];
}

const yearOf = ({ date }: MadeUp): number => Number(date?.slice(0, 4));
const fullDate = (date: string): string => `${date}-00-00`.slice(0, 10);

/** Mostly one that some record has, since random ones are seldom there. */
export function randomPhrase(random: Random, records: MadeUp[]): string[] {
  const words = random.pick(textsIn(random.pick(records), { isMember: true, withText: true }));
  const start = random.whole(0, Math.max(0, words.length - 2));
  const run = words.slice(start, start + random.whole(2, 4));
  return run.length > 1 ? run : [random.pick(WORDS), random.pick(WORDS)];
}

function randomLeaf(random: Random, records: MadeUp[]): Asked {
  const word = random.pick([...WORDS, SECRET, "pawel", "ocean", "oceanographi", "internation"]);
  const phrase = randomPhrase(random, records);
  const field = random.pick(["title", "abstract", "series"] as const);
  const person = random.pick(PEOPLE);
  const year = random.whole(2001, 2008);
  const language = random.pick(["fr", "de"] as const);
  const collection = random.pick(COLLECTIONS);
  const depth = random.whole(-4, 4) / 2;
  const isBeginning = /^[a-z]{4,}$/.test(word);
  const plainWord: Asked = {
    text: spelt(word, random),
    holds: (record, view) =>
      textsIn(record, view).some((words) => words.some((one) => (isBeginning ? one.startsWith(word) : one === word))),
  };
  const plainPhrase: Asked = {
    text: `"${printed(phrase, random)}"`,
    holds: (record, view) => textsIn(record, view).some((words) => hasRun(words, phrase)),
  };
  return random.pick<Asked>([
    ...Array<Asked>(6).fill(plainWord),
    ...Array<Asked>(4).fill(plainPhrase),
    { text: `"${spelt(word, random)}"`, holds: (record, view) => textsIn(record, view).flat().includes(word) },
    { text: `${field}:${spelt(word, random)}`, holds: (record) => record[field].includes(word) },
    { text: `${field}:"${printed(phrase, random)}"`, holds: (record) => hasRun(record[field], phrase) },
    { text: `creator:"${person.given} ${person.family}"`, holds: ({ creators }) => creators.includes(person) },
    {
      text: `author:${person.family}`,
      holds: ({ creators }) => creators.some(({ family }) => family === person.family),
    },
    { text: `year:>${year}`, holds: (record) => yearOf(record) > year },
    { text: `date:..${year}-02`, holds: ({ date }) => date !== undefined && fullDate(date) < `${year}-03` },
    { text: `language:${random.pick(LANGUAGES[language])}`, holds: (record) => record.language === language },
    { text: `collection:${collection}`, holds: (record) => record.collection === collection },
    { text: `Depth:<=${depth}`, holds: ({ Depth }) => Depth !== undefined && Depth <= depth },
    { text: "lacks:abstract", holds: ({ abstract }) => abstract.length === 0 },
  ]);
}

export function randomQuery(random: Random, records: MadeUp[], depth: number): Asked {
  const shape = depth === 0 ? "leaf" : random.pick(["leaf", "and", "and", "or", "or", "not"]);
  if (shape === "leaf") return randomLeaf(random, records);
  const parts = Array.from({ length: shape === "not" ? 1 : random.whole(2, 3) }, () =>
    randomQuery(random, records, depth - 1),
  );
  const texts = parts.map(({ text }) => text);
  const some: Test = (record, view) => parts.some(({ holds }) => holds(record, view));
  if (shape === "not")
    return { text: `(${random.pick(["-", "NOT "])}${texts.join()})`, holds: (record, view) => !some(record, view) };
  if (shape === "or") return { text: `(${texts.join(" OR ")})`, holds: some };
  return {
    text: `(${texts.join(random.pick([" ", " AND "]))})`,
    holds: (record, view) => parts.every(({ holds }) => holds(record, view)),
  };
}

/** By facet: a record's values. A person stands for all their spellings. */
export const FACET_VALUES: Record<string, (record: MadeUp) => string[]> = {
  collection: ({ collection }) => [collection],
  language: ({ language }) => [language],
  year: ({ date }) => (date ? [date.slice(0, 4)] : []),
  creator: ({ creators }) => creators.map(({ family, given }) => `${family} ${given}`),
};

export function randomFilters(random: Random): { clause: Clause; holds(record: MadeUp): boolean }[] {
  const person = random.pick(PEOPLE);
  const collections = [random.pick(COLLECTIONS), random.pick(COLLECTIONS)];
  const min = random.whole(2001, 2005);
  const filters = [
    {
      clause: { field: "creator", values: [random.pick(person.spellings)] },
      holds: (record: MadeUp) => record.creators.includes(person),
    },
    {
      clause: { field: "collection", values: collections },
      holds: (record: MadeUp) => collections.includes(record.collection),
    },
    { clause: { field: "language", values: ["French"] }, holds: (record: MadeUp) => record.language === "fr" },
    {
      clause: { field: "year", min, max: min + 3 },
      holds: (record: MadeUp) => yearOf(record) >= min && yearOf(record) <= min + 3,
    },
  ];
  return filters.filter(() => random.between(0, 1) < 0.2);
}

/** By order: what a record is sorted by, and whether the greatest comes first. */
const SORTS: Record<string, [(record: MadeUp) => string | number | undefined, boolean]> = {
  added: [() => undefined, true],
  newest: [({ date }) => date && fullDate(date), true],
  oldest: [({ date }) => date && fullDate(date), false],
  Depth: [({ Depth }) => Depth, false],
  "-Depth": [({ Depth }) => Depth, true],
};

export const ORDERS = ["relevance", "relevance", ...Object.keys(SORTS)];

/** Of records in the order of their making. Relevance has no plain order, so it gives them back as they are. */
export function sorted(records: MadeUp[], order: string): MadeUp[] {
  const [keyOf, isDescending] = SORTS[order] ?? [];
  if (!keyOf) return records;
  const latestFirst = records.toReversed();
  const keyed = latestFirst.flatMap((record) => {
    const key = keyOf(record);
    return key === undefined ? [] : { record, key };
  });
  keyed.sort((a, b) => (Number(a.key > b.key) - Number(a.key < b.key)) * (isDescending ? -1 : 1));
  return [...keyed.map(({ record }) => record), ...latestFirst.filter((record) => keyOf(record) === undefined)];
}
