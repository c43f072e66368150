import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { CsvError, parse } from "csv-parse";
import { encodingOf, isEncoding } from "../../common/encoding.ts";
import { badEncoding, badSheet, type Table } from "./table.ts";

const DELIMITERS = [",", ";", "\t", "|"];
const LONGEST_ROW_BYTES = 10 * 2 ** 20;
/** Excel's hint about the delimiter, which it does not count as a row. */
const HINT = /^sep=/i;
/** A sheet that was copied from a chat or a wiki comes in a fence. */
const FENCE = /^\s*(?:```|~~~)\w*\s*$/;

const IN_DOUBT =
  "This file is not in UTF-8, and does not say what it is in, so its letters could be misread. " +
  'Save it as an Excel workbook (.xlsx) or as "CSV UTF-8". If you know its encoding, choose it on the Spreadsheets page, or give it to recto update with --encoding.';

/** A sheet declares nothing. Whether it is valid UTF-8 shows as it is read. */
export function encodingOfCsv(head: Uint8Array, named = "utf-8"): string {
  const encoding = isEncoding(named) && encodingOf(head, { isUtf8: true, named });
  if (encoding) return encoding;
  throw badEncoding(`There is no encoding "${named}". Examples are windows-1252, windows-1251 and macintosh.`);
}

export function csvTables(file: string, encoding: string): Table[] {
  return DELIMITERS.map((delimiter) => ({ rows: (most) => rowsOf(file, encoding, delimiter, most) }));
}

async function* rowsOf(file: string, encoding: string, delimiter: string, most?: number): AsyncIterable<string[]> {
  const parser = parse({
    delimiter,
    record_delimiter: ["\r\r\n", "\r\n", "\n", "\r"],
    to: most,
    bom: true,
    max_record_size: LONGEST_ROW_BYTES,
    relax_column_count: true,
    relax_quotes: true,
    skip_records_with_error: most !== undefined,
  });
  // A failure anywhere in the line reaches the loop below, through the parser.
  const rows: AsyncIterable<string[]> = pipeline(textIn(file, encoding), parser, () => {});
  try {
    let isFirst = true;
    for await (const cells of rows) {
      const [first = ""] = cells;
      if (!isFirst || !HINT.test(first)) yield cells.length === 1 && FENCE.test(first) ? [] : cells;
      isFirst = false;
    }
  } catch (error) {
    if (error instanceof CsvError) throw badSheet(`The file cannot be read as CSV: ${error.message}`);
    if ((error as NodeJS.ErrnoException).code !== "ERR_ENCODING_INVALID_ENCODED_DATA") throw error;
    throw badEncoding(encoding === "utf-8" ? IN_DOUBT : `The file has bytes that are not in the encoding ${encoding}.`);
  }
}

async function* textIn(file: string, encoding: string): AsyncIterable<string> {
  const decoder = new TextDecoder(encoding, { fatal: true });
  for await (const bytes of createReadStream(file)) {
    const text = decoder.decode(bytes, { stream: true });
    if (text.includes("\0")) throw badEncoding(IN_DOUBT);
    yield text;
  }
  yield decoder.decode();
}
