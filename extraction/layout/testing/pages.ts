import { mapNonEmpty, splitAt } from "../../../common/non-empty.ts";
import { toBlock } from "../blocks.ts";
import { boxOnBaseline, ASCENT } from "../content.ts";
import { toLine } from "../lines.ts";
import type { Block, Layout, Line, Page, Word } from "../model.ts";

const WIDTH = 612;
const HEIGHT = 792;

interface TextPosition {
  top: number;
  /** Without `left` or `right`, the text is centred on the page. */
  left?: number;
  right?: number;
  size?: number;
  bold?: boolean;
  italic?: boolean;
  font?: string;
}

/** A line whose letters are half an em wide. A word that starts with ^ is raised: "Ada Quill ^1". */
export function line(
  text: string,
  { top, left, right, size = 10, bold = false, italic = false, font }: TextPosition,
): Line {
  const width = (text.length * size) / 2;
  const start = left ?? (right === undefined ? (WIDTH - width) / 2 : right - width);
  const words = [...text.matchAll(/\S+/g)].map(({ 0: word, index }): Word => {
    const box = boxOnBaseline(
      start + (index * size) / 2,
      start + ((index + word.length) * size) / 2,
      top + ASCENT * size,
      size,
    );
    return {
      text: word.replace(/^\^/, ""),
      box,
      size,
      bold,
      italic,
      ...(font && { font }),
      ...(word[0] === "^" && { raised: true }),
    };
  });
  return toLine(words);
}

/** A single-spaced block, with a line for each line of the text. */
export function block(text: string, place: TextPosition): Block {
  const pitch = 1.2 * (place.size ?? 10);
  return toBlock(
    mapNonEmpty(splitAt(text, "\n"), (each, index) => line(each, { ...place, top: place.top + index * pitch })),
    WIDTH,
  );
}

/** A Letter page, with its blocks in the order given. */
export function page(blocks: Block[], rest: Partial<Page> = {}): Page {
  return {
    number: 1,
    width: WIDTH,
    height: HEIGHT,
    turn: 0,
    readFrom: "text",
    blocks,
    stamps: [],
    images: [],
    rules: [],
    ...rest,
  };
}

/** Numbers the pages from 1, except those that were given a later number. */
export function layout(pages: Page[], rest: Partial<Layout> = {}): Layout {
  const numbered = pages.map((each, index) => ({ ...each, number: Math.max(each.number, index + 1) }));
  return {
    mediaType: "application/pdf",
    pageCount: numbered.at(-1)?.number ?? 0,
    pages: numbered,
    titlePage: numbered[0]?.number ?? 1,
    properties: {},
    ...rest,
  };
}
