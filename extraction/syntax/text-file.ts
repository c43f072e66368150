import { isUtf8 } from "node:buffer";
import { readFile } from "node:fs/promises";
import iconv from "iconv-lite";
import { InputError, messageOf } from "../input-error.ts";

/** Enough of a file to tell UTF-16 by its zero bytes. */
const SAMPLE_BYTES = 512;

const CAUSES: Record<string, string> = {
  ENOENT: "there is no such file",
  EISDIR: "it is a folder",
  EACCES: "permission was denied",
};

function encodingOf(bytes: Uint8Array): "utf-8" | "utf-16le" | "utf-16be" | "windows-1252" {
  if (bytes[0] === 0xff && bytes[1] === 0xfe) return "utf-16le";
  if (bytes[0] === 0xfe && bytes[1] === 0xff) return "utf-16be";
  const sample = bytes.subarray(0, SAMPLE_BYTES);
  const mostlyZero = (parity: number): boolean =>
    sample.filter((byte, at) => byte === 0 && at % 2 === parity).length > sample.length / 4;
  if (mostlyZero(1)) return "utf-16le";
  if (mostlyZero(0)) return "utf-16be";
  return isUtf8(bytes) ? "utf-8" : "windows-1252";
}

/** Text as it was typed, whatever editor saved or pasted it: no byte order mark, `\n` line ends, composed accents. */
export function cleanText(text: string): string {
  return text
    .replace(/^\uFEFF+/, "")
    .replace(/\r+\n|\r/g, "\n")
    .normalize("NFC");
}

/** Reads UTF-8, UTF-16 and Windows-1252. Node 20's own decoder takes the last for Latin-1, and loses curly quotes. */
export function decodeText(bytes: Uint8Array): string {
  return cleanText(iconv.decode(Buffer.from(bytes), encodingOf(bytes)));
}

export async function readTextFile(path: string): Promise<string> {
  try {
    return decodeText(await readFile(path));
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""] ?? messageOf(error);
    throw new InputError("UNREADABLE_FILE", `Cannot read ${path}: ${cause}.`, { cause: error });
  }
}
