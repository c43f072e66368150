import DataLoader from "dataloader";
import { once } from "es-toolkit";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { textsSeenBy } from "./check.ts";
import { bestPage, matchedPages, matchesIn } from "./matches.ts";
import type { Hit, MatchedPage, Matches } from "./model.ts";
import { termOf } from "./query/leaves.ts";
import { type Term, type Tree, wantedLeaves } from "./query/tree.ts";
import { wordsOf } from "./query/words.ts";
import { loadSearchable, type Searchable } from "./records/load.ts";
import type { Search } from "./settle.ts";

/** The wanted terms, and the words of wanted names. */
function termsToMark(query: Tree): Term[] {
  return wantedLeaves(query).flatMap((leaf) => {
    if (leaf.kind === "term") return leaf;
    if (leaf.kind !== "name") return [];
    const terms = wordsOf(leaf.text).flatMap((word) => (word.length > 1 && termOf(word, true)) || []);
    return terms.map((term) => ({ ...term, field: leaf.field }));
  });
}

export function hitsOf({ caller, plan, finder }: Search, records: RecordRow[]): Hit[] {
  const terms = termsToMark(plan.query);
  const inText = finder.readsFiles ? terms.filter(({ field }) => !field) : [];
  const searchable = new DataLoader<string, Searchable | undefined>(async (ids) => {
    const loaded = terms.length > 0 ? await loadSearchable(caller.library.db, ids) : [];
    return ids.map((id) => loaded.find((record) => record.id === id));
  });
  async function matchesOf(id: string): Promise<Matches> {
    const record = await searchable.load(id);
    if (!record) return { words: [], terms: [], passage: undefined };
    return matchesIn(textsSeenBy(caller, plan, record), await bestPage(caller, record, inText), terms);
  }

  async function pagesOf(id: string): Promise<MatchedPage[]> {
    const record = await searchable.load(id);
    return record ? matchedPages(caller, record, inText) : [];
  }

  return records.map((record) => ({
    id: record.id,
    record,
    matches: once(() => matchesOf(record.id)),
    pages: once(() => pagesOf(record.id)),
  }));
}
