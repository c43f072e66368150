import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { DecodeStream } from "encoding-sniffer";
import { lastOf, splitAt } from "../../common/non-empty.ts";
import { InputError } from "../input-error.ts";
import { decodeText } from "../syntax/text-file.ts";
import { encodingOfCatalogue } from "./encoding.ts";
import type { CatalogueRequest } from "./model.ts";

/** No entry is longer, in characters, so a file that is one endless entry does not fill the memory. */
export const LONGEST_ENTRY = 10_000_000;

export const tooLong = (line: number): InputError =>
  new InputError(
    "TOO_LARGE",
    `The entry in line ${line} is longer than the limit of ${LONGEST_ENTRY / 1e6} million characters.`,
  );

/** The opening of a file as text, for telling what it is. */
export function headText(head: Uint8Array): string {
  // Its last character may have been cut in two.
  return decodeText(head.subarray(0, head.findLastIndex((byte) => byte < 0x80) + 1));
}

/** The start of a line's end. */
const UNFINISHED_END = /\r{0,2}$/;

/** A catalogue's text in pieces, with no byte-order mark and with `\n` for every line's end. */
export async function* textOf(request: CatalogueRequest): AsyncIterable<string> {
  const plain = (text: string): string => text.replaceAll("\uFEFF", "").replace(/\r+\n|\r/g, "\n");
  const decoder = new DecodeStream({ userEncoding: await encodingOfCatalogue(request) });
  // A failure to read reaches the loop below, through the decoder.
  const pieces: AsyncIterable<string> = pipeline(createReadStream(request.file), decoder, () => {});
  let held = "";
  for await (const piece of pieces) {
    const text = held + piece;
    held = UNFINISHED_END.exec(text.slice(-2))?.[0] ?? "";
    yield plain(text.slice(0, text.length - held.length));
  }
  yield plain(held);
}

/** Its lines, some at a time, since a wait for each line would take longer than reading it. */
export async function* linesOf(request: CatalogueRequest): AsyncIterable<string[]> {
  let rest = "";
  let line = 1;
  for await (const piece of textOf(request)) {
    const lines = splitAt(piece, "\n");
    lines[0] = rest + lines[0];
    rest = lastOf(lines);
    lines.pop();
    line += lines.length;
    if (rest.length > LONGEST_ENTRY) throw tooLong(line);
    yield lines;
  }
  yield [rest];
}
