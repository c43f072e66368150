import { meaningOf } from "../../exchange/headings.ts";
import { workbookTables } from "../../exchange/read-workbook.ts";
import { MOST_TITLE_ROWS, textOf } from "../../exchange/table.ts";
import { InputError } from "../../input-error.ts";
import type { Field } from "../../values/model.ts";
import type { CatalogueFormat } from "../model.ts";
import { tableOf } from "../table-of.ts";

export const DELIMITERS = [",", ";", "\t"];

/** Beside a title, one of these marks a list of works. A table of events or of films has a title and a date too. */
const OF_WORKS = /^(?:creators?|authors?|abstract|publisher|doi|isbn|identifiers|report ?number|files?|filename|pdf)$/i;

/** The headings of the databases' exports, in small letters. */
export const OF_DATABASES = tableOf<Field | "first page" | "last page">(
  {
    title: "article title, document title",
    creator: "author full names",
    date: "publication year",
    source: "source title, publication title, journal, journal/book, publication",
    type: "document type",
    subject: "author keywords",
    language: "language of original document",
    identifier: "issn, eissn",
    "first page": "page start, start page",
    "last page": "page end, end page",
  },
  ", ",
);

/** What a column is for, as `meaningOf` tells it, or else as the databases name it. */
export const columnOf = (heading: string): string | undefined =>
  meaningOf(heading, []) ?? OF_DATABASES.get(heading.toLowerCase());

/** The kind of catalogue that has this row of headings, if any has. A sheet that a person chose may have any others. */
export function formatOfHeadings(row: string[], isChosen = false): CatalogueFormat | undefined {
  const headings = row.map((heading) => heading.trim()).filter(Boolean);
  if (["Key", "Item Type", "Title"].every((heading) => headings.includes(heading))) return "zotero-csv";
  if (headings.some((heading) => /^(?:dc|dcterms)\.title(?: ?\[.*\]| [a-z]{2})?$/.test(heading))) return "dspace-csv";
  const meanings = headings.map((heading) => (heading.startsWith("field.") ? heading : columnOf(heading)));
  const isMostlyKnown = meanings.filter((meaning) => meaning !== undefined).length > headings.length / 2;
  const isOfWorks = meanings.includes("title") && headings.some((heading) => OF_WORKS.test(heading));
  return isOfWorks && (isMostlyKnown || isChosen) ? "spreadsheet" : undefined;
}

/** The format of a workbook (.xlsx) that is a catalogue. It reads the whole file. */
export async function recogniseWorkbook({
  file,
  isChosen,
}: {
  file: string;
  isChosen: boolean;
}): Promise<CatalogueFormat | undefined> {
  try {
    for (const table of await workbookTables(file)) {
      for await (const cells of table.rows(MOST_TITLE_ROWS)) {
        const format = formatOfHeadings(cells.map(textOf), isChosen);
        if (format) return format;
      }
    }
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
  }
  return undefined;
}
