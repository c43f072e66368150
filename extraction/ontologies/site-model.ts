import type { Pattern } from "./language/patterns.ts";
import type { Selector } from "./language/selector.ts";

/** Where a site's records stand in its markup. */
export type SiteBoundary =
  /** Each element is a record, or each of its paragraphs is. */
  | { kind: "element" | "paragraph"; selector: Selector }
  /** Each of its lines is. With `starting`, the lines that do not match continue the one before. */
  | { kind: "line"; selector: Selector; starting?: Pattern }
  /** A record begins on the element's line, or some lines above it, and runs to the next. */
  | { kind: "from"; selector: Selector; linesAbove: number };

export const STEP_RECOGNISERS = [
  "authors",
  "date",
  "money",
  "phone",
  "email",
  "citation-title",
  "citation-authors",
  "citation-venue",
] as const;
export type StepRecogniser = (typeof STEP_RECOGNISERS)[number];

/** Places count from 1 at the start, and from -1 at the end. */
export const LAST = -1;

/** One step from a record to a value. Each narrows what the one before it left. */
export type SiteStep =
  | { kind: "element" | "above"; selector: Selector }
  | { kind: "line" | "phrase" | "take"; at: number }
  | { kind: "after" | "before" | "extract" | "split"; pattern: Pattern }
  | { kind: "link"; pattern?: Pattern }
  | { kind: "attribute"; name: string }
  | { kind: "recogniser"; name: StepRecogniser };

export type Way = SiteStep[];

/** How one site prints the records of an ontology. */
export interface Site {
  name: string;
  /** Words by which its pages are known. */
  sayings: string[];
  boundary: SiteBoundary;
  /** A chunk that matches one is no record. */
  skipped: Pattern[];
  dates?: "day-first" | "month-first";
  /** By field. The first way that gives a value is taken. Other fields are read by their data frames. */
  ways: Map<string, Way[]>;
}
