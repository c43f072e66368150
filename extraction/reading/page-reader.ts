import { hasCode, messageOf } from "../input-error.ts";
import type { Page } from "../layout/model.ts";
import { composePage, pageFromContent } from "../layout/page.ts";
import type { Cache } from "./cache.ts";
import { needsOcr } from "./legibility.ts";
import type { Original } from "./original.ts";

/** A page as far as it can be read cheaply. */
export interface Peek {
  page: Page;
  needsOcr: boolean;
}

export async function peekAt(original: Original, number: number): Promise<Peek> {
  try {
    if (original.page) return { page: original.page(number), needsOcr: false };
    const content = await original.content(number);
    const page = pageFromContent(number, content);
    return { page, needsOcr: needsOcr(page, content) };
  } catch (error) {
    return { page: unreadable(number, error), needsOcr: false };
  }
}

/** The page from its text, or by OCR where need be. One that cannot be read comes back empty, with the cause. */
export async function readPage(original: Original, peek: Peek, cache: Cache): Promise<Page> {
  if (!peek.needsOcr) return peek.page;
  try {
    return await (await import("./ocr/page.ts")).ocrPage(original, peek.page.number, cache);
  } catch (error) {
    if (isWrongSetting(error)) throw error;
    return unreadable(peek.page.number, error);
  }
}

/** A scanned page, checked against a second reading. If that cannot be drawn, the text stands as it is. */
export async function readAgain(original: Original, page: Page, cache: Cache): Promise<Page> {
  try {
    return await (await import("./ocr/second-reading.ts")).withSecondReading(original, page, cache);
  } catch (error) {
    if (isWrongSetting(error)) throw error;
    return page;
  }
}

/** That is no fault of the page, and must not pass for a blank one. */
const isWrongSetting = (error: unknown): boolean => hasCode(error, "OCR_LANGUAGE");

/** In points. It stands in for a size that could not be read. */
const LETTER_PAGE = { width: 612, height: 792 };

function unreadable(number: number, error: unknown): Page {
  const empty = { words: [], stamps: [], images: [], rules: [] };
  return composePage({ number, ...LETTER_PAGE, turn: 0, readFrom: "text", ...empty, error: messageOf(error) });
}
