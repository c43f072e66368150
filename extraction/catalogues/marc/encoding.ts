import { isAscii, isUtf8 } from "node:buffer";
import iconv from "iconv-lite";
import { InputError } from "../../input-error.ts";
import { countOf } from "../../values/text.ts";
import { decodeMarc8, withReferences } from "./marc8.ts";

export type Decoder = (bytes: Buffer) => string;

const utf8: Decoder = (bytes) => bytes.toString();

/** A mark on no letter, or a common accent on a letter that never has it, as when "é" in Latin-1 is read as a caron. */
const MISREAD = /\uFFFD|(?<![\p{L}\p{M}])\p{M}|(?<=[a-z])[\u0300-\u0303\u0307-\u030A\u030C]|\p{Ll}[ŁØĐÞÆŒ©℗]\p{Ll}/gu;

/** The bytes decide, since systems are careless with the position of the leader that names the encoding. */
export function decoderOf(record: Buffer, named: string | undefined): Decoder {
  const hasEscapes = record.includes(0x1b);
  if (isAscii(record)) return hasEscapes ? decodeMarc8 : (bytes) => withReferences(bytes.toString());
  if (isUtf8(record) && (!hasEscapes || record[9] === "a".charCodeAt(0))) return utf8;
  if (named && !/^marc-?8$/i.test(named)) {
    if (iconv.encodingExists(named)) return (bytes) => iconv.decode(bytes, named);
    throw new InputError("UNKNOWN_ENCODING", `There is no encoding "${named}". An example is windows-1251.`);
  }
  if (named || hasEscapes) return decodeMarc8;
  const asUtf8 = record.toString();
  if (countOf(asUtf8, /[^\p{ASCII}\uFFFD]/gu) > countOf(asUtf8, /\uFFFD/g)) return utf8;
  const raw = record.toString("latin1");
  if (/[\xa1-\xff]{5}/.test(raw)) {
    const cause = "The record is in neither UTF-8 nor MARC-8, so its letters would be misread.";
    throw new InputError("UNKNOWN_ENCODING", `${cause} Export it again as UTF-8.`);
  }
  const isMisread = 3 * countOf(decodeMarc8(record).normalize("NFC"), MISREAD) >= countOf(raw, /[\x80-\xff]/g);
  return isMisread ? (bytes) => iconv.decode(bytes, "windows-1252") : decodeMarc8;
}
