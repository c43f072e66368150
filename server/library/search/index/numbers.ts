import { hash } from "node:crypto";
import { TITLE_BYTES, titleKey } from "../records/orders.ts";

// At every change, however small, Meilisearch 1.5 normalises all the texts of its facets again, and whatever can be
// filtered or sorted by is a facet to it. So ids and titles, which differ for each record, are indexed as numbers. At
// 40,000 records, indexing one edit takes 0.25 s of processor time that way, and 1.2 s with them as texts.

/** What a floating-point number holds exactly. */
const BYTES = 6;

export const CODES = 2 ** (8 * BYTES);

/** Stands for a text in a filter. With a million others, the odds that it is mistaken for one are 1 in 280 million. */
export const codeOf = (text: string): number => parseInt(hash("sha1", text).slice(0, 2 * BYTES), 16);

/** Attributes that together sort as the first bytes of a text do. */
export interface ByteOrder {
  attributes: string[];
  of(text: string | Buffer): Record<string, number>;
  rules(direction: "asc" | "desc"): string[];
}

export function orderBy(attribute: string, length: number): ByteOrder {
  const parts = Array.from({ length: Math.ceil(length / BYTES) }, (_, at) => `${attribute}${at}`);
  return {
    attributes: parts,
    of(text) {
      const bytes = Buffer.concat([typeof text === "string" ? Buffer.from(text) : text], parts.length * BYTES);
      return Object.fromEntries(parts.map((part, at) => [part, bytes.readUIntBE(at * BYTES, BYTES)]));
    },
    rules: (direction) => parts.map((part) => `${part}:${direction}`),
  };
}

export const TITLE_ORDER = orderBy("titleOrder", TITLE_BYTES);
export const ARRIVAL_ORDER = orderBy("arrival", 18);

const UNTITLED = Object.fromEntries(["titleLength", ...TITLE_ORDER.attributes].map((name) => [name, null]));

/** The attributes by which a record is sorted by its arrival and its title. */
export function sortKeysOf(id: string, title: string | undefined): Record<string, number | null> {
  return {
    // An id begins with its time. Those of one millisecond count up in their last letters.
    ...ARRIVAL_ORDER.of(id.slice(0, 10) + id.slice(-8)),
    ...(title === undefined ? UNTITLED : { titleLength: title.length, ...TITLE_ORDER.of(titleKey(title)) }),
  };
}
