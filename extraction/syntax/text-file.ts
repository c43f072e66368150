import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { decodeBuffer } from "encoding-sniffer";
import { InputError, messageOf } from "../input-error.ts";

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission was denied",
};

/** Text as it was typed, whatever editor saved or pasted it: no byte order mark, `\n` line ends, composed accents. */
export function cleanText(text: string): string {
  return text
    .replace(/^\uFEFF+/, "")
    .replace(/\r+\n|\r/g, "\n")
    .normalize("NFC");
}

/** UTF-8 with a few stray bytes, as when text from an older system was pasted in. */
export function isMostlyUtf8(bytes: Buffer): boolean {
  const text = bytes.toString("utf8");
  return (text.match(/[\u0080-\ufffc]/g)?.length ?? 0) > 2 * (text.match(/\ufffd/g)?.length ?? 0);
}

/** A byte-order mark outranks the encoding that is given here. A declaration does not, since editors leave it stale. */
export function decodeText(bytes: Uint8Array): string {
  const buffer = Buffer.from(bytes);
  const userEncoding = isUtf8(buffer) || isMostlyUtf8(buffer) ? "utf-8" : "windows-1252";
  return cleanText(decodeBuffer(buffer, { userEncoding }));
}

/** No western word has so many accented letters in a row. Dashes, quotation marks and bullets do not count. */
const RUN_OF_LETTERS = /[\x80-\xff]{5,}/g;
const PUNCTUATION = /[\x85\x91-\x97\xa0\xab\xb7\xbb]/g;
const FEWEST_LETTERS = 3;
const BYTE_ORDER_MARK = /^(?:fffe|feff|efbbbf)/;
/** What Windows-1252 makes of the commonest Polish and Slovak letters. A unit such as "m³s" is no word. */
const SIGN_IN_A_WORD = /[a-ln-zA-Z][\xb3\xb9\xbe\xbf][a-z]{2}/;

/** Whether bytes that are not UTF-8 are plainly not Windows-1252 either. Which code page they are in is not guessed. */
export function isInOtherCodePage(bytes: Buffer): boolean {
  if (isUtf8(bytes) || BYTE_ORDER_MARK.test(bytes.toString("hex", 0, 3))) return false;
  const text = bytes.toString("latin1");
  const isWord = (run: string): boolean => new Set(run.replace(PUNCTUATION, "")).size >= FEWEST_LETTERS;
  return SIGN_IN_A_WORD.test(text) || (text.match(RUN_OF_LETTERS) ?? []).some(isWord);
}

export async function readTextFile(path: string): Promise<string> {
  try {
    const bytes = await readFile(path);
    const text = decodeText(bytes);
    if (text.includes("\0")) throw new Error("it is not plain text. Save it as UTF-8");
    if (isInOtherCodePage(bytes)) throw new Error("it is in an old code page. Save it as UTF-8");
    return text;
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new InputError("UNREADABLE_FILE", `Cannot read ${path}: ${cause}.`, { cause: error });
  }
}
