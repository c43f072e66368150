import { isUtf8 } from "node:buffer";
import { createReadStream } from "node:fs";
import iconv, { type Encoding } from "iconv-lite";
import { InputError } from "../input-error.ts";
import { headOf } from "../reading/original.ts";
import { isInOtherCodePage } from "../syntax/text-file.ts";
import type { CatalogueRequest } from "./model.ts";

/** JabRef's note of the encoding, and XML's. */
const DECLARATION = /^(?:%\s*)?Encoding: *([\w-]+)|^<\?xml[^>]*encoding=["']([\w-]+)/m;
/** A file that is not in UTF-8 may still say so, and what calls itself Latin-1 has the quotation marks of Windows. */
const SAYS_NOTHING = /^(?:utf|(?:us-)?ascii|iso-?8859[-_]1$|latin1$)/i;
/** No text in Windows-1252 gives these when it is read as UTF-8: a Latin letter, a dash or quote, a mark, or another script. */
const SIGN_OF_UTF8 = /[\u00a0-\u017f\u2010-\u2027\ufeff]|[\u0180-\ufffc]{2}/;

/** UTF-16, with or without its byte-order mark. */
export const isWide = (head: Buffer): boolean => /^(?:fffe|feff|00..00|..00..00)/.test(head.toString("hex", 0, 4));

const piecesOf = (file: string): AsyncIterable<Buffer> => createReadStream(file);

/** The one encoding of a whole catalogue. It throws an `InputError` rather than have any letter misread. */
export async function encodingOf({ file, encoding }: CatalogueRequest): Promise<Encoding> {
  if (encoding && !iconv.encodingExists(encoding))
    throw new InputError("UNKNOWN_ENCODING", `There is no encoding "${encoding}". An example is windows-1251.`);
  const head = await headOf(piecesOf(file));
  if (isWide(head)) return "utf16";
  if (encoding) return head.toString("hex", 0, 3) === "efbbbf" ? "utf8" : encoding;
  const line = await firstLineNotInUtf8(file);
  if (line === undefined) return "utf8";
  const [, noted, declared = noted ?? ""] = DECLARATION.exec(head.toString("latin1", 0, 1000)) ?? [];
  if (!SAYS_NOTHING.test(declared) && iconv.encodingExists(declared)) return declared;
  for await (const bytes of piecesOf(file)) {
    if (SIGN_OF_UTF8.test(bytes.toString()) || isInOtherCodePage(bytes))
      throw new InputError(
        "UNKNOWN_ENCODING",
        `Line ${line} is not in UTF-8, and the file as a whole is not in Windows-1252 either, so letters would be misread. ` +
          "Export it again as UTF-8. If it is all in one encoding, the command takes that, as in --encoding windows-1251.",
      );
  }
  return "windows-1252";
}

async function firstLineNotInUtf8(file: string): Promise<number | undefined> {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  let line = 1;
  for await (const bytes of piecesOf(file)) {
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
