import { textsOf } from "../values/text.ts";
import { joinLines } from "../words/english.ts";
import type { Block, Layout, Line, Page } from "./model.ts";

/** A page's lines in reading order. */
export const linesOf = (page: Page): Line[] => page.blocks.flatMap((block) => block.lines);

/** The same, each with the block that it is in. */
export const linesInBlocks = (page: Page): { line: Line; block: Block }[] =>
  page.blocks.flatMap((block) => block.lines.map((line) => ({ line, block })));

export function pageOf(layout: Layout, number: number): Page | undefined {
  return layout.pages.find((page) => page.number === number);
}

/** The title page is always among a layout's pages. */
export function titlePageOf(layout: Layout): Page {
  const page = pageOf(layout, layout.titlePage);
  if (!page) throw new Error(`The layout lacks its title page, ${layout.titlePage}.`);
  return page;
}

/** Blocks as paragraphs, a line each. */
export function textOf(page: Page): string {
  return [...page.blocks.map((block) => joinLines(textsOf(block.lines))), ...textsOf(page.stamps)].join("\n");
}
