import type { Settings } from "meilisearch";
import { isOntologyField } from "../../extraction/values/model.ts";
import { parseName } from "../../extraction/values/names.ts";
import type { Prisma } from "../generated/prisma/client.ts";
import { allTexts, valuesOf } from "../library/records/draft.ts";
import { termKey, yearOf } from "../library/records/terms.ts";
import { isPublished } from "../library/visibility.ts";
import { fileNamesOf } from "./file-names.ts";
import { codeOf, orderBy } from "./numbers.ts";

export interface IndexDefinition {
  uid: string;
  /** Raise it when the shape of the index's documents changes, and every library rebuilds. */
  version: number;
  settings: Settings;
}

/** Beside these, a listing's typed fields are facets, under `fields`. */
export const FACETS = [
  "collection",
  "creator",
  "year",
  "type",
  "publisher",
  "subject",
  "language",
  "ontology",
  "state",
  "class",
] as const;

export const BY_TITLE = orderBy("titleOrder", 42);
/** An id begins with its time. Those of one millisecond count up in their last letters. */
export const BY_ARRIVAL = orderBy("arrival", 18);

/** What a visitor's words are looked for in. */
export const OPEN_ATTRIBUTES = ["title", "identifier", "creator", "subject", "publisher", "abstract", "other"];

export const RECORD_INDEX: IndexDefinition = {
  uid: "recto-records",
  version: 3,
  settings: {
    searchableAttributes: [...OPEN_ATTRIBUTES, "closedNames"],
    // Meilisearch unpacks these for every hit, asked for or not.
    displayedAttributes: ["id", "version", "title", "abstract", ...FACETS],
    filterableAttributes: ["code", "published", "filesPublic", "marks", "fields", ...FACETS],
    sortableAttributes: ["year", "fields", ...BY_TITLE.attributes, ...BY_ARRIVAL.attributes],
    rankingRules: ["sort", "words", "typo", "attribute", "proximity", "exactness"],
    typoTolerance: { disableOnAttributes: ["identifier"], minWordSizeForTypos: { oneTypo: 4, twoTypos: 8 } },
    faceting: { maxValuesPerFacet: 200, sortFacetValuesBy: { "*": "count", year: "alpha" } },
    pagination: { maxTotalHits: 10_000_000 },
  },
};

export const INDEXED_PARTS = {
  collection: true,
  sources: {
    select: { id: true, kind: true, document: { select: { name: true } }, listing: { select: { ontology: true } } },
  },
} as const;

/** Meilisearch's filters have no way to write a backslash before a quote, and its keys are short. */
export const facetValue = (text: string): string => [...text.replaceAll("\\", "")].slice(0, 100).join("").trim();

const wordsOf = (text: string): string[] => termKey("words", text).split(" ").filter(Boolean);

/**
 * What a fielded query looks for. A name is marked by its family name, alone and with the given name and its
 * initial, so that "Ada Quill" is not found in a byline of Ada Marsh and Tom Quill.
 */
export function marksOf(field: string, text: string): string[] {
  if (field === "identifier") return [`identifier ${termKey(field, text)}`];
  const words = wordsOf(text).map((word) => `${field} ${word}`);
  const name = field === "creator" ? nameMarks(text) : undefined;
  return name ? [...words, name.full, name.initial] : words;
}

export function nameMarks(text: string): { full: string; initial: string; hasGiven: boolean } | undefined {
  const name = parseName(text);
  const [family, given] = [wordsOf(name?.family ?? "").at(-1), wordsOf(name?.given ?? "")[0]];
  return family && given
    ? { full: `name ${family} ${given}`, initial: `initial ${family} ${given[0]}`, hasGiven: given.length > 1 }
    : undefined;
}

export function indexedRecord(record: Prisma.RecordGetPayload<{ include: typeof INDEXED_PARTS }>): object {
  const texts = allTexts(valuesOf(record));
  const {
    title,
    identifier,
    creator,
    subject,
    publisher,
    abstract,
    type,
    language,
    date,
    PDF: _link,
    relation: _links,
    ...other
  } = texts;
  const typed = Object.entries(texts).filter(([name]) => isOntologyField(name));
  const fileNames = fileNamesOf(record, record.sources);
  const marked = ["title", "creator", "subject", "publisher", "identifier"];
  return {
    id: record.id,
    code: codeOf(record.id),
    ...BY_ARRIVAL.of(record.id.slice(0, 10) + record.id.slice(-8)),
    version: record.version,
    published: isPublished(record),
    filesPublic: record.filesPublic,
    collection: record.collection.slug,
    state: record.state,
    class: record.classId ?? undefined,
    ontology: record.sources.find(({ listing }) => listing)?.listing?.ontology,
    title: title?.[0],
    ...BY_TITLE.of(termKey("words", (title?.[0] ?? "").replace(/^(?:the|an?) /i, ""))),
    year: Number(yearOf(date?.[0])) || undefined,
    identifier,
    abstract: abstract?.[0],
    ...Object.fromEntries(
      Object.entries({ creator, subject, publisher, type, language }).map(([name, values]) => [
        name,
        values?.map(facetValue),
      ]),
    ),
    other: [...Object.values(other).flat(), ...(date ?? []), ...fileNames.open],
    closedNames: fileNames.closed,
    marks: [...new Set(marked.flatMap((field) => texts[field]?.flatMap((text) => marksOf(field, text)) ?? []))].map(
      codeOf,
    ),
    fields: Object.fromEntries(
      typed.map(([name, values]) => [
        name,
        values.map((text) => (/^\d+(?:\.\d+)?$/.test(text) ? Number(text) : facetValue(text))),
      ]),
    ),
  };
}
