import { FIELDS } from "../../extraction/values/model.ts";
import { type Exported, recordUrl } from "./item.ts";

/** The fields that are not built in, and that a sheet has columns for. */
export interface AddedColumns {
  /** Those of the ontologies that the library's listings use. */
  listingFields: string[];
  /** The admins' own, and any others that records hold. */
  otherFields: string[];
}

/** Programs count on the places of the columns up to `url`, so any field after this one has its column behind that. */
const LEADING = FIELDS.indexOf("coverage") + 1;

function columns<Cell>(added: AddedColumns, ofField: (name: string) => Cell, first: Cell[], middle: Cell[]): Cell[] {
  return [
    ...first,
    ...[...FIELDS.slice(0, LEADING), ...added.listingFields].map(ofField),
    ...middle,
    ...[...FIELDS.slice(LEADING), ...added.otherFields].map(ofField),
  ];
}

export function sheetHeadings(added: AddedColumns): string[] {
  const headingOf = (name: string): string => (FIELDS.some((field) => field === name) ? name : `field.${name}`);
  return columns(added, headingOf, ["id", "version"], ["file", "collection", "state", "url"]);
}

/** The values of each cell. */
export function sheetRow(record: Exported, context: AddedColumns & { origin: string }): string[][] {
  const { id, version, values, fileNames, collection, state } = record;
  const middle = [fileNames, [collection], [state], [recordUrl(context.origin, id)]];
  return columns(context, (name) => values[name] ?? [], [[id], [String(version)]], middle);
}
