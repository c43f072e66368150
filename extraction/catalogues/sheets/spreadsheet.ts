import { fromCell, TOO_LONG } from "../../exchange/cells.ts";
import { meaningOf } from "../../exchange/headings.ts";
import { memoised } from "../../remembered.ts";
import { isField, NAME_FIELDS } from "../../values/model.ts";
import { parseNames } from "../../values/names.ts";
import { isOrganisation } from "../../values/organisations.ts";
import { accessOf } from "../access.ts";
import type { EntryBuilder } from "../entry.ts";
import { keyOfOwnRecord } from "../own-export.ts";
import { keywordsIn } from "../references/reference.ts";
import { readerOfRows, type Row } from "./rows.ts";

const fieldOf = memoised((heading) => meaningOf(heading, []));

/** People write "Quill, Ada; Brindle, Tam" and "Ada Quill and Tam Brindle" as well. */
function namesIn(text: string): string[] {
  if (text.includes(";")) return text.split(";");
  const names = isOrganisation(text) ? [] : parseNames(text);
  return names.length > 1 && names.every(({ given }) => given) ? names.map((name) => name.text) : [text];
}

function valuesIn(cell: string, field: string, heading: string, isOwn: boolean): string[] {
  const values = fromCell(cell);
  if (isOwn || values.length !== 1) return values;
  if (NAME_FIELDS.has(field)) return namesIn(values[0]!);
  if (field === "subject") return /^keywords$/i.test(heading) ? keywordsIn(values[0]!) : values[0]!.split(";");
  return field === "language" || field === "identifier" ? values[0]!.split("; ") : values;
}

function describe(entry: EntryBuilder, row: Row): void {
  const key = row.map(([heading, text]) => (/^url$/i.test(heading) ? keyOfOwnRecord(text) : undefined)).find(Boolean);
  if (key) entry.keys.push(key);
  entry.access = accessOf(row.map(([name, text]) => ({ name, text })));
  const hasAbstract = row.some(([heading]) => /abstract$/i.test(heading) && fieldOf(heading) === "abstract");
  for (const [heading, cell] of row) {
    const field = hasAbstract && /^description$/i.test(heading) ? "note" : (fieldOf(heading) ?? "");
    const scheme = (["doi", "isbn", "url"] as const).find((one) => one === heading.toLowerCase());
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
