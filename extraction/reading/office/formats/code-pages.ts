import iconv from "iconv-lite";

const NAMED_CODE_PAGES: Record<number, string> = { 1200: "utf-16le", 10000: "macroman", 65001: "utf-8" };

/** By the number of a Windows code page. */
export function decodeIn(codePage: number, bytes: Buffer): string {
  const name = NAMED_CODE_PAGES[codePage] ?? `cp${codePage}`;
  return iconv.decode(bytes, iconv.encodingExists(name) ? name : "cp1252");
}
