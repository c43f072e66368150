import type { NonEmpty } from "../../common/non-empty.ts";
import type { OfficeType } from "../reading/office/kinds.ts";
import type { Values } from "../values/model.ts";

/** In points from the top left corner of the page, once it has been turned upright. */
export interface Box {
  left: number;
  top: number;
  right: number;
  bottom: number;
}

export type Alignment = "left" | "centre" | "right" | "justified";

export interface Style {
  /** Type size in points. On a scan it is an estimate, so compare a line's size, with a tolerance. */
  size: number;
  bold: boolean;
  italic: boolean;
  /** The typeface's name without its subset prefix. Unknown on scans, and on pages read without graphics. */
  font?: string;
}

export interface Word extends Style {
  text: string;
  box: Box;
  /** A superscript, such as the mark that ties an author to an affiliation. */
  raised?: boolean;
  /** From 0 to 1, where OCR read the word. */
  confidence?: number;
  /** What the other of two readings has here, where neither is clearly the better. */
  otherReading?: string;
}

/** Words on one baseline with no column gap between them. Its style is that of most of its characters. */
export interface Line extends Style {
  /** As a person would read it, without the raised marks. */
  text: string;
  box: Box;
  words: NonEmpty<Word>;
}

/** Neighbouring lines that belong together: a paragraph, a heading, an address. */
export interface Block {
  box: Box;
  alignment: Alignment;
  lines: NonEmpty<Line>;
}

export interface Page {
  /** Counted from 1. */
  number: number;
  width: number;
  height: number;
  /** Degrees clockwise by which the page as displayed was turned to stand upright. */
  turn: 0 | 90 | 180 | 270;
  /** Degrees clockwise by which a crooked scan was then levelled. `toRegion` allows for it. */
  skew?: number;
  /** `text`: born digital. `hidden-text`: a scan with someone else's OCR. `ocr`: read by Tesseract here. */
  readFrom: "text" | "hidden-text" | "ocr";
  /** In reading order. */
  blocks: Block[];
  /** Text that runs across the rest, such as a stamp in the margin, and the numbers of lines. */
  stamps: Line[];
  images: Box[];
  rules: Box[];
  /** Why this page could not be read. The others still count. */
  error?: string;
}

/** What the file says of itself, which is wrong more often than right. */
export interface Properties {
  title?: string;
  author?: string;
  subject?: string;
  keywords?: string;
  language?: string;
  created?: string;
}

/** Plain JSON, so that it can be stored and passed between processes. */
export interface Layout {
  /** The `LAYOUT_VERSION` that made it. */
  version?: number;
  mediaType: "application/pdf" | "image/tiff" | "image/png" | "image/jpeg" | OfficeType;
  pageCount: number;
  /** Only the pages that were read for metadata, in page order. */
  pages: Page[];
  /** The number of the page that is classified and shown as the cover. */
  titlePage: number;
  properties: Properties;
  /** Of an office document: whether LibreOffice made its pages. Otherwise they have only its text. */
  laidOut?: boolean;
  /** Of an office document: the lines of its headers, footers and watermarks, whatever page they are on. */
  margins?: string[];
  /** Of an EPUB: its own catalogue entry. */
  stated?: Values;
}
