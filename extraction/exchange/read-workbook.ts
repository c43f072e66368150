import readExcelFile from "read-excel-file/node";
import yauzl from "yauzl";
import { InputError, messageOf } from "../input-error.ts";
import { badSheet, type Cell, type Table } from "./table.ts";

/** Unlike CSV, a workbook is read whole. */
const MOST_UNPACKED_MB = 200;
/** The library fills in every empty cell above and to the left of a value. */
const MOST_CELLS = 25_000_000;
const WORKSHEET = /worksheets\/[^/]+\.xml$/;
const ERROR_CELL = /<(?:\w+:)?c\s[^<>]*\bt="e"[^<>]*>/;
const FILLED_CELL = /<(?:\w+:)?c r="([A-Z]+)(\d+)"[^<>/]*><[^/]/g;

/** A zip, or the container of older and of locked workbooks. */
export const isWorkbook = (head: Buffer): boolean => ["504b0304", "d0cf11e0"].includes(head.toString("hex", 0, 4));

export async function workbookTables(file: string): Promise<Table[]> {
  try {
    await checkParts(file);
    const sheets = await readExcelFile(file);
    return sheets.map(({ sheet, data }) => ({ name: sheet, rows: (most) => data.slice(0, most) as Cell[][] }));
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw badSheet(
      `This file cannot be read as a workbook (${messageOf(error)}). Save it as .xlsx without a password, or as "CSV UTF-8".`,
    );
  }
}

async function checkParts(file: string): Promise<void> {
  const zip = await yauzl.openPromise(file, { autoClose: false });
  try {
    let unpacked = 0;
    for await (const entry of zip.eachEntry()) {
      unpacked += entry.uncompressedSize;
      if (unpacked > MOST_UNPACKED_MB * 2 ** 20) {
        throw new InputError(
          "TOO_LARGE",
          `The workbook unpacks to more than the limit of ${MOST_UNPACKED_MB} MB. Save it as "CSV UTF-8", or in parts.`,
        );
      }
      if (WORKSHEET.test(entry.fileName)) await checkCells(await zip.openReadStreamPromise(entry));
    }
  } finally {
    zip.close();
  }
}

async function checkCells(worksheet: AsyncIterable<Buffer>): Promise<void> {
  let xml = "";
  let width = 0;
  let height = 0;
  for await (const bytes of worksheet) {
    // A tag may lie across two chunks.
    xml = xml.slice(-200) + bytes.toString("latin1");
    refuseErrorCell(xml);
    for (const [, column = "", row = ""] of xml.matchAll(FILLED_CELL)) {
      width = Math.max(width, columnNumber(column));
      height = Math.max(height, Number(row));
      if (width * height <= MOST_CELLS) continue;
      throw new InputError(
        "TOO_LARGE",
        `With cell ${column}${row}, a sheet spans more than the limit of ${MOST_CELLS / 1e6} million cells. Delete any stray cells far below or beside the table, or save it as "CSV UTF-8".`,
      );
    }
  }
}

/** A is 1, and AA is 27. */
const columnNumber = (letters: string): number =>
  [...letters].reduce((number, letter) => number * 26 + letter.charCodeAt(0) - 64, 0);

/** The library reads a formula that failed as an empty cell, and an empty cell would clear its field. */
function refuseErrorCell(xml: string): void {
  const [tag] = ERROR_CELL.exec(xml) ?? [];
  if (!tag) return;
  const address = /\br="(\w+)"/.exec(tag)?.[1];
  throw badSheet(`${address ? `Cell ${address}` : "A cell"} holds a formula's error, such as #N/A. Mend or empty it.`);
}
