import { uniq } from "es-toolkit";
import type { Fields } from "@/_lib/definitions";
import type { HitRecord } from "../load";
import { detailsOf, listed, typedFieldsOf } from "./hit-values";

export interface Column {
  label: string;
  of(record: HitRecord): string;
}

const USUAL = ["creator", "date", "publisher", "identifier"];

/** Listings are taken to be of one kind if each has some field that most of them have. A report has none. */
function areAlike(fieldsOfEach: string[][]): boolean {
  const isCommon = (name: string): boolean =>
    fieldsOfEach.filter((names) => names.includes(name)).length > fieldsOfEach.length / 2;
  return fieldsOfEach.every((names) => names.some(isCommon));
}

/**
 * The columns after the title. Listings of one kind have their own fields. Any mixture has the usual columns, and one for
 * whatever else its listings say. The library's own fields come after either.
 */
export function columnsOf(records: HitRecord[], fields: Fields, isListingChosen: boolean): Column[] {
  const isOfListing = (name: string): boolean => fields.of(name).origin === "ONTOLOGY";
  const listingFieldsOf = (record: HitRecord): string[] => typedFieldsOf(record).filter(isOfListing);
  const column = (name: string): Column => ({ label: fields.of(name).label, of: (record) => listed(record, name) });
  const typed = uniq(records.flatMap(typedFieldsOf));
  const ofListings = typed.filter(isOfListing);
  const details: Column = {
    label: "Details",
    of(record) {
      const shown = USUAL.map((name) => listed(record, name));
      const others = listingFieldsOf(record).filter((name) => !shown.includes(listed(record, name)));
      return detailsOf(record, others, fields);
    },
  };
  const isOneKind = isListingChosen || areAlike(records.map(listingFieldsOf));
  const leading = isOneKind ? ofListings.map(column) : [...USUAL.map(column), details];
  const own = typed.filter((name) => !isOfListing(name)).map(column);
  return [...leading, ...own].filter(({ of }) => records.some(of));
}
