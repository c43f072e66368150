import { InputError } from "../input-error.ts";

/** A number or a date is what a workbook holds in a cell that is not text. */
export type Cell = string | number | boolean | Date | null;

/** One way to read a file as rows: a sheet of a workbook, or a CSV file with one of the delimiters. */
export interface Table {
  /** A workbook's name for it. */
  name?: string;
  /** Can be called again. With `most`, it gives the first rows, and passes over those that are malformed. */
  rows(most?: number): AsyncIterable<Cell[]> | Iterable<Cell[]>;
}

/** How far down the headings are looked for, under any title rows. */
export const MOST_TITLE_ROWS = 15;

export const badSheet = (message: string): InputError => new InputError("BAD_SPREADSHEET", message);
export const badEncoding = (message: string): InputError =>
  new InputError("BAD_SPREADSHEET", message, { argument: "encoding" });

export function textOf(cell: Cell): string {
  if (cell instanceof Date) return cell.toISOString().replace("T00:00:00.000Z", "");
  // The digits past the fifteenth are the noise of binary fractions, and no spreadsheet shows them.
  if (typeof cell === "number") return String(Number(cell.toPrecision(15)));
  return String(cell ?? "")
    .replace(/\r+\n|\r/g, "\n")
    .normalize("NFC")
    .trim();
}
