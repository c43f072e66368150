import { isUtf8 } from "node:buffer";
import { load } from "cheerio";
import type { Document } from "domhandler";
import { adapter } from "parse5-htmlparser2-tree-adapter";
import { InputError } from "../../input-error.ts";
import { decodeText } from "../../syntax/text-file.ts";
import { countOf } from "../../values/text.ts";
import { checkPageSize, type SavedPage } from "./saved-page.ts";

/** Parsing slows with the square of the depth. Old pages that never close a font reach a few hundred. */
const MAX_DEPTH = 1000;
const SAMPLE_BYTES = 512;

/**
 * Real pages claim UTF-8 and are in Windows-1252, or are in UTF-8 with a letter cut in two. Their readers cannot save
 * them again as they could a file of their own, so these alone are told apart, by how much of them is UTF-8.
 */
function fallbackFor(bytes: Uint8Array): string {
  if (isUtf8(bytes)) return "utf-8";
  const text = new TextDecoder().decode(bytes);
  return countOf(text, /[\u0080-\ufffc]/g) > 2 * countOf(text, /\ufffd/g) ? "utf-8" : "windows-1252";
}

/** Reads markup as a browser would, broken or not. */
export function parseHtml(page: Omit<SavedPage, "url">): Document {
  checkPageSize(page.bytes.length);
  const html = decodeText(page.bytes, fallbackFor(page.bytes), page.charset);
  const opening = html.slice(0, SAMPLE_BYTES);
  if (!/\S/.test(html)) throw new InputError("EMPTY_FILE", "The file is empty.");
  if (opening.startsWith("%PDF-")) throw new InputError("NOT_A_PAGE", "The file is a PDF, not a web page.");
  if (opening.split("\0").length > 4)
    throw new InputError("NOT_A_PAGE", "The file is not a web page. If it is one, save it as UTF-8.");
  let depth = 0;
  const treeAdapter = {
    ...adapter,
    onItemPop(): void {
      depth--;
    },
    onItemPush(): void {
      depth++;
      if (depth <= MAX_DEPTH) return;
      throw new InputError("PAGE_TOO_DEEP", `The page nests elements deeper than the limit of ${MAX_DEPTH}.`);
    },
  };
  return load(html, { treeAdapter }).root()[0]!;
}
