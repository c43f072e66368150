import { z } from "zod";
import type { Caller } from "../core/caller.ts";
import { checked, optionalText } from "../core/input.ts";
import { documentWithPage } from "./documents.ts";
import { fullTextOf } from "./full-text.ts";
import { type Mark, marksOn } from "./marks.ts";
import { wordsOfPage } from "./page-words.ts";
import { countMatches, patternOf } from "./terms.ts";

const MOST_TERMS = 200;
const TERMS = z.array(optionalText("A term", 1000)).max(MOST_TERMS, `There are more than ${MOST_TERMS} terms.`);

export interface PageMatches {
  page: number;
  count: number;
}

export interface Finding {
  pages: PageMatches[];
  /** The text of later pages has not been read yet. */
  pagesRead: number;
}

/** Goes through the stored text, so that a reader need not load a whole file to find something, and scans count too. */
export async function findInDocument(caller: Caller, id: string, terms: string[]): Promise<Finding> {
  const document = await documentWithPage(caller, id, 1);
  const pattern = patternOf(checked(TERMS, terms));
  const pages: PageMatches[] = [];
  if (pattern)
    for await (const range of fullTextOf(caller.library, document))
      pages.push(...range.map(({ page, text }) => ({ page, count: countMatches(text, pattern) })));
  return { pages: pages.filter(({ count }) => count > 0), pagesRead: document.textPages };
}

export async function getMarks(caller: Caller, id: string, page: number, terms: string[]): Promise<Mark[]> {
  const document = await documentWithPage(caller, id, page);
  const pattern = patternOf(checked(TERMS, terms));
  return pattern ? marksOn(await wordsOfPage(caller.library, document, page), pattern) : [];
}
