import { uniq } from "es-toolkit";
import { hueOf, type Marks } from "./paint";
import type { PlaceInPage } from "./places";
import type { FoundRecord, PageReading } from "./requests";

export const fieldsIn = (reading: PageReading | undefined): string[] =>
  uniq(reading?.records.flatMap(({ values }) => values.map(({ field }) => field)) ?? []);

export const textsIn = ({ values }: FoundRecord, name: string): string[] =>
  values.flatMap(({ field, text }) => (field === name ? text : []));

const isAddress = (text: string): boolean => /^https?:\/\/|^\S+\.(?:pdf|html?)$/.test(text);

export interface MarkedField {
  /** As the reading has it. */
  name: string;
  isLink?: boolean;
  pointed?: PlaceInPage[];
}

export function marksOf(
  reading: PageReading | undefined,
  fields: MarkedField[],
  chosen: PlaceInPage[] | undefined,
): Marks {
  const { records = [], discarded = [] } = reading ?? {};
  return {
    records: [
      ...records.map(({ places, repairs }) => ({ places, look: repairs.length > 0 ? "repaired" : "kept" }) as const),
      ...discarded.map(({ places }) => ({ places, look: "discarded" }) as const),
      { places: chosen ?? [], look: "chosen" },
    ],
    fields: fields.map(({ name, isLink, pointed = [] }, at) => {
      const values = records.flatMap((record) => record.values.filter(({ field }) => field === name));
      return {
        hue: hueOf(at),
        isLink: isLink || values.some(({ text }) => isAddress(text)),
        found: values.flatMap(({ place }) => place ?? []),
        pointed,
      };
    }),
  };
}
