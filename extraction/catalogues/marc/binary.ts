// ISO 2709. Lengths and offsets are often wrong, as when a system counts characters for bytes, so the terminators decide.

import { createReadStream } from "node:fs";
import { zip } from "es-toolkit";
import { lastOf, type NonEmpty } from "../../../common/non-empty.ts";
import { InputError } from "../../input-error.ts";
import { failedEntry } from "../entry.ts";
import type { CatalogueRequest, EntryPlace, FailedEntry } from "../model.ts";
import { LONGEST_ENTRY } from "../text.ts";
import { type Decoder, decoderOf } from "./encoding.ts";
import { decodeMarc8 } from "./marc8.ts";
import { MarcField, type MarcRecord } from "./record.ts";
import { isUnimarc } from "./unimarc.ts";

const END_OF_RECORD = 0x1d;
const END_OF_FIELD = 0x1e;
const SUBFIELD = 0x1f;
const LEADER_BYTES = 24;
const ENTRY_BYTES = 12;

export interface PlacedRecord {
  place: EntryPlace;
  record: MarcRecord;
}

function split(bytes: Buffer, separator: number): NonEmpty<Buffer> {
  let end = bytes.indexOf(separator);
  const pieces: NonEmpty<Buffer> = [end < 0 ? bytes : bytes.subarray(0, end)];
  while (end >= 0) {
    const start = end + 1;
    end = bytes.indexOf(separator, start);
    pieces.push(bytes.subarray(start, end < 0 ? undefined : end));
  }
  return pieces;
}

const malformed = (message: string): InputError => new InputError("MALFORMED_ENTRY", message);

function fieldOf(tag: string, bytes: Buffer, decode: Decoder): MarcField {
  const [head, ...rest] = split(bytes, SUBFIELD);
  const subfields = rest.map((one) => ({ code: one.toString("latin1", 0, 1), text: decode(one.subarray(1)) }));
  // Text before the first delimiter has lost its "$a".
  const indicators = head.toString("latin1", 0, 2).padEnd(2);
  return new MarcField(tag, indicators, [{ code: "a", text: decode(head.subarray(2)) }, ...subfields]);
}

function recordOf(bytes: Buffer, encoding: string | undefined): MarcRecord {
  const [head, ...data] = split(bytes, END_OF_FIELD);
  if (data.at(-1)?.length === 0) data.pop();
  const directory = head.toString("latin1", LEADER_BYTES);
  if (directory === "" || directory.length % ENTRY_BYTES !== 0 || /[^ -~]/.test(directory))
    throw malformed("The record does not begin with a leader and a directory.");
  const listed = Array.from(directory.matchAll(/.{12}/g), ([one]) => ({
    tag: one.slice(0, 3),
    start: Number(one.slice(7)),
  }));
  if (listed.length !== data.length)
    throw malformed(`The record's directory lists ${listed.length} fields, and it has ${data.length}.`);
  // Fields may be stored in another order than they are listed in. Offsets that have overflowed say nothing of that.
  const stored = bytes.length > 99_999 ? listed : listed.toSorted((a, b) => a.start - b.start);
  const dataOf = new Map(zip(stored, data));
  const decode = decoderOf(bytes, encoding);
  const record: MarcRecord = { leader: head.toString("latin1", 0, LEADER_BYTES), controls: [], fields: [] };
  for (const one of listed) {
    const own = dataOf.get(one)!;
    if (one.tag.startsWith("00") && !own.includes(SUBFIELD)) record.controls.push([one.tag, decode(own)]);
    else record.fields.push(fieldOf(one.tag, own, decode));
  }
  if (decode === decodeMarc8 && isUnimarc(record))
    throw new InputError("UNKNOWN_ENCODING", "The record is UNIMARC, which is read only in UTF-8. Export it again so.");
  return record;
}

/** Some programs put a line's end or a byte-order mark before a record, and pad the file's end. */
function unpadded(bytes: Buffer): Buffer {
  const start = bytes.findIndex((byte) => (byte > 0x20 && byte < 0x80) || byte === END_OF_FIELD);
  const isLengthBlank =
    start >= 5 && bytes.toString("latin1", start - 5, start) === "     " && bytes.readUInt8(start) > 0x39;
  return start < 0 ? Buffer.alloc(0) : bytes.subarray(isLengthBlank ? start - 5 : start);
}

export async function* binaryRecords({ file, encoding }: CatalogueRequest): AsyncIterable<PlacedRecord | FailedEntry> {
  let number = 0;
  function read(bytes: Buffer, isLast = false): PlacedRecord | FailedEntry {
    const place = { number: ++number };
    try {
      if (isLast && bytes.at(-1) !== END_OF_FIELD) throw malformed("The file ends in the middle of this record.");
      return { place, record: recordOf(bytes, encoding) };
    } catch (error) {
      if (error instanceof InputError) return failedEntry(place, error.code, error.message);
      throw error;
    }
  }

  let rest: Buffer = Buffer.alloc(0);
  for await (const piece of createReadStream(file) as AsyncIterable<Buffer>) {
    const records = split(Buffer.concat([rest, piece]), END_OF_RECORD);
    rest = lastOf(records);
    for (const bytes of records.slice(0, -1).map(unpadded)) if (bytes.length > 0) yield read(bytes);
    if (rest.length > LONGEST_ENTRY)
      throw new InputError("TOO_LARGE", `Record ${number + 1} is longer than the limit of ${LONGEST_ENTRY / 1e6} MB.`);
  }
  if (unpadded(rest).length > 0) yield read(unpadded(rest), true);
}
