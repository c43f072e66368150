import { describeItem } from "../catalogues/dspace/item.ts";
import { buildEntry } from "../catalogues/entry.ts";
import { statedDate } from "../catalogues/fields/dates.ts";
import { namedValues } from "./dspace.ts";

export const isDspaceHeading = (heading: string): boolean => /^(?:dc|dcterms|thesis|oaire)\./i.test(heading);

export interface DspaceRow {
  values: Record<string, string[]>;
  /** The paths at which DSpace showed the item. */
  addresses: string[];
  /** The names under which it has something that no field takes. */
  leftOut: string[];
}

/** A row's qualified Dublin Core, read as an import reads it, so that a sheet that has been imported changes nothing. */
export function dspaceRow(cells: [heading: string, text: string][], id: string | undefined): DspaceRow {
  const values = namedValues(cells);
  const entry = buildEntry({ number: 1 }, (builder) => describeItem(builder, { values, id }));
  if ("failure" in entry) return { values: {}, addresses: [], leftOut: values.map(({ name }) => name) };
  // A date that is only partly sound stays as it was typed, to be refused and not shortened.
  const texts = Object.entries(entry.values).map(([field, some = []]) => [
    field,
    some.map(({ text, printed }) => (field === "date" && !statedDate(printed)?.isWhole ? printed : text)),
  ]);
  // These two find the record.
  const leftOut = Object.keys(entry.leftovers).filter((name) => name !== "id" && name !== "dc.identifier.uri");
  return { values: Object.fromEntries(texts), addresses: entry.addresses, leftOut };
}
