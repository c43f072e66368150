import { stringify } from "csv-stringify/sync";
import { toCell, toTextCell } from "../../extraction/exchange/cells.ts";
import { addedFields, jsonFields, jsonQualifiers } from "../../extraction/values/json-keys.ts";
import { CITING_FORMATS } from "./citing/formats.ts";
import { type Exported, recordUrl } from "./item.ts";
import { type AddedColumns, sheetHeadings, sheetRow } from "./sheets.ts";
import { workOf } from "./work.ts";
import { marc } from "./xml/marc.ts";
import { mods } from "./xml/mods.ts";
import type { Repository, XmlFormat } from "./xml/xml-format.ts";
import { DECLARATION } from "./xml/xml.ts";

interface ExportContext extends AddedColumns {
  origin: string;
  repository: Repository;
}

/** A file is its head, then batches of records with `between` between them, and then its tail. */
export interface ExportFormat {
  extension: string;
  mediaType: string;
  head?(context: ExportContext): string;
  write(records: Exported[], context: ExportContext): string;
  between?: string;
  tail?: string;
  /** Its text is rows, each a line of JSON, of which a workbook is then made. */
  isWorkbook?: true;
}

const csvLines = (rows: string[][]): string =>
  stringify(rows, { record_delimiter: "windows", quoted_match: /[;\t\n\r]/ });

const jsonLines = (rows: string[][]): string => rows.map((row) => `${JSON.stringify(row)}\n`).join("");

function xmlFile(format: XmlFormat, root: string): ExportFormat {
  return {
    extension: "xml",
    mediaType: "application/xml",
    head: () => `${DECLARATION}<${root} xmlns="${format.namespace}">\n`,
    write: (records, { origin, repository }) =>
      records.map((record) => `${format.write(workOf(record, origin), repository).xml}\n`).join(""),
    tail: `</${root}>\n`,
  };
}

function jsonLine({ id, state, collection, values, qualifiers, fileNames }: Exported, origin: string): object {
  const asValues = Object.fromEntries(
    Object.entries(values).map(([name, texts]) => [
      name,
      texts.map((text, at) => ({ text, ...qualifiers?.[name]?.[at] })),
    ]),
  );
  return {
    id,
    url: recordUrl(origin, id),
    ...jsonFields(asValues),
    fields: addedFields(asValues),
    collection,
    state,
    files: fileNames,
    qualifiers: jsonQualifiers(asValues),
  };
}

export const EXPORT_FORMATS: Record<string, ExportFormat> = {
  csv: {
    extension: "csv",
    mediaType: "text/csv",
    // Without the byte-order mark, Excel takes UTF-8 for its own code page. A first cell "ID" would pass for SYLK.
    head: (context) => `\uFEFF${csvLines([sheetHeadings(context)])}`,
    write: (records, context) => csvLines(records.map((record) => sheetRow(record, context).map(toCell))),
  },
  xlsx: {
    extension: "xlsx",
    mediaType: "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
    isWorkbook: true,
    head: (context) => jsonLines([sheetHeadings(context)]),
    write: (records, context) => jsonLines(records.map((record) => sheetRow(record, context).map(toTextCell))),
  },
  jsonl: {
    extension: "jsonl",
    mediaType: "application/jsonl",
    write: (records, { origin }) => records.map((record) => `${JSON.stringify(jsonLine(record, origin))}\n`).join(""),
  },
  ...CITING_FORMATS,
  mods: xmlFile(mods, "modsCollection"),
  marcxml: xmlFile(marc, "collection"),
};
