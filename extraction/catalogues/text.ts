import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import iconv from "iconv-lite";
import { InputError } from "../input-error.ts";
import { decodeText, isInOtherCodePage } from "../syntax/text-file.ts";
import type { CatalogueRequest } from "./model.ts";

/** No entry is longer, in characters, so a file that is one endless entry does not fill the memory. */
export const LONGEST_ENTRY = 10_000_000;

export const tooLong = (line: number): InputError =>
  new InputError(
    "TOO_LARGE",
    `The entry in line ${line} is longer than the limit of ${LONGEST_ENTRY / 1e6} million characters.`,
  );

/** JabRef's note of the encoding, and XML's. */
const DECLARATION = /^(?:%\s*)?Encoding: *([\w-]+)|^<\?xml[^>]*encoding=["']([\w-]+)/m;

/** UTF-16, with or without its byte-order mark. */
const isWide = (head: Buffer): boolean => /^(?:fffe|feff|00..00|..00..00)/.test(head.toString("hex", 0, 4));

/** The opening of a file as text, for telling what it is. */
export function headText(head: Uint8Array): string {
  const bytes = Buffer.from(head);
  return decodeText(isWide(bytes) ? Buffer.from(iconv.decode(bytes, "utf16")) : bytes.subarray(0, wholeLength(bytes)));
}

/** Where bytes can be cut without splitting a character or a line's end. */
const wholeLength = (bytes: Buffer): number => bytes.findLastIndex((byte) => byte < 0x80 && byte !== 0x0d) + 1;

/** Entries are pasted together from many files, so each line that is not UTF-8 is decoded on its own. */
function decoded(bytes: Buffer, legacy: string | undefined): string {
  if (isUtf8(bytes)) return bytes.toString();
  const lines = bytes.toString("latin1").split(/(?<=\n)/);
  return lines
    .map((line) => {
      const own = Buffer.from(line, "latin1");
      if (isUtf8(own)) return own.toString();
      if (legacy || !isInOtherCodePage(own)) return iconv.decode(own, legacy ?? "windows-1252");
      throw new InputError(
        "UNKNOWN_ENCODING",
        "This file is not in UTF-8, and does not say what it is in, so its letters would be misread. Export it again as UTF-8.",
      );
    })
    .join("");
}

function declaredIn(head: Buffer): string | undefined {
  const [, noted, declared] = DECLARATION.exec(head.toString("latin1", 0, 1000)) ?? [];
  const name = noted ?? declared ?? "";
  // What calls itself Latin-1 has the quotation marks of Windows.
  return iconv.encodingExists(name) && !/^(?:utf|(?:us-)?ascii|iso-?8859[-_]1$|latin1$)/i.test(name) ? name : undefined;
}

/** Bytes in UTF-8, unless they are in a single-byte encoding. */
async function* narrowBytes({ file, encoding }: CatalogueRequest): AsyncIterable<Buffer> {
  if (encoding && !iconv.encodingExists(encoding)) {
    throw new InputError("UNKNOWN_ENCODING", `There is no encoding "${encoding}". An example is windows-1251.`);
  }
  let decoder: ReturnType<typeof iconv.getDecoder> | undefined;
  let isFirst = true;
  for await (const bytes of createReadStream(file) as AsyncIterable<Buffer>) {
    if (isFirst && isWide(bytes)) decoder = iconv.getDecoder("utf16");
    else if (isFirst && encoding && bytes.toString("hex", 0, 3) !== "efbbbf")
      decoder = iconv.getDecoder(encoding as "utf8");
    isFirst = false;
    yield decoder ? Buffer.from(decoder.write(bytes)) : bytes;
  }
  yield Buffer.from(decoder?.end() ?? "");
}

/** A catalogue's text in pieces, with no byte-order mark and with `\n` for every line's end. */
export async function* textOf(request: CatalogueRequest): AsyncIterable<string> {
  const plain = (text: string): string => text.replaceAll("\uFEFF", "").replace(/\r+\n|\r/g, "\n");
  let held: Buffer | undefined;
  let legacy: string | undefined;
  for await (const piece of narrowBytes(request)) {
    if (!held) legacy = declaredIn(piece);
    const bytes: Buffer = held ? Buffer.concat([held, piece]) : piece;
    const end = bytes.lastIndexOf(0x0a) + 1 || wholeLength(bytes) || (bytes.length > LONGEST_ENTRY ? bytes.length : 0);
    yield plain(decoded(bytes.subarray(0, end), legacy));
    held = bytes.subarray(end);
  }
  if (held) yield plain(decoded(held, legacy));
}

/** Its lines, some at a time, since a wait for each line would take longer than reading it. */
export async function* linesOf(request: CatalogueRequest): AsyncIterable<string[]> {
  let rest = "";
  let line = 1;
  for await (const piece of textOf(request)) {
    const lines = piece.split("\n");
    lines[0] = rest + lines[0];
    rest = lines.pop()!;
    line += lines.length;
    if (rest.length > LONGEST_ENTRY) throw tooLong(line);
    yield lines;
  }
  yield [rest];
}
