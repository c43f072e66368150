import type { Omission } from "../omission.ts";
import type { OntologySource } from "../ontologies/model.ts";
import type { Span } from "../spans.ts";
import type { Extraction } from "../values/model.ts";
import type { Repair } from "./draft.ts";
import type { MarkupPlace } from "./page/places.ts";
import type { SavedPage } from "./page/saved-page.ts";

export interface ListingRequest {
  page: SavedPage;
  /** With more than one, the best that fits is used. */
  ontologies: OntologySource[];
  /** A person chose the ontology, so the page is read with it whether or not it seems to fit. */
  chosen?: boolean;
  /** The pages that an earlier answer wanted. One without bytes could not be had. */
  linked?: { url: string; page: SavedPage | null }[];
  /** Say where in the markup each record, value and discarded chunk stands. */
  withPlaces?: boolean;
}

/** A stretch of the text of a page. */
export interface SourceSpan extends Span {
  url: string;
}

export interface ListingRecord {
  /** After rearrangement: factored values, its own text, and then any from other pages. */
  text: string;
  ownText: string;
  /** The ontology's fields and their Dublin Core. A value's span is in `text`. */
  extraction: Extraction;
  /** The values of nonlexical object sets, such as a funeral's date and place. */
  groups: Record<string, Record<string, string[]>>;
  /** Its own text first. */
  spans: SourceSpan[];
  repairs: Repair[];
  measure: number;
  /** The address of its own page. */
  link?: string;
  /** For each key of the ontology whose fields it has, their values. */
  keys: string[];
  /** If asked for. `values` is in the order of `extraction.values`; one that came from another page has null. */
  places?: { own: MarkupPlace[]; values: Record<string, (MarkupPlace | null)[]> };
}

export interface Discarded {
  text: string;
  measure: number;
  reason: string;
  /** If asked for. */
  places?: MarkupPlace[];
}

export interface Listing {
  ontology: string | null;
  /** Why there are no records, if there are none. */
  notice?: string;
  /** It fits no ontology because its content is made by scripts, so a new ontology would not help. */
  needsScripts?: boolean;
  /** The chance that the page is of that ontology. */
  fit?: number;
  /** The paper's measure of the whole page, and its estimate of the number of records. */
  measure: number;
  estimate: number;
  /** How the page was cut into chunks. */
  cut?: string;
  threshold?: number;
  records: ListingRecord[];
  discarded: Discarded[];
  /** Pages whose text might complete some records. Ask again with them in `linked`. */
  wanted: string[];
  /** Linked pages that were wanted and not read. */
  passedOver: Omission[];
  /** The page that continues this one. */
  next?: string;
}
