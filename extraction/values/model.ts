import type { StoredDoubt } from "./doubts/doubts.ts";
import { BUILT_IN, READABLE } from "./fields.ts";
import type { Qualifiers } from "./qualifiers.ts";

export type Field = keyof typeof READABLE;

/** The built-in fields that can be read from a source. */
export const FIELDS = Object.keys(READABLE) as Field[];

export const isField = (name: string): name is Field => (FIELDS as readonly string[]).includes(name);

/** Fields that hold at most one value. A subtitle is part of its title. */
export const SINGLE_FIELDS: ReadonlySet<string> = new Set(
  BUILT_IN.filter(({ repeatable }) => !repeatable).map(({ name }) => name),
);

/** The fields that a record's confidence speaks of, and that confirming it verifies even when they are empty. */
export const MAIN_FIELDS = ["title", "creator", "date", "identifier"] as const;
export const isMainField = (name: string): boolean => MAIN_FIELDS.some((main) => main === name);
/** Fields whose values are the names of people or bodies. */
export const NAME_FIELDS: ReadonlySet<string> = new Set<Field>(["creator", "contributor"]);
/** Fields whose value is a bare number, which shares its line with others. */
export const COUNT_FIELDS: ReadonlySet<string> = new Set<Field>(["volume", "issue", "pages", "seriesNumber"]);

/** A rectangle in fractions of the upright page, so that it fits a page image of any size. */
export interface Region {
  x: number;
  y: number;
  width: number;
  height: number;
}

export interface Origin {
  /** What chose the value, in words that a cataloguer can follow: "largest text on the title page". */
  rule: string;
  page?: number;
  box?: Region;
  /** Where it stands in the text of a listing's record. */
  span?: { start: number; end: number };
  /** The value is a link of a saved page whose site is not known, and so is a bare path. */
  isLocalLink?: true;
}

export interface Value extends Qualifiers {
  /** In house form. */
  text: string;
  printed: string;
  origin: Origin;
  /** From 0 to 1. */
  confidence: number;
  doubts: StoredDoubt[];
}

/** By field. Beside `FIELDS`, a listing's record has its ontology's fields, whose names begin with a capital. */
export type Values = Partial<Record<string, Value[]>>;

/** Values in house form, by field. */
export type Texts = Partial<Record<string, string[]>>;

/** A value that was given, and not read from a page. */
export function statedValue(text: string, rule: string): Value {
  return { text, printed: text, origin: { rule }, confidence: 1, doubts: [] };
}

export const isOntologyField = (name: string): boolean => /^\p{Lu}/u.test(name);

/** All that was read for one record from one source. */
export interface Extraction {
  values: Values;
  /** The runners-up, best first, for a person to choose from. */
  alternatives: Values;
  /** The best values of fields that are left empty because those are not likely right. They also lead `alternatives`. */
  offered?: Values;
  /** By field: the chance that it is right as it stands, be it empty. */
  confidences?: Partial<Record<string, number>>;
  /** The chance that title, creators, date and main identifier are all right. */
  confidence: number;
  doubts: StoredDoubt[];
  /** The `READER_VERSION` that read a document. */
  version?: number;
  /** The restriction stamp or limited distribution statement, as printed, if there is one. */
  restriction?: string;
  /** Where its class has a template: whether that gave valid values. Many failures mean that the layout has drifted. */
  fitsTemplate?: boolean;
}

/** A collection starts with this threshold, and commands without a library use it. */
export const DEFAULT_THRESHOLD = 0.9;

/** Whether a record may be published without a person. */
export function isAccepted(extraction: Pick<Extraction, "confidence" | "restriction">, threshold: number): boolean {
  return extraction.confidence >= threshold && extraction.restriction === undefined;
}
