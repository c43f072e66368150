import { createReadStream, createWriteStream } from "node:fs";
import { buffer } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { zip } from "es-toolkit";
import { fromCell, TOO_LONG } from "./cells.ts";
import { csvTables, encodingOfCsv } from "./csv.ts";
import { dspaceRow, isDspaceHeading } from "./dspace-row.ts";
import { type AddedField, meaningsOf } from "./headings.ts";
import { isWorkbook, workbookTables } from "./read-workbook.ts";
import { badSheet, type Cell, MOST_TITLE_ROWS, type Table, textOf } from "./table.ts";

export interface SheetRequest {
  file: string;
  /** Of a CSV file that has no byte-order mark and is not in UTF-8. */
  encoding?: string;
  addedFields: AddedField[];
  /** Where the rows are written, each as a line of JSON, so that neither process need hold them all. */
  output: string;
}

export interface Sheet {
  isWorkbook: boolean;
  /** The code page that a CSV file was saved in, or may have been. */
  codePage?: string;
  /** Columns and sheets that are passed over. */
  notes: string[];
}

export interface SheetRow {
  /** As the spreadsheet numbers it. */
  line: number;
  id?: string;
  version?: number;
  file?: string;
  /** Of a row from DSpace: the paths at which its item was shown. */
  addresses?: string[];
  state?: string;
  collection?: string;
  /** By field, for the columns that the sheet has. */
  values: Record<string, string[]>;
  /** The fields for which a workbook holds a number or a date in place of text. */
  converted: string[];
}

interface Headings {
  table: Table;
  line: number;
  texts: string[];
  meanings: (string | undefined)[];
}

const RECORD_ID = /^[\dA-Z]{26}$/i;

/** Reads a workbook or a CSV file as people save them: with any delimiter and line ends, title rows and empty ones. */
export async function readSheet({ file, encoding: named, addedFields, output }: SheetRequest): Promise<Sheet> {
  const head = await buffer(createReadStream(file, { end: 3 }));
  const encoding = isWorkbook(head) ? undefined : encodingOfCsv(head, named);
  const tables = encoding ? csvTables(file, encoding) : await workbookTables(file);
  const headings = await headingsIn(tables, addedFields);
  const leftOut = new Set<string>();
  let isAscii = head.every((byte) => byte < 0x80);

  async function* lines(): AsyncIterable<string> {
    let line = 0;
    for await (const cells of headings.table.rows()) {
      line++;
      const texts = cells.map(textOf);
      if (line <= headings.line || !texts.some(Boolean) || texts.join() === headings.texts.join()) continue;
      const json = JSON.stringify(rowOf(cells, texts, headings, line, leftOut));
      isAscii &&= !/[^ -~]/.test(json);
      yield `${json}\n`;
    }
  }
  await pipeline(lines(), createWriteStream(output));

  const unknown = headings.texts.filter(
    (text, at) => text && headings.meanings[at] === undefined && !isDspaceHeading(text),
  );
  const others = tables.filter((table) => table.name !== undefined && table !== headings.table);
  // A file with nothing but ASCII is the same in every code page, and the commonest stands for them all.
  const codePage = encoding?.startsWith("utf") ? (isAscii ? "windows-1252" : undefined) : encoding;
  return {
    isWorkbook: !encoding,
    codePage,
    notes: [
      ...others.map(({ name }) => `Only the sheet "${headings.table.name}" is read, and "${name}" is left out.`),
      ...unknown.map((heading) => `The column "${heading}" is no field, and is left out.`),
      ...[...leftOut].map((name) => `The column "${name}" has values that no field takes, and those are left out.`),
    ],
  };
}

/** The row that names the most fields, in whichever table it is. Of equals, the first. */
async function headingsIn(tables: Table[], addedFields: AddedField[]): Promise<Headings> {
  const known = ({ meanings }: Headings): number => meanings.filter(Boolean).length;
  let best: Headings | undefined;
  for (const table of tables) {
    let line = 0;
    for await (const cells of table.rows(MOST_TITLE_ROWS)) {
      const texts = cells.map(textOf);
      const row = { table, line: ++line, texts, meanings: meaningsOf(texts, addedFields) };
      const hasHandles = texts.some((text) => text.startsWith("dc.identifier.uri"));
      const namesRecords = row.meanings.includes("id") || row.meanings.includes("file") || hasHandles;
      if (namesRecords && (!best || known(row) > known(best))) best = row;
    }
  }
  if (best) return best;
  throw badSheet(
    'No row of headings was found. The sheet needs a column "id" or "file", to tell which record each row is about. To make new records of its rows, use recto import or the Imports page.',
  );
}

/** The names of DSpace's columns that are passed over are added to `leftOut`. */
function rowOf(cells: Cell[], texts: string[], headings: Headings, line: number, leftOut: Set<string>): SheetRow {
  const { meanings } = headings;
  if (texts.slice(meanings.length).some(Boolean))
    throw badSheet(`Row ${line} has more cells than there are headings. A value with a delimiter in it needs quotes.`);
  const givenId = texts[meanings.indexOf("id")];
  const isDspace = (heading = ""): boolean => isDspaceHeading(heading) && !RECORD_ID.test(givenId ?? "");
  const qualified = zip(headings.texts.slice(0, texts.length), texts).filter(([heading]) => isDspace(heading));
  const item = qualified.length > 0 ? dspaceRow(qualified, givenId) : undefined;
  for (const name of item?.leftOut ?? []) leftOut.add(name);
  const values: Record<string, string[]> = item?.values ?? {};
  const converted: string[] = [];
  // A row that stops short says nothing of the columns that it lacks.
  for (const [at, text] of texts.entries()) {
    const field = meanings[at];
    const heading = headings.texts[at] ?? "";
    if (text && field === undefined && isDspaceHeading(heading) && !item) leftOut.add(heading);
    if (!field || text === TOO_LONG) continue;
    if (!isDspace(heading)) values[field] = [...(values[field] ?? []), ...fromCell(text)];
    if (text && typeof cells[at] !== "string") converted.push(field);
  }
  const { id, version, file, state, collection, ...fields } = values;
  return {
    line,
    id: id?.[0]?.toUpperCase(),
    version: version?.[0] ? parseInt(version[0]) || 0 : undefined,
    file: file?.[0],
    state: state?.[0],
    addresses: item?.addresses,
    // There it is the handle of a collection of DSpace.
    collection: item ? undefined : collection?.[0],
    values: fields,
    converted,
  };
}
