import type { FieldDefinition } from "../../../extraction/values/fields.ts";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import type { Clause } from "../../search/query.ts";
import { type Matching, matchingOf } from "../../search/searched-fields.ts";

export interface SearchRequest {
  query?: string | undefined;
  /** Choices among facets: any of one's values, and all of the facets. */
  filters?: Clause[] | undefined;
  /** `relevance`, `newest`, `oldest`, `title`, `added`, or a field that is not built in, with "-" before it for descending. */
  sort?: string | undefined;
  offset: number;
  limit: number;
  withFacets?: boolean | undefined;
}

/** A request once its query has been parsed. */
export interface Plan extends Omit<SearchRequest, "query" | "filters"> {
  text: string;
  notes: string[];
  clauses: Clause[];
  filters: Clause[];
  /** The records that have the query as an identifier. */
  exactIds?: string[] | undefined;
  /** Those that the caller may see. An ontology's are among them if the request names any. */
  fields: FieldDefinition[];
  /** The names of those that the caller may not. */
  hidden: string[];
}

export function matchingIn({ fields }: Pick<Plan, "fields">, name: string): Matching | undefined {
  const field = fields.find((one) => one.name === name);
  return field && matchingOf(field);
}

export interface Passage {
  documentId: string;
  page: number;
  text: string;
  /** Those of its text that matched. */
  words: string[];
}

export interface MatchedPage {
  documentId: string;
  page: number;
}

export interface Found {
  id: string;
  /** The words that matched, as the record spells them. */
  words: string[];
  passage?: Passage | undefined;
  /** Only its full text matched. */
  inTextOnly?: boolean;
}

export interface Facet {
  name: string;
  values: { value: string; count: number }[];
  /** Of a facet of numbers, or the years of one of dates. */
  min?: number | undefined;
  max?: number | undefined;
}

export interface Answer {
  found: Found[];
  total: number;
  facets: Facet[];
  /** More match than were looked at. */
  isCut?: boolean;
}

export interface SearchResult extends Omit<Answer, "found" | "isCut"> {
  hits: (Found & { record: RecordRow; terms: string[]; pages(): Promise<MatchedPage[]> })[];
  totalIsExact: boolean;
  notes: string[];
  /** Meilisearch was not there, so typos were not forgiven and only metadata was searched. */
  limited: boolean;
}
