import { stringify } from "csv-stringify/sync";
import { chunk } from "es-toolkit";
import { z } from "zod";
import { recordUrl } from "../../formats/item.ts";
import { checked } from "../core/input.ts";
import { textsOf, valuesOf } from "../records/model/draft.ts";
import { collectionNames, recordsById, type Report, sumsBy, usageByMonth } from "./report.ts";

const PARTS = {
  month: { dimension: "month", headings: ["month"] },
  collection: { dimension: "collectionId", headings: ["collection", "collection name"] },
  record: { dimension: "recordId", headings: ["id", "title", "url"] },
} as const;
type SheetPart = keyof typeof PARTS;

const ALL = Object.keys(PARTS) as SheetPart[];
const BY = z.array(z.enum(ALL, "`by` has to be month, collection or record, or several with commas between."));
const BATCH = 500;

/** A title that a spreadsheet would take for a formula gets an apostrophe, and one that it might split gets quotes. */
const csvLines = (rows: string[][]): string =>
  stringify(rows, { escape_formulas: true, quoted_match: /[;\t\n\r]/, record_delimiter: "windows" });

/** What a sheet has a row for, always in one order. */
export function partsNamed(by: string | undefined): SheetPart[] {
  const named = checked(BY, by?.split(",") ?? ALL);
  return ALL.filter((part) => named.includes(part));
}

/** A CSV file, piece by piece. The mark at its start tells Excel that it is in UTF-8. */
export async function* usageSheet(report: Report, by: SheetPart[], origin: string): AsyncGenerator<string> {
  yield `\uFEFF${csvLines([[...by.flatMap((part) => PARTS[part].headings), "views", "downloads"]])}`;
  if (by.join() === "month") {
    const months = await usageByMonth(report);
    yield csvLines(months.map(({ month, views, downloads }) => [month, String(views), String(downloads)]));
    return;
  }
  const named = await collectionNames(report);
  const dimensions = by.map((part) => PARTS[part].dimension);
  // A month at a time, so that memory holds only so many rows as there are records.
  for (const months of by.includes("month") ? chunk(report.months, 1) : [report.months]) {
    for (const sums of chunk(await sumsBy({ ...report, months }, dimensions), BATCH)) {
      const records = await recordsById(report, by.includes("record") ? sums.map(({ recordId }) => recordId) : []);
      const rows = sums.map(({ month, collectionId, recordId, views, downloads }) => {
        const { slug, name } = named(collectionId);
        const record = records.get(recordId);
        const title = record ? (textsOf(valuesOf(record), "title")[0] ?? "") : "A deleted record";
        const cells = {
          month: [month],
          collection: [slug ?? "", name],
          record: [recordId, title, record ? recordUrl(origin, recordId) : ""],
        };
        return [...by.flatMap((part) => cells[part]), String(views), String(downloads)];
      });
      yield csvLines(rows);
    }
  }
}
