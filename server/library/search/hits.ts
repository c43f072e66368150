import DataLoader from "dataloader";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { textsSeenBy } from "./check.ts";
import { bestPage, matchedPages, matchesIn } from "./matches.ts";
import type { Hit, MatchedPage, Matches } from "./model.ts";
import { termOf } from "./query/leaves.ts";
import { leavesOf, type Term, type Tree } from "./query/tree.ts";
import { wordsOf } from "./query/words.ts";
import { loadSearchable, type Searchable } from "./records/load.ts";
import type { Search } from "./settle.ts";

/** The wanted terms, and the words of wanted names. */
function termsToMark(query: Tree): Term[] {
  return leavesOf(query).flatMap(({ leaf, isWanted }) => {
    if (!isWanted) return [];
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
  const matches = new DataLoader<string, Matches>((ids) => Promise.all(ids.map(matchesOf)));
  async function pagesOf(id: string): Promise<MatchedPage[]> {
    const record = await searchable.load(id);
    return record ? matchedPages(caller, record, inText) : [];
  }
  const pages = new DataLoader<string, MatchedPage[]>((ids) => Promise.all(ids.map(pagesOf)));
  return records.map((record) => ({
    id: record.id,
    record,
    matches: () => matches.load(record.id),
    pages: () => pages.load(record.id),
  }));
}
