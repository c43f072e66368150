// What a newer export finds a record by, where the catalogue has no id that is unique in the world. A citation key such
// as "smith2020" stands for different works in different files, and the chapters of a book may all have its DOI. So
// each of these keys joins two pieces of evidence, and one of them still holds when a single value has been corrected.

import { hash } from "node:crypto";
import type { Values } from "../values/model.ts";
import { fold } from "../values/text.ts";
import type { CatalogueEntry, FailedEntry } from "./model.ts";

/** These tell two works of one title apart. */
const PARTICULARS = ["creator", "date", "source", "volume", "issue", "pages", "edition", "seriesNumber", "identifier"];
/** So many letters at either end of a title outlast the correction of its other end. */
const END_LETTERS = 16;
const NUMERALS = /\d+|\b[IVX]+\b/g;

export const digest = (parts: unknown): string => hash("sha256", JSON.stringify(parts)).slice(0, 24);

/** `id` is what the file calls the entry, such as "bibtex:quill2004". */
export function keysOfWork(values: Values, id: string | undefined): string[] {
  const texts = (field: string): string[] => values[field]?.map(({ text }) => text) ?? [];
  const [printed = ""] = texts("title");
  const title = fold(printed);
  const doi = texts("identifier")
    .find((text) => /^10\.\d+\//.test(text))
    ?.toLowerCase();
  const particulars = PARTICULARS.map(texts);
  const hasPlace = values.pages !== undefined && values.source !== undefined && values.creator !== undefined;
  const evidence: unknown[][] = [];
  if (doi && title) evidence.push(["doi", doi, title, texts("pages")[0]?.split("-")[0]]);
  if (id && title) {
    // A running number says too little beside a title such as "Editorial".
    evidence.push(["title", id, title, /:.*\p{L}.*\d|:.*\d.*\p{L}/u.test(id) ? [] : particulars.slice(0, 2)]);
  }
  if (hasPlace && (id || doi)) evidence.push(["place", id, particulars]);
  else if (id && title && (values.creator || doi)) {
    const rest = [id, particulars, printed.match(NUMERALS)];
    evidence.push(["start", rest, title.slice(0, END_LETTERS)], ["end", rest, title.slice(-END_LETTERS)]);
  }
  if (!id || !title) {
    const others = title && (values.creator || values.identifier) ? [] : Object.keys(values).sort().map(texts);
    evidence.push(["whole", id, title, particulars, texts("type"), texts("publisher"), others]);
  }
  return evidence.map((parts) => `work:${digest(parts)}`);
}

/** Two entries of one file are two records, so a key that comes again is numbered. */
export async function* withDistinctKeys(
  entries: AsyncIterable<CatalogueEntry | FailedEntry>,
): AsyncIterable<CatalogueEntry | FailedEntry> {
  // By a number, which takes a fraction of the memory that the key would.
  const times = new Map<number, number>();
  const distinct = (key: string): string => {
    const number = Number.parseInt(digest(key).slice(0, 13), 16);
    const time = (times.get(number) ?? 0) + 1;
    times.set(number, time);
    return time === 1 ? key : `${key}#${time}`;
  };
  for await (const entry of entries) yield "keys" in entry ? { ...entry, keys: entry.keys.map(distinct) } : entry;
}
