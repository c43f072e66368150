import type { Canvas } from "./canvas.ts";
import type { Random } from "./random.ts";

/** `bulletin` is the awkward one: its largest text is the series name, and officials stand beside the authors. */
export const STYLES = ["survey", "observatory", "memo", "thesis", "bulletin"] as const;

export type StyleName = (typeof STYLES)[number];

/** The right record for a report, in house form: a line of `recto extract`, and an example for `recto learn`. */
export interface Truth {
  title: string;
  /** "Family, Given". */
  creators: string[];
  /** ISO 8601, printed as exactly as it is given. */
  date: string;
  identifiers: string[];
  publisher: string;
  abstract: string;
}

/** What one report is about. */
export interface Topic {
  title: string;
  abstract: string;
  keywords: string;
  /** A sentence from the body that the abstract does not give away, for searches of the full text. */
  finding: string;
}

/** A cover's words, as they are printed. */
export interface CoverText {
  title: string;
  authors: string[];
  date: string;
  identifier: string;
  publisher: string;
}

/** A made-up publisher's series. */
export interface Series {
  publisher: string;
  accent: string;
  mostAuthors: number;
  identifier(year: string, serial: number): string;
  drawCover(canvas: Canvas, text: CoverText, random: Random): void;
  topics: readonly Topic[];
  /** Beginnings of titles, which a made-up place completes. */
  subjects: readonly string[];
  /** The series' usual paragraph on method. */
  method: string;
}
