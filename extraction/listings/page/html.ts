import { isUtf8 } from "node:buffer";
import { load } from "cheerio";
import type { Document } from "domhandler";
import { getEncoding } from "encoding-sniffer";
import iconv from "iconv-lite";
import { adapter } from "parse5-htmlparser2-tree-adapter";
import { InputError } from "../../input-error.ts";
import { cleanText, decodeText, isMostlyUtf8 } from "../../syntax/text-file.ts";
import { checkPageSize, type SavedPage } from "./saved-page.ts";

/** Parsing slows with the square of the depth. Old pages that never close a font reach a few hundred. */
const MAX_DEPTH = 1000;
/** Browsers look in the first kilobyte, but pages put their scripts first. */
const DECLARATION_BYTES = 8192;
const SAMPLE_BYTES = 512;

/** Declarations are often wrong, so the bytes decide wherever they can: UTF-16 and UTF-8 are unmistakable. */
function decodeHtml({ bytes, charset }: Omit<SavedPage, "url">): string {
  const buffer = Buffer.from(bytes.buffer, bytes.byteOffset, bytes.length);
  // A server may send UTF-16 with no byte-order mark.
  if (buffer.subarray(0, 2).includes(0)) return cleanText(iconv.decode(buffer, "utf16"));
  if (buffer.subarray(0, SAMPLE_BYTES).includes(0) || isUtf8(buffer)) return decodeText(buffer);
  const declared = getEncoding(buffer, { transportLayerEncodingLabel: charset, maxBytes: DECLARATION_BYTES });
  const legacy = /^utf/i.test(declared) || !iconv.encodingExists(declared) ? "windows-1252" : declared;
  return iconv.decode(buffer, isMostlyUtf8(buffer) ? "utf-8" : legacy).normalize("NFC");
}

/** Reads markup as a browser would, broken or not. */
export function parseHtml(page: Omit<SavedPage, "url">): Document {
  checkPageSize(page.bytes.length);
  const html = decodeHtml(page);
  const opening = html.slice(0, SAMPLE_BYTES);
  if (!/\S/.test(html)) throw new InputError("EMPTY_FILE", "The file is empty.");
  if (opening.startsWith("%PDF-") || opening.split("\0").length > 4) {
    throw new InputError("NOT_A_PAGE", `The file is ${opening.startsWith("%PDF-") ? "a PDF, " : ""}not a web page.`);
  }
  let depth = 0;
  const treeAdapter = {
    ...adapter,
    onItemPop: (): void => void depth--,
    onItemPush(): void {
      if (++depth <= MAX_DEPTH) return;
      throw new InputError("PAGE_TOO_DEEP", `The page nests elements deeper than the limit of ${MAX_DEPTH}.`);
    },
  };
  return load(html, { treeAdapter }).root()[0]!;
}
