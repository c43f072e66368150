import type { Field } from "../values/model.ts";
import type { Lexicon } from "./language/lexicon.ts";
import type { Pattern } from "./language/patterns.ts";
import type { Site } from "./site-model.ts";

export const VALUE_TYPES = ["text", "number", "money", "date", "name", "phone", "link"] as const;
export type ValueType = (typeof VALUE_TYPES)[number];

/** These find values anywhere in a page, so the measure can count them. */
export const PAGE_RECOGNISERS = [
  "name",
  "authors",
  "date",
  "money",
  "phone",
  "email",
  "prose",
  "marked",
  "document",
] as const;
/** These need to know where a record begins and ends. */
export const RECORD_RECOGNISERS = [
  "heading",
  "spare-phrase",
  "citation-title",
  "citation-authors",
  "citation-venue",
  "entry-title",
  "entry-authors",
  "entry-number",
  "entry-date",
  "entry-link",
] as const;
export type PageRecogniser = (typeof PAGE_RECOGNISERS)[number];
export type RecordRecogniser = (typeof RECORD_RECOGNISERS)[number];

export const CASES = ["insensitive", "sensitive", "capital"] as const;
export type Case = (typeof CASES)[number];

/** Where a value can be found. */
export type Finder =
  | { kind: "extract"; pattern: Pattern; context?: Pattern }
  | { kind: "lexicon"; lexicon: Lexicon }
  | { kind: "recogniser"; name: PageRecogniser }
  | { kind: "record"; name: RecordRecogniser }
  | { kind: "link"; pattern: Pattern };

/** A test of the text on one side of a value. */
export interface SideCondition {
  side: "follows" | "precedes";
  wanted: boolean;
  pattern: Pattern;
}

/** One way in which a field's values are written. */
export interface Constant {
  finder: Finder;
  /** From 0 to 1: how sure a match makes us. */
  weight: number;
  case: Case;
  conditions: SideCondition[];
  /** The value comes straight after one of this field, as a model does after a make. */
  followsField?: string;
  /** The value is the whole phrase in which the match stands. */
  wholePhrase: boolean;
  nearKeyword: boolean;
  except: Pattern[];
  substitutions: { pattern: Pattern; text: string }[];
  multiply: number;
  /** In words, for a value's origin. */
  rule: string;
}

/** A lexical object set with its data frame. */
export interface ObjectSet {
  name: string;
  /** Its place in the ontology's vectors. */
  index: number;
  /** How many values a record has on average, and at most. */
  average: number;
  max: number;
  /** The nonlexical object set that it describes, where that is not the record itself. */
  group?: string;
  /** Whether one record, or one of its groups, holds a single value. */
  single: boolean;
  maxLength: number;
  type: ValueType;
  unit?: string;
  range?: { min: number; max: number };
  /** `never`: each record states its own. `owner`: the person in the page's heading belongs to every record. */
  factor: "headings" | "never" | "owner";
  constants: Constant[];
  keywords: Pattern[];
  /** Column headings, labels and class names that announce a value. */
  labels: Pattern[];
  except: Pattern[];
}

/** Words that mark a chunk as something else, unless it has a value of one of the fields. */
export interface Rejection {
  finder: Extract<Finder, { kind: "extract" | "lexicon" }>;
  unless: string[];
}

/** A text that is, or is not, a record. The discard threshold is learned from these. */
export interface Example {
  text: string;
  keep: boolean;
}

export interface Ontology {
  name: string;
  /** The object set of interest. */
  object: string;
  fields: ObjectSet[];
  /** Words that a page of such records uses. */
  keywords: Pattern[];
  /** Most records of a fitting page have a value of at least one field of each list. */
  required: string[][];
  rejections: Rejection[];
  /** Each list of fields tells a record from all others. */
  keys: string[][];
  examples: Example[];
  sites: Site[];
  /** Each form is text with field names in braces. */
  dublinCore: { element: Field; forms: string[] }[];
}

/** An ontology as it is stored and passed between processes. */
export interface OntologySource {
  name: string;
  source: string;
  /** An admin's keep and discard decisions. */
  decisions?: Example[];
}
