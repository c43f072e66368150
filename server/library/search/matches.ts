import { storableText } from "../../database/storable.ts";
import type { Caller } from "../core/caller.ts";
import type { MatchedPage, Matches, Passage } from "./model.ts";
import { placesOf, standsIn } from "./query/terms.ts";
import type { Term } from "./query/tree.ts";
import { folded, placedWordsOf, type WordInText } from "./query/words.ts";
import type { Searchable } from "./records/load.ts";
import { type StoredPage, textSeenBy } from "./records/stored-text.ts";
import type { ScopedText } from "./records/texts.ts";

/** Around a match, in words. */
const CONTEXT = 14;
/** After the first page that matches, so many more are looked through for one that has all the terms. */
const FURTHER_PAGES = 30;

/** Every page that has any of the terms. */
export async function matchedPages(caller: Caller, record: Searchable, terms: Term[]): Promise<MatchedPage[]> {
  const matched: MatchedPage[] = [];
  for await (const pages of terms.length > 0 ? textSeenBy(caller, record) : []) {
    const having = pages.filter((page) => terms.some((term) => page.has(term)));
    matched.push(...having.map(({ documentId, page }) => ({ documentId, page })));
  }
  return matched;
}

/** The first page with most of the terms. */
export async function bestPage(caller: Caller, record: Searchable, terms: Term[]): Promise<StoredPage | undefined> {
  let best: StoredPage | undefined;
  let most = 0;
  let further = 0;
  for await (const pages of terms.length > 0 ? textSeenBy(caller, record) : []) {
    for (const page of pages) {
      const count = terms.filter((term) => page.has(term)).length;
      if (count === terms.length) return page;
      if (count <= most) continue;
      best = page;
      most = count;
    }
    if (best) further += pages.length;
    if (further > FURTHER_PAGES) break;
  }
  return best;
}

const printed = (text: string, run: WordInText[]): string =>
  storableText(text.slice(run[0]?.start, run.at(-1)?.end)).replace(/\s+/g, " ");

/** A table of contents is mostly rows of dots. */
const withoutLeaders = (text: string): string => text.replace(/ ?(?:[._·…] ?){4,}/g, " … ");

/** The words around the match that has most other terms near it. */
function passageOf({ documentId, page, text }: StoredPage, words: WordInText[], terms: Term[]): Passage {
  const spans = terms.flatMap((term) => placesOf(term, words).map((at) => ({ term, at })));
  const termsNear = (at: number): number =>
    new Set(spans.filter((span) => Math.abs(span.at - at) < CONTEXT).map(({ term }) => term)).size;
  const scored = spans.slice(0, 200).map((span) => ({ ...span, near: termsNear(span.at) }));
  const [best] = scored.sort((a, b) => b.near - a.near || a.at - b.at);
  const start = Math.max(0, (best?.at ?? 0) - CONTEXT);
  const end = (best?.at ?? 0) + (best?.term.words.length ?? 0) + CONTEXT;
  const excerpt = withoutLeaders(printed(text, words.slice(start, end)));
  return { documentId, page, text: `${start > 0 ? "…" : ""}${excerpt}${end < words.length ? "…" : ""}` };
}

/** How some terms are spelt in a record's metadata and on its best page. */
export function matchesIn(texts: ScopedText[], page: StoredPage | undefined, terms: Term[]): Matches {
  const words = new Set<string>();
  const marked = new Map<string, string>();
  function mark(term: string): void {
    if (!marked.has(folded(term))) marked.set(folded(term), term);
  }
  function note(text: string, placed: WordInText[], sought: Term[]): void {
    for (const term of sought) {
      for (const at of placesOf(term, placed)) {
        const run = placed.slice(at, at + term.words.length);
        mark(printed(text, run));
        for (const word of run) words.add(printed(text, [word]));
      }
    }
  }
  for (const { field, text } of texts) {
    const plain = folded(text);
    const sought = terms.filter((term) => (!term.field || term.field === field) && standsIn(plain, term));
    if (sought.length > 0) note(text, placedWordsOf(text), sought);
  }
  if (!page) return { words: [...words], terms: [...marked.values()], passage: undefined };
  const inText = terms.filter(({ field }) => !field);
  const placed = placedWordsOf(page.text);
  note(page.text, placed, inText);
  // Other pages may have other terms, and other words with the same beginning.
  for (const { words: asked, match } of inText) if (match !== "near") mark(asked.join(" "));
  return { words: [...words], terms: [...marked.values()], passage: passageOf(page, placed, inText) };
}
