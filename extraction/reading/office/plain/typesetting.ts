import { sumBy, zip } from "es-toolkit";
import { InputError } from "../../../input-error.ts";
import { inReadingOrder } from "../../../layout/lines.ts";
import type { Style } from "../../../layout/model.ts";
import { round } from "../../../numbers.ts";
import { tidy } from "../../../values/text.ts";
import { type Look, type Manuscript, type Paragraph, paragraphOf, textOfParagraph } from "../model.ts";
import { widthOfText } from "./font.ts";

/** About 3,000 pages. */
const MOST_CHARACTERS = 10_000_000;

// In points.
const PAPER = { width: 595, height: 842 };
const SLIDE = { width: 720, height: 540 };
const MARGIN = 56;
const SIZES = { usual: 11, least: 6, most: 48, ofMargins: 9 };
const MOST_SPACE = 200;
// In ems.
const LEADING = 1.25;
const SPACE = 0.28;
const TAB = 1.5;
const RAISED = { size: 0.65, by: 0.35 };

export interface SetWord extends Style {
  text: string;
  left: number;
  baseline: number;
  width: number;
}

export interface PlainPage {
  width: number;
  height: number;
  words: SetWord[];
}

/** A word that has no place yet. */
interface UnplacedWord extends Style {
  text: string;
  width: number;
  /** From the piece before. */
  gap: number;
  rise: number;
}

export function checkLength(characters: number): void {
  if (characters > MOST_CHARACTERS)
    throw new InputError("TOO_LARGE", "The text is longer than the limit of 10 million characters.");
}

/** Sets a text on pages, in one column and one typeface. Its headers and footers stand once, at the end. */
export function* typeset({ paragraphs, margins, isOfSlides }: Manuscript): Iterable<PlainPage> {
  checkLength(sumBy(paragraphs, (paragraph) => textOfParagraph(paragraph).length));
  const paper = isOfSlides ? SLIDE : PAPER;
  const measure = paper.width - 2 * MARGIN;
  const marginal = [...new Set(margins)].map((text) => paragraphOf(text, { size: SIZES.ofMargins, spaceBefore: 12 }));
  let words: SetWord[] = [];
  let top = MARGIN;
  let isFull = false;
  for (const paragraph of [...paragraphs, ...marginal]) {
    const { alignment, spaceBefore = 0, spaceAfter = 0, newPage = false } = paragraph.look;
    isFull ||= newPage;
    top += Math.min(spaceBefore, MOST_SPACE);
    for (const line of linesOf(paragraph, measure)) {
      if (line === "new page") isFull = true;
      if (line === "new page") continue;
      const size = line.reduce((most, piece) => Math.max(most, piece.size), 0) || styleOf(paragraph.look).size;
      if (isFull || top + size > paper.height - MARGIN) {
        if (words.length > 0) yield { ...paper, words };
        words = [];
        top = MARGIN;
        isFull = false;
      }
      const spare = measure - sumBy(line, ({ gap, width }) => gap + width);
      const left = MARGIN + (alignment === "centre" ? spare / 2 : alignment === "right" ? spare : 0);
      words.push(...placed(line, left, top + size));
      top += LEADING * size;
    }
    top += Math.min(spaceAfter, MOST_SPACE);
  }
  if (words.length > 0) yield { ...paper, words };
}

function styleOf({ size = SIZES.usual, bold = false, italic = false }: Look): Style {
  return { size: Math.min(Math.max(size, SIZES.least), SIZES.most), bold, italic };
}

function placed(line: UnplacedWord[], start: number, baseline: number): SetWord[] {
  let left = start;
  // The turning that gives the order of reading from that of print also gives the reverse.
  return zip(inReadingOrder(line), line).map(([{ text, size, bold, italic, width, rise }, { gap }]) => {
    left += gap;
    const word = { text, size, bold, italic, left: round(left), baseline: round(baseline - rise), width: round(width) };
    left += width;
    return word;
  });
}

function* linesOf(paragraph: Paragraph, measure: number): Iterable<UnplacedWord[] | "new page"> {
  let line: UnplacedWord[] = [];
  let filled = 0;
  for (const piece of piecesOf(paragraph, measure)) {
    if (typeof piece === "string" || (line.length > 0 && filled + piece.gap + piece.width > measure)) {
      yield line;
      line = [];
      filled = 0;
    }
    if (piece === "\f") yield "new page";
    if (typeof piece === "string") continue;
    if (line.length === 0) piece.gap = 0;
    line.push(piece);
    filled += piece.gap + piece.width;
  }
  yield line;
}

/** Words, and the breaks between them. A word may be spread over several runs, and has the style of its first. */
function piecesOf({ runs, look }: Paragraph, measure: number): (UnplacedWord | "\n" | "\f")[] {
  const found: ({ text: string; look: Look; gap: number } | "\n" | "\f")[] = [];
  let gap = 0;
  for (const run of runs) {
    const own = { ...look, ...run.look };
    for (const [text] of run.text.matchAll(/\S+|\s/g)) {
      const last = found.at(-1);
      if (text === "\n" || text === "\f") found.push(text);
      else if (/\s/.test(text)) gap = Math.max(gap, text === "\t" ? TAB : SPACE);
      else if (gap === 0 && typeof last === "object" && !last.look.raised === !own.raised) last.text += text;
      else {
        found.push({ text, look: own, gap });
        gap = 0;
      }
    }
  }
  return found.flatMap((word): (UnplacedWord | "\n" | "\f")[] => {
    if (typeof word === "string") return [word];
    const full = styleOf(word.look);
    const style = word.look.raised ? { ...full, size: round(RAISED.size * full.size) } : full;
    const place = { gap: word.gap * full.size, rise: word.look.raised ? RAISED.by * full.size : 0 };
    return cutToFit(tidy(word.text), style, measure).map((text) => ({
      text,
      width: widthOfText(text, style),
      ...style,
      ...place,
    }));
  });
}

/** For a long address, and for scripts that have no spaces. */
function cutToFit(word: string, style: Style, measure: number): string[] {
  if (widthOfText(word, style) <= measure) return word ? [word] : [];
  const parts = [""];
  let filled = 0;
  for (const letter of word) {
    const width = widthOfText(letter, style);
    if (filled + width > measure) {
      parts.push("");
      filled = 0;
    }
    parts[parts.length - 1] += letter;
    filled += width;
  }
  return parts;
}
