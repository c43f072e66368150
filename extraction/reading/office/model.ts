import type { Properties } from "../../layout/model.ts";
import type { Values } from "../../values/model.ts";
import { textsOf } from "../../values/text.ts";
import type { OfficeFormat, OfficeType } from "./kinds.ts";

/** What a format says of a paragraph or of some of its letters. Measures are in points. */
export interface Look {
  size?: number;
  bold?: boolean;
  italic?: boolean;
  raised?: boolean;
  hidden?: boolean;
  alignment?: "left" | "centre" | "right";
  spaceBefore?: number;
  spaceAfter?: number;
  newPage?: boolean;
}

export interface TextRun {
  /** "\n" ends a line and "\f" a page. */
  text: string;
  look: Look;
}

export interface Paragraph {
  runs: TextRun[];
  look: Look;
}

/** A document's text before it has pages. It has no comments, no speaker's notes and nothing that was deleted. */
export interface Manuscript {
  paragraphs: Paragraph[];
  /** The lines of its headers, footers and watermarks. */
  margins: string[];
  properties: Properties;
  stated?: Values;
  hasPictures?: boolean;
  isOfSlides?: boolean;
}

/** An office document, an EPUB or a text, once it has been opened. */
export interface OfficeFile {
  format: OfficeFormat;
  /** Throws an `InputError` where only LibreOffice can read the format. */
  read(): Promise<Manuscript>;
  /** Itself without tracked deletions, links to other files, or fields that change, such as today's date. */
  cleanCopy?(): Promise<Uint8Array>;
}

/** What is known of such a file once it has been given pages. Those are in a file of their own. */
export interface Rendition extends Pick<Manuscript, "margins" | "properties" | "stated"> {
  mediaType: OfficeType;
  /** LibreOffice made the pages, as a PDF. Otherwise they are plain pages, which have only the text. */
  laidOut: boolean;
}

/** By a style's name or id. */
export type Styles = (name: string) => Look;
/** No style is based on more than so many others. */
export const DEEPEST_STYLE = 20;
export const TWIPS_IN_A_POINT = 20;

/** Word and OpenDocument have the same names for it. */
export function alignmentOf(name: string | undefined): Look["alignment"] {
  if (name === undefined) return undefined;
  if (name === "center") return "centre";
  return name === "right" || name === "end" ? "right" : "left";
}

export const paragraphOf = (text: string, look: Look = {}): Paragraph => ({ runs: [{ text, look: {} }], look });

export const textOfParagraph = ({ runs }: Paragraph): string => textsOf(runs).join("");

/** A table's row is one line where its cells allow that, so that a label stays beside its value. */
export function rowOf(cells: Paragraph[][]): Paragraph[] {
  const paragraphs = cells.flat();
  if (cells.length < 2 || paragraphs.length > cells.length) return paragraphs;
  const runs = paragraphs.flatMap(({ runs: own, look }) => [
    ...own.map((run) => ({ ...run, look: { ...look, ...run.look } })),
    { text: "\t", look },
  ]);
  return [{ runs, look: { spaceAfter: 3 } }];
}

/** Later ones outrank earlier ones, in what they say at all. */
export function merged(...looks: (Look | undefined)[]): Look {
  const said = looks.flatMap((look) => Object.entries(look ?? {}));
  return Object.fromEntries(said.filter(([, value]) => value !== undefined && !Number.isNaN(value)));
}
