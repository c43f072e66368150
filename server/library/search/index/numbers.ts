import { hash } from "node:crypto";

// At every change, however small, Meilisearch 1.5 normalises all the texts of its facets again: eight seconds at
// 100,000 records. So what is only filtered or sorted by, and never shown, is indexed as numbers.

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
