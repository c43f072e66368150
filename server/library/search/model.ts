import type { Clause } from "../../../common/search-address.ts";
import type { FieldDefinition } from "../../../extraction/values/fields.ts";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import type { Stretch } from "../core/paging.ts";
import type { OwnField } from "../fields/own-fields.ts";
import type { Note } from "./query/notes.ts";
import type { Leaf, Term, Tree } from "./query/tree.ts";
import type { Order } from "./records/orders.ts";

export interface SearchRequest extends Stretch {
  query?: string;
  /** Choices among facets: any of one's values, and all of the facets. */
  filters?: Clause[];
  /** `relevance`, `newest`, `oldest`, `title`, `added`, or a field that is not built in, with "-" before it for descending. */
  sort?: string;
  withFacets?: boolean;
}

export type Filter = Leaf & { kind: "value" | "range" };

/** What a request asks for, whichever engine answers it. */
export interface Plan {
  query: Tree;
  notes: Note[];
  filters: Filter[];
  /** Nothing for relevance. */
  order: Order | undefined;
  /** Those that the caller may see. An ontology's are among them if the request names any. */
  fields: FieldDefinition[];
  /** The library's own, whether or not the caller may see them. */
  own: OwnField[];
  /** The names of those that the caller may not. */
  hidden: string[];
}

export interface Listed {
  ids: string[];
  total: number;
}

/** An engine, as one caller sees it. What it cannot settle is checked against the records themselves. */
export interface Finder {
  /** It has the words of the full text. */
  readsFiles: boolean;
  /** Whether the records that possibly meet a leaf are just those that surely do. */
  settles(leaf: Leaf): boolean;
  list(tree: Tree, order: Order, stretch: Stretch): Promise<Listed>;
  /** All the records of a tree, a slice at a time and in no order. `total` is how many there are. */
  slices(tree: Tree, total: number): AsyncIterable<string[]>;
  count(trees: Tree[]): Promise<number[]>;
  /** By record: those of the phrases that it surely lacks. */
  lacking(ids: string[], phrases: Term[]): Promise<Map<string, Term[]>>;
}

export interface MatchedPage {
  documentId: string;
  page: number;
}

export interface Passage extends MatchedPage {
  text: string;
}

/** Where a record matched. */
export interface Matches {
  /** As the record spells them. */
  words: string[];
  /** The same in one spelling each, with each phrase whole. */
  terms: string[];
  passage: Passage | undefined;
}

/** Its text is read only when somebody asks where it matched. */
export interface Hit {
  id: string;
  record: RecordRow;
  matches(): Promise<Matches>;
  pages(): Promise<MatchedPage[]>;
}

export interface Facet {
  name: string;
  values: { value: string; count: number }[];
  /** Of a facet of numbers, or the years of one of dates. */
  min?: number;
  max?: number;
}

export interface SearchResult {
  hits: Hit[];
  total: number;
  /** Otherwise the total and the facets count some records that have yet to be checked. */
  totalIsExact: boolean;
  facets: Facet[];
  notes: string[];
  /** Meilisearch was not there, so typos were not forgiven and only metadata was searched. */
  limited: boolean;
}
