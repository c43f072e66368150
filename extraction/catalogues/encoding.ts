import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import { encodingOf, isEncoding } from "../../common/encoding.ts";
import { InputError } from "../input-error.ts";
import { headOf } from "../reading/original.ts";
import type { CatalogueRequest } from "./model.ts";

/** JabRef's note, which has Java's names, such as ISO8859_1. */
const ENCODING_NOTE = /^(?:%\s*)?Encoding: *([\w-]+)/m;

/** The one encoding of a whole catalogue. It throws an `InputError` rather than have any letter misread. */
export async function encodingOfCatalogue({ file, encoding: named }: CatalogueRequest): Promise<string> {
  if (named && !isEncoding(named))
    throw new InputError("UNKNOWN_ENCODING", `There is no encoding "${named}". An example is windows-1251.`);
  const head = await headOf(createReadStream(file));
  const declared = ENCODING_NOTE.exec(head.toString("latin1", 0, 1000))?.[1]?.replaceAll("_", "-");
  const line = await firstLineNotInUtf8(file);
  const encoding = encodingOf(head, { isUtf8: line === undefined, named, declared });
  if (encoding) return encoding;
  throw new InputError(
    "UNKNOWN_ENCODING",
    `Line ${line} is not in UTF-8, and the file does not say what it is in, so letters could be misread. ` +
      "Export it again as UTF-8, or name its encoding to the command: recto import FILE --encoding windows-1252.",
  );
}

async function firstLineNotInUtf8(file: string): Promise<number | undefined> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let line = 1;
  for await (const bytes of createReadStream(file) as AsyncIterable<Buffer>) {
    try {
      line += decoder.decode(bytes, { stream: true }).split("\n").length - 1;
    } catch {
      const lines = bytes.toString("latin1").split("\n");
      // The first may begin within a character.
      const later = lines.findIndex((own, at) => (at > 0 || line === 1) && !isUtf8(Buffer.from(own, "latin1")));
      return line + Math.max(0, later);
    }
  }
  return undefined;
}
