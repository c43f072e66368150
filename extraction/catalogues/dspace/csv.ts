import { dspaceValues, namedValues } from "../../exchange/dspace.ts";
import type { EntryBuilder } from "../entry.ts";
import { readerOfRows, type HeadedCells } from "../sheets/rows.ts";
import { contentFile } from "./contents.ts";
import { describeItem } from "./item.ts";

/** DSpace has no column for files, but the tools that make its archives from a sheet do. */
const FILES = /^(?:files?|filename|bitstreams?)(?:__(.*))?$/i;

function describe(entry: EntryBuilder, row: HeadedCells): void {
  const cells = new Map(row);
  const values = namedValues(row.filter(([heading]) => heading !== "id" && !FILES.test(heading)));
  describeItem(entry, { values, id: cells.get("id") });
  if (/^(?:withdraw|expunge)$/i.test(cells.get("action") ?? "")) entry.hidden = "withdrawn";
  for (const [heading, cell] of row.filter(([one]) => FILES.test(one))) {
    // Options follow the heading or the file's name, each after two underscores.
    for (const { text } of dspaceValues(cell)) {
      const [name = "", ...options] = text.split(/__(?=[a-z]+:)/);
      const file = contentFile(name, [...heading.split("__").slice(1), ...options], entry.access);
      if (file) entry.files.push(file);
    }
  }
}

export const readDspaceCsv = readerOfRows(describe);
