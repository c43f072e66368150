import { zip } from "es-toolkit";
import { fromCell, TOO_LONG } from "../../exchange/cells.ts";
import { memoised } from "../../remembered.ts";
import { isField, NAME_FIELDS } from "../../values/model.ts";
import { parseNames } from "../../values/names/names.ts";
import { isOrganisation } from "../../values/names/organisations.ts";
import type { EntryBuilder } from "../entry.ts";
import { accessOf } from "../fields/access.ts";
import { keyOfOwnRecord } from "../own-export.ts";
import { keywordsIn } from "../references/reference.ts";
import { columnOf, OF_DATABASES } from "./headings.ts";
import { readerOfRows, type HeadedCells } from "./rows.ts";

const fieldOf = memoised(columnOf);

/** The field of each column. Beside a database's own heading, "Source" is its name, and "Authors" has only initials. */
function fieldsIn(row: HeadedCells): string[] {
  const ofDatabase = row.map(([heading]) => OF_DATABASES.get(heading.toLowerCase()));
  const hasAbstract = row.some(([heading]) => /abstract$/i.test(heading) && fieldOf(heading) === "abstract");
  const isOutdone = (field: string): boolean =>
    (field === "source" || field === "creator") && ofDatabase.includes(field);
  return row.map(([heading], at) => {
    if (hasAbstract && /^description$/i.test(heading)) return "note";
    if (/^number$/i.test(heading) && ofDatabase.includes("source")) return "issue";
    const field = fieldOf(heading) ?? "";
    return !ofDatabase[at] && isOutdone(field) ? "" : field;
  });
}

/** People write "Quill, Ada; Brindle, Tam" and "Ada Quill and Tam Brindle" as well. */
function namesIn(cell: string): string[] {
  // A database may put its own number for an author after the name.
  const text = cell.replace(/ \(\d{6,}\)(?=;|$)/g, "");
  if (text.includes(";")) return text.split(";");
  const names = isOrganisation(text) ? [] : parseNames(text);
  return names.length > 1 && names.every(({ given }) => given) ? names.map((name) => name.text) : [text];
}

function valuesIn(cell: string, field: string, heading: string, isOwn: boolean): string[] {
  const values = fromCell(cell);
  const [only] = values;
  if (isOwn || only === undefined || values.length > 1) return values;
  if (NAME_FIELDS.has(field)) return namesIn(only);
  if (field === "subject") return /^keywords$/i.test(heading) ? keywordsIn(only) : only.split(";");
  return field === "language" || field === "identifier" ? only.split("; ") : values;
}

function describe(entry: EntryBuilder, row: HeadedCells): void {
  const key = row.map(([heading, text]) => (/^url$/i.test(heading) ? keyOfOwnRecord(text) : undefined)).find(Boolean);
  if (key) entry.keys.push(key);
  entry.access = accessOf(row.map(([name, text]) => ({ name, text })));
  const fields = fieldsIn(row);
  const ends = ["first page", "last page"].flatMap((end) => row[fields.indexOf(end)]?.[1] ?? []);
  entry.add("pages", ends.join("-"), "pages");
  for (const [[heading, cell], field] of zip(row, fields)) {
    if (field.endsWith(" page")) continue;
    const scheme = (["doi", "isbn", "issn", "url"] as const).find(
      (one) => one === heading.toLowerCase().replace(/^e/, ""),
    );
    if (field === "id") entry.localId = `row:${cell}`;
    if (field === "state" && /^withdrawn$/i.test(cell)) entry.hidden = "withdrawn";
    if (field === "state" && /^needs.review$/i.test(cell)) entry.hidden = "private";
    if (key && (field === "id" || field === "version")) continue;
    for (const text of valuesIn(cell, field, heading, key !== undefined)) {
      if (field === "file") entry.files.push({ location: text });
      else if (field === "creator" || field === "contributor")
        entry.addName(field, { text, isInHouseForm: key !== undefined }, heading);
      else if (scheme === "url" && !key) entry.add("identifier", text, heading, { scheme });
      else if (isField(field) && text !== TOO_LONG) entry.add(field, text, heading, { scheme });
      else entry.leave(heading, text);
    }
  }
}

/** A sheet with Recto's own headings, as it exports them or as a person types them. */
export const readSpreadsheet = readerOfRows(describe);
