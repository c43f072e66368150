import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream/promises";
import { InputError } from "../input-error.ts";
import type { Layout, Page } from "../layout/model.ts";
import { kindOf } from "../layout/page-kind.ts";
import { isRuledLikeForm } from "../layout/rules.ts";
import { LAYOUT_VERSION } from "../versions.ts";
import { type Cache, digestOf, NO_CACHE, openCache } from "./cache.ts";
import { isFront, isMoreToCome } from "./front-matter.ts";
import { ocrLanguages } from "./ocr/languages.ts";
import { findLibreOffice } from "./office/libreoffice/find.ts";
import { needsPages, withPassingPages } from "./office/pages.ts";
import { type Original, type Paged, withOriginal } from "./original.ts";
import { peekAt, readAgain, readPage } from "./page-reader.ts";
import { checkPageNumber } from "./render.ts";

/** How far from each end of a document its metadata is looked for. */
const FRONT_PAGES = 6;
const BACK_PAGES = 3;
/** Blank pages and wrappers aside. A form is read even past this. */
const MOST_OCR_PAGES = 2;

export interface ReadRequest extends Paged {
  /** As a person set it. */
  titlePage?: number;
  /** A library keeps its layouts itself, and only looks for one that a command has already read. */
  cache?: boolean | "look";
}

/** Reads the pages that carry a document's metadata. */
export async function readLayout({ file, rendition, titlePage, cache: cached }: ReadRequest): Promise<Layout> {
  if (rendition) return readPages({ file, rendition }, titlePage, NO_CACHE);
  const isOffice = await needsPages(file, file);
  const read = (cache: Cache): Promise<Layout> =>
    isOffice
      ? withPassingPages(file, (paged) => readPages(paged, titlePage, cache))
      : readPages({ file }, titlePage, cache);
  if (!cached) return read(NO_CACHE);
  const hash = createHash("sha256");
  if (isOffice) hash.update(`${findLibreOffice()}\0`);
  await pipeline(createReadStream(file), hash);
  const key = digestOf("layout", String(LAYOUT_VERSION), ocrLanguages().join(), String(titlePage), hash.digest());
  const cache = openCache();
  const known = await cache.get<Layout>(key);
  if (known) return known;
  if (cached === "look") return read(NO_CACHE);
  const layout = await read(cache);
  // The cause may have been the machine's, and be gone next time.
  if (!layout.pages.some((page) => page.error)) await cache.set(key, layout);
  return layout;
}

async function readPages(paged: Paged, titlePage: number | undefined, cache: Cache): Promise<Layout> {
  const layout = await withOriginal(paged, (original) => layoutOf(original, titlePage, cache));
  if (!paged.rendition) return layout;
  const { laidOut, margins, stated } = paged.rendition;
  return { ...layout, laidOut, margins, ...(stated && { stated }) };
}

async function layoutOf(original: Original, chosen: number | undefined, cache: Cache): Promise<Layout> {
  const { mediaType, pageCount } = original;
  if (chosen !== undefined) checkPageNumber(original, chosen);
  const pages = await readFront(original, chosen, cache);
  const [first] = pages;
  if (!first || pages.every((page) => page.error)) {
    throw new InputError("DAMAGED_FILE", `None of its first pages can be read: ${first?.error ?? "it has no pages."}`);
  }
  const title = chosen === undefined ? (pages.find(isFront) ?? pages.find((page) => kindOf(page) === "form")) : first;
  // An article has no form, and looking for one would double the time that it takes.
  if (!(title && kindOf(title) === "text") && !pages.some((page) => kindOf(page) === "form")) {
    pages.push(...(await findForm(original, pages, cache)));
  }
  if (title && title.readFrom !== "text") pages[pages.indexOf(title)] = await readAgain(original, title, cache);
  pages.sort((a, b) => a.number - b.number);
  const properties = await original.properties();
  return { version: LAYOUT_VERSION, mediaType, pageCount, pages, titlePage: (title ?? first).number, properties };
}

/** From the first page on, for as long as more front matter may follow. */
async function readFront(original: Original, chosen: number | undefined, cache: Cache): Promise<Page[]> {
  const pages: Page[] = [];
  const first = chosen ?? 1;
  for (let number = first; number < first + FRONT_PAGES && number <= original.pageCount; number++) {
    const peek = await peekAt(original, number);
    const front = pages.filter(isFront);
    if (peek.needsOcr && front.filter((page) => page.readFrom === "ocr").length >= MOST_OCR_PAGES) continue;
    pages.push(await readPage(original, peek, cache));
    if (!isMoreToCome(pages)) break;
  }
  return pages;
}

/** A form is first told by its ruled cells, which costs far less than reading it. */
async function findForm(original: Original, known: Page[], cache: Cache): Promise<Page[]> {
  const { pageCount } = original;
  const back = Array.from({ length: BACK_PAGES }, (_, at) => pageCount - at);
  const front = Array.from({ length: isMoreToCome(known) ? FRONT_PAGES : 0 }, (_, at) => at + 1);
  for (const number of new Set([...front, ...back])) {
    if (number < 1 || number > pageCount || known.some((page) => page.number === number)) continue;
    const peek = await peekAt(original, number);
    if (peek.needsOcr) {
      const rules = await (await import("./ocr/page.ts")).glanceAt(original, number).catch(() => undefined);
      if (!rules || !isRuledLikeForm(rules, peek.page)) continue;
    }
    const page = await readPage(original, peek, cache);
    if (kindOf(page) === "form") return [page];
  }
  return [];
}
