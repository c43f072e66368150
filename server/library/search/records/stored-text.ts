import { sumBy } from "es-toolkit";
import { LRUCache } from "lru-cache";
import type { PageText } from "../../../../extraction/reading/full-text.ts";
import { getJson } from "../../../storage/derived.ts";
import type { Storage } from "../../../storage/storage.ts";
import type { Caller } from "../../core/caller.ts";
import { textKeysOf } from "../../documents/full-text.ts";
import { standsIn } from "../query/terms.ts";
import type { Term } from "../query/tree.ts";
import { inLatin, spaced } from "../query/words.ts";
import { type Searchable, textFilesOf } from "./load.ts";

export class StoredPage {
  readonly documentId: string;
  readonly page: number;
  readonly text: string;
  #latin: string | undefined;
  #folded: string | undefined;

  constructor(documentId: string, { page, text }: PageText) {
    this.documentId = documentId;
    this.page = page;
    this.text = text;
  }

  /** Most pages lack a term's very letters, and are spared the costlier half of folding. */
  has(term: Term): boolean {
    this.#latin ??= inLatin(this.text);
    const latin = this.#latin;
    if (term.match !== "near" && !term.words.every((word) => latin.includes(word))) return false;
    this.#folded ??= spaced(latin);
    return standsIn(this.#folded, term);
  }
}

/** A search's hits, its facets and its next page read the same pages within moments. The size is in characters. */
const RECENT = new LRUCache<string, StoredPage[]>({
  maxSize: 5_000_000,
  sizeCalculation: (pages) => sumBy(pages, ({ text }) => text.length + 1),
  ttl: 60_000,
  ttlAutopurge: true,
});

async function rangeOf(storage: Storage, documentId: string, key: string): Promise<StoredPage[]> {
  const name = `${documentId} ${key}`;
  const recent = RECENT.get(name);
  if (recent) return recent;
  const stored = (await getJson<PageText[]>(storage, key)) ?? [];
  const pages = stored.map((page) => new StoredPage(documentId, page));
  // An empty range may yet be read again. Any other never changes.
  if (pages.length > 0) RECENT.set(name, pages);
  return pages;
}

/** The text of a record's files that the caller may have, a few pages at a time. No PDF is opened for it. */
export async function* textSeenBy({ library, role }: Caller, record: Searchable): AsyncIterable<StoredPage[]> {
  for (const { document, isOpen } of textFilesOf(record)) {
    if (!isOpen && !role) continue;
    for (const key of textKeysOf(document)) yield await rangeOf(library.storage, document.id, key);
  }
}
