import { parse } from "csv-parse/sync";
import { InputError, messageOf } from "../../extraction/input-error.ts";
import { decodeText } from "../../extraction/syntax/text-file.ts";
import { KEYS } from "../../extraction/values/json-keys.ts";
import { fold } from "../../extraction/values/text.ts";
import { fromCell } from "./excel.ts";

export interface SheetRow {
  /** As the spreadsheet numbers it. */
  line: number;
  id?: string | undefined;
  version?: number | undefined;
  file?: string | undefined;
  /** By field, for the columns that the sheet has. */
  values: Record<string, string[]>;
}

/** Headings by their letters alone. DSpace's lose "dc." and any language, as in "dc.title[en]". */
const HEADINGS = new Map<string, string>([
  ...KEYS.flatMap(({ field, key }): [string, string][] => [
    [field, field],
    [key, field],
  ]),
  ...Object.entries({
    creator: "author authors contributorauthor",
    contributor: "contributoradvisor contributoreditor contributorother",
    alternative: "titlealternative",
    date: "dateissued year",
    abstract: "description descriptionabstract",
    identifier: "identifierother identifierdoi identifierisbn identifierissn identifiergovdoc doi isbn reportnumber",
    subject: "keywords subjectother subjectlcsh",
    language: "languageiso",
    relation: "relationispartofseries",
    coverage: "coveragespatial",
    id: "id",
    version: "version",
    file: "file files filename bitstream pdf",
    // Exported for the reader's sake, and never read back.
    "": "url state collection",
  }).flatMap(([field, names]) => names.split(" ").map((name): [string, string] => [name, field])),
]);

const DELIMITERS = [",", ";", "\t", "|"];
/** How far down the headings are looked for, under any title rows. */
const MOST_TITLE_ROWS = 15;

/** Reads a CSV file as people save it: with any delimiter, encoding and line ends, and with title rows and empty ones. */
export function readSheet(bytes: Uint8Array, listingFields: string[]): { rows: SheetRow[]; ignored: string[] } {
  if (bytes[0] === 0x50 && bytes[1] === 0x4b)
    throw new InputError("BAD_SPREADSHEET", "This is a workbook. Save it as CSV, and bring that file.");
  // A sheet that was copied from a chat or a wiki comes in a fence. Its line stays, so that rows keep their numbers.
  const text = decodeText(bytes)
    .replace(/^"?sep=.+\n/i, "")
    .replace(/^(\s*)(```|~~~)\w*(\n[^]*)\n\2\s*$/, "$1$3");
  const meaningOf = (cell: string): string | undefined => {
    const heading = cell.trim();
    const listed = listingFields.find((name) => fold(`field ${name}`) === fold(heading));
    return listed ?? HEADINGS.get(fold(heading.replace(/^(?:dc|dcterms)[.:]|\[.*\]$/gi, "")));
  };
  const recordsBy = (delimiter: string, to?: number): string[][] =>
    parse(text, {
      delimiter,
      to,
      relax_column_count: true,
      relax_quotes: true,
      skip_records_with_error: to !== undefined,
    });

  const [best] = DELIMITERS.flatMap((delimiter) =>
    recordsBy(delimiter, MOST_TITLE_ROWS).map((cells, at) => ({
      delimiter,
      at,
      cells,
      meanings: cells.map(meaningOf),
    })),
  )
    .filter(({ meanings }) => meanings.includes("id") || meanings.includes("file"))
    .sort((a, b) => b.meanings.filter(Boolean).length - a.meanings.filter(Boolean).length || a.at - b.at);
  if (!best)
    throw new InputError(
      "BAD_SPREADSHEET",
      'No row of headings was found. The sheet needs a column "id" or "file", to tell which record each row is about.',
    );

  let records: string[][];
  try {
    records = recordsBy(best.delimiter);
  } catch (error) {
    throw new InputError("BAD_SPREADSHEET", `The file cannot be read as CSV: ${messageOf(error)}`);
  }
  const rows = records.flatMap((cells, at) => {
    const isRow = at > best.at && cells.some((cell) => cell.trim()) && cells.join() !== best.cells.join();
    return isRow ? rowOf(cells, best.meanings, at + 1) : [];
  });
  return { rows, ignored: best.cells.filter((cell, at) => cell.trim() && best.meanings[at] === undefined) };
}

function rowOf(cells: string[], meanings: (string | undefined)[], line: number): SheetRow {
  if (cells.slice(meanings.length).some((cell) => cell.trim())) {
    throw new InputError(
      "BAD_SPREADSHEET",
      `Row ${line} has more cells than there are headings. A value with a delimiter in it needs quotes.`,
    );
  }
  const values: Record<string, string[]> = {};
  // A row that stops short says nothing of the columns that it lacks.
  meanings
    .slice(0, cells.length)
    .forEach((field, at) => field && (values[field] ??= []).push(...fromCell(cells[at]!.trim())));
  const { id, version, file, ...fields } = values;
  return {
    line,
    id: id?.[0]?.toUpperCase(),
    version: version?.[0] ? parseInt(version[0]) : undefined,
    file: file?.[0],
    values: fields,
  };
}
