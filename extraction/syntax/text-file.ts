import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import { decodeBuffer } from "encoding-sniffer";
import { encodingOf } from "../../common/encoding.ts";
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

/** `fallback` is for bytes whose encoding `encodingOf` cannot tell. */
export function decodeText(bytes: Uint8Array, fallback = "windows-1252", declared?: string): string {
  const userEncoding = encodingOf(bytes, { isUtf8: isUtf8(bytes), declared }) ?? fallback;
  return cleanText(decodeBuffer(Buffer.from(bytes), { userEncoding }));
}

export async function readTextFile(path: string): Promise<string> {
  try {
    const text = decodeText(await readFile(path));
    if (text.includes("\0")) throw new Error("it is not plain text. Save it as UTF-8");
    return text;
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new InputError("UNREADABLE_FILE", `Cannot read ${path}: ${cause}.`, { cause: error });
  }
}
