import { browse, type BrowseEntry } from "../../library/search/browse.ts";
import type { Facet, Hit, MatchedPage, Passage, SearchRequest, SearchResult } from "../../library/search/model.ts";
import { search } from "../../library/search/search.ts";
import { builder, withoutNulls, described, maybe, needed } from "../builder.ts";
import { byKey, connectionOf, limitOf, offsetOf, pageArguments } from "../connections.ts";
import { RecordType } from "../records/records.ts";

const FilterInput = builder.inputType("FilterInput", {
  description: "A choice among a facet's values, or a range of them.",
  fields: (t) => ({
    facet: t.string(
      needed(
        "collection, creator, year, type, publisher, subject, language, series, licence, ontology, state, class, a field of an ontology, or one of the library's own that is a facet.",
      ),
    ),
    values: t.stringList(described("Any of these.")),
    min: t.float(described("At least this.")),
    max: t.float(described("At most this.")),
  }),
});

export const SearchInput = builder.inputType("SearchInput", {
  description: "What to find.",
  fields: (t) => ({
    query: t.string(described("As in `search`.")),
    filters: t.field({ type: [FilterInput], description: "All of these must hold." }),
  }),
});

export function searchOf(input: typeof SearchInput.$inferInput): Pick<SearchRequest, "query" | "filters"> {
  const { query, filters } = withoutNulls(input);
  return {
    query,
    filters: filters?.map(({ facet: field, values, min, max }) => (values ? { field, values } : { field, min, max })),
  };
}

const PassageType = builder.objectRef<Passage>("Passage").implement({
  description: "Where a search matched in the full text.",
  fields: (t) => ({
    documentId: t.exposeID("documentId", described("The document.")),
    page: t.exposeInt("page", described("From 1.")),
    text: t.exposeString("text", described("Plain text around the match.")),
  }),
});

const PageType = builder.objectRef<MatchedPage>("MatchedPage").implement({
  description: "A page on which a search matched.",
  fields: (t) => ({
    documentId: t.exposeID("documentId", described("The document.")),
    page: t.exposeInt("page", described("From 1.")),
  }),
});

const HitType = builder.objectRef<Hit>("Hit").implement({
  description: "A record that a search found.",
  fields: (t) => ({
    record: t.expose("record", { type: RecordType, description: "The record." }),
    words: t.stringList({
      description: "The words that matched, as the record spells them, for marking.",
      resolve: async (hit) => (await hit.matches()).words,
    }),
    terms: t.stringList({
      description:
        "What to mark: each word that matched, and each phrase whole. Compare them without case, accents and punctuation.",
      resolve: async (hit) => (await hit.matches()).terms,
    }),
    pages: t.field({
      type: [PageType],
      description:
        "Every page of its files that has any of the words or phrases, in order. They are looked for only when this is asked for.",
      resolve: (hit) => hit.pages(),
    }),
    passage: t.field({
      type: PassageType,
      ...maybe("Its best passage, if the full text matched."),
      resolve: async (hit) => (await hit.matches()).passage,
    }),
  }),
});

const CountType = builder.objectRef<Facet["values"][number]>("FacetValue").implement({
  description: "A value of a facet.",
  fields: (t) => ({
    value: t.exposeString("value", described("As a filter takes it.")),
    count: t.exposeInt("count", described("How many records have it.")),
  }),
});

const FacetType = builder.objectRef<Facet>("Facet").implement({
  description: "How the records found divide by one field.",
  fields: (t) => ({
    name: t.exposeString("name", described("As a filter takes it.")),
    values: t.field({
      type: [CountType],
      description: "The commonest first. Years are all given, and in order.",
      args: { first: t.arg.int({ ...needed("How many."), defaultValue: 20 }) },
      resolve: ({ name, values }, { first }) => (name === "year" ? values : values.slice(0, limitOf(first))),
      complexity: { field: 1, multiplier: 1 },
    }),
    min: t.exposeFloat("min", maybe("The least, of a field of numbers. Of dates, the first year.")),
    max: t.exposeFloat("max", maybe("The greatest, of a field of numbers. Of dates, the last year.")),
  }),
});

const ResultType = builder.objectRef<SearchResult & { end: number }>("SearchResult").implement({
  description: "A stretch of what a search found.",
  fields: (t) => ({
    hits: t.expose("hits", {
      type: [HitType],
      description:
        "By relevance, matches in the title come first, then those in other metadata, and then those in the full text.",
    }),
    total: t.exposeInt("total", described("How many records it found in all.")),
    totalIsExact: t.exposeBoolean(
      "totalIsExact",
      described(
        "Otherwise more records had a phrase's words than were checked, and `total` and the facets' counts are estimates. The hits are right all the same.",
      ),
    ),
    notes: t.exposeStringList(
      "notes",
      described("A sentence on each part of the query that was not understood, and how it was taken."),
    ),
    next: t.string({
      ...maybe("Give it as `after` for the next stretch. It is the number of hits so far."),
      resolve: ({ end, total }) => (end < total ? String(end) : null),
    }),
    facets: t.expose("facets", {
      type: [FacetType],
      description: "Empty unless `withFacets` was given, and while search is limited.",
    }),
    limited: t.exposeBoolean(
      "limited",
      described("Meilisearch is not there, so typos are not forgiven and the full text is not searched."),
    ),
  }),
});

export const EntryType = builder.objectRef<BrowseEntry>("IndexEntry").implement({
  description: "An entry of an alphabetical index.",
  fields: (t) => ({
    text: t.exposeString("text", described("A name, a subject or a year.")),
    count: t.exposeInt("count", described("How many records have it.")),
  }),
});

const IndexType = builder.enumType("Index", {
  description: "What can be browsed by.",
  values: {
    CREATOR: { value: "creator" },
    SUBJECT: { value: "subject" },
    PUBLISHER: { value: "publisher" },
    YEAR: { value: "year" },
  } as const,
});

builder.queryFields((t) => ({
  search: t.field({
    type: ResultType,
    description: "Searches metadata and full text.",
    args: {
      ...pageArguments,
      query: t.arg.string(
        described(
          'Words, "phrases", OR, NOT or -, brackets, and fields such as `creator:"Ada Quill" year:>=2003`. Empty finds everything.',
        ),
      ),
      filters: t.arg({ type: [FilterInput], description: "All of these must hold." }),
      sort: t.arg.string(
        described(
          "relevance, newest, oldest, title, added, a field of an ontology, or a number or date of the library's own, with `-` before it for descending.",
        ),
      ),
      withFacets: t.arg.boolean(described("Also count the facets. With `first: 0`, they are counted alone.")),
    },
    async resolve(_, args, { caller }) {
      const offset = offsetOf(args.after);
      const limit = limitOf(args.first);
      const { sort, withFacets } = withoutNulls(args);
      const found = await search(caller, { ...searchOf(args), sort, withFacets, offset, limit });
      return { ...found, end: offset + limit };
    },
  }),
  browse: t.field({
    type: connectionOf(EntryType),
    description: "An alphabetical index, in which accents and case do not count.",
    args: {
      ...pageArguments,
      index: t.arg({ type: IndexType, ...needed("Which.") }),
      from: t.arg.string(described("The letters at which to start.")),
      collection: t.arg.string(described("Only in the collection with this slug.")),
    },
    resolve: (_, args, { caller }) =>
      byKey(args, (paging) => browse(caller, { ...withoutNulls(args), ...paging, field: args.index })),
  }),
}));
