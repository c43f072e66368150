import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { buffer } from "node:stream/consumers";
import { type CsvError, parse } from "csv-parse";
import { isWorkbook, workbookTables } from "../../exchange/read-workbook.ts";
import { badSheet, type Cell, MOST_TITLE_ROWS, textOf as textOfCell } from "../../exchange/table.ts";
import { buildEntry, type EntryBuilder, failedEntry } from "../entry.ts";
import type { CatalogueReader, CatalogueRequest } from "../model.ts";
import { LONGEST_ENTRY, textOf, tooLong } from "../text.ts";
import { DELIMITERS, formatOfHeadings } from "./headings.ts";

/** The cells of a row that are not empty, each with its heading. */
export type HeadedCells = [heading: string, text: string][];

interface SheetLine {
  line: number;
  cells: string[];
  fault?: string;
}

type Lines = () => AsyncIterable<SheetLine> | Iterable<SheetLine>;

const UNCLOSED = "A quotation mark is never closed, so the lines that follow it were taken for a part of this row.";

async function* csvLines(request: CatalogueRequest, delimiter: string): AsyncIterable<SheetLine> {
  let fault: CsvError | undefined;
  const parser = parse({
    delimiter,
    record_delimiter: "\n",
    max_record_size: LONGEST_ENTRY,
    relax_column_count: true,
    relax_quotes: true,
    // An error would take with it the rows that have been parsed and not yet read.
    skip_records_with_error: true,
  });
  parser.on("skip", (error: CsvError) => {
    fault ??= error;
  });
  let line = 1;
  // A failure anywhere in the pipeline reaches this loop, through the parser.
  for await (const cells of pipeline(textOf(request), parser, () => {}) as AsyncIterable<string[]>) {
    if (fault?.code === "CSV_MAX_RECORD_SIZE") break;
    yield { line, cells };
    line += cells.join("").split("\n").length;
  }
  if (fault?.code === "CSV_MAX_RECORD_SIZE") throw tooLong(line);
  if (fault) yield { line, cells: [], fault: UNCLOSED };
}

function* workbookLines(rows: Iterable<Cell[]>): Iterable<SheetLine> {
  let line = 0;
  for (const cells of rows) yield { line: ++line, cells: cells.map(textOfCell) };
}

/** Each sheet of a workbook, or a CSV file with each of the delimiters. */
async function waysToRead(request: CatalogueRequest): Promise<Lines[]> {
  if (!isWorkbook(await buffer(createReadStream(request.file, { end: 3 })))) {
    return DELIMITERS.map((delimiter) => () => csvLines(request, delimiter));
  }
  return (await workbookTables(request.file)).map((table) => () => workbookLines(table.rows() as Iterable<Cell[]>));
}

async function headingsIn(lines: Lines): Promise<SheetLine | undefined> {
  for await (const { line, cells } of lines()) {
    if (formatOfHeadings(cells, true)) return { line, cells: cells.map((cell) => cell.trim()) };
    if (line >= MOST_TITLE_ROWS) break;
  }
  return undefined;
}

function faultOf(cells: string[], width: number): string | undefined {
  if (cells.length !== width && cells.some((cell) => /\n.*"|".*\n/s.test(cell))) return UNCLOSED;
  const hasMore = cells.slice(width).some((cell) => cell.trim());
  return hasMore
    ? "It has more cells than there are headings. A value with a delimiter in it needs quotes."
    : undefined;
}

/** The reader of a format that has a work in each row. Every sheet of a workbook that has such headings is read. */
export function readerOfRows(describe: (entry: EntryBuilder, row: HeadedCells) => void): CatalogueReader {
  return async function* (request) {
    let number = 0;
    let hasHeadings = false;
    for (const lines of await waysToRead(request)) {
      const headings = await headingsIn(lines);
      if (!headings) continue;
      hasHeadings = true;
      for await (const { line, cells, fault = faultOf(cells, headings.cells.length) } of lines()) {
        const row = cells.map((cell, at): HeadedCells[number] => [
          headings.cells[at] || `column ${at + 1}`,
          cell.trim(),
        ]);
        const filled = row.filter(([, text]) => text !== "");
        const isNoWork = filled.every(([heading, text]) => heading === text || /^(?:```|~~~)$/.test(text));
        if (line <= headings.line || (isNoWork && !fault)) continue;
        const place = { number: ++number, line };
        yield fault ? failedEntry(place, "BAD_ENTRY", fault) : buildEntry(place, (entry) => describe(entry, filled));
      }
    }
    if (!hasHeadings) throw badSheet('No row of headings was found. It needs a "title", and "creator" or "file".');
  };
}
