import { InputError } from "../../../extraction/input-error.ts";
import { foldWords } from "../../../extraction/values/text.ts";
import type { Caller } from "../caller.ts";
import { fullTextOf } from "../full-text.ts";
import { findableRecords, seesFilesOf } from "../visibility.ts";
import { askDatabase } from "./in-database.ts";
import { askMeilisearch } from "./in-meilisearch.ts";
import type { Answer, MatchedPage, Passage, Plan, SearchRequest, SearchResult } from "./model.ts";
import { planOf } from "./plan.ts";

/** How many ids one round of a whole search brings. */
const STRETCH = 5000;

export async function search(caller: Caller, request: SearchRequest): Promise<SearchResult> {
  const plan = await planOf(caller, request);
  const { found, total, facets, limited, isCut } = await answer(caller, plan);
  const phrases = Array.from(plan.text.matchAll(/"([^"]+)"/g), ([, phrase = ""]) => phrase);
  const phrased = foldWords(phrases.join(" ")).split(" ");
  // The database has the last word on who sees what, since the index may be a moment behind.
  const where = { id: { in: found.map(({ id }) => id) }, ...findableRecords(caller) };
  const records = found.length > 0 ? await caller.library.db.record.findMany({ where }) : [];
  const hits = found.flatMap((hit) => {
    const record = records.find(({ id }) => id === hit.id);
    if (!record || (hit.inTextOnly && !seesFilesOf(caller, record))) return [];
    const passage = seesFilesOf(caller, record) ? hit.passage : undefined;
    const words = [...new Set([...hit.words, ...(passage?.words ?? [])])];
    const terms = [...words.filter((word) => !phrased.includes(foldWords(word))), ...phrases];
    return { ...hit, record, passage, words, terms, pages: () => pagesWith(caller, terms, passage) };
  });
  // The full text adds only so many records, and its phrases are matched by their pairs of words.
  const totalIsExact = !isCut && (limited || plan.text === "" || (total < 200 && phrases.length === 0));
  return { hits, facets, limited, totalIsExact, notes: plan.notes, total: total - (found.length - hits.length) };
}

async function pagesWith({ library }: Caller, terms: string[], passage: Passage | undefined): Promise<MatchedPage[]> {
  const document = passage && (await library.db.document.findUnique({ where: { id: passage.documentId } }));
  if (!document) return [];
  const matched: MatchedPage[] = [];
  for await (const pages of fullTextOf(library, document)) {
    for (const { page, text } of pages) {
      const folded = ` ${foldWords(text)} `;
      if (terms.some((term) => folded.includes(` ${foldWords(term)} `)))
        matched.push({ documentId: document.id, page });
    }
  }
  return matched;
}

/** The ids of all that a search finds, stretch by stretch. The caller checks them against the database. */
export async function* allFound(
  caller: Caller,
  request: Pick<SearchRequest, "query" | "filters" | "sort">,
): AsyncIterable<string[]> {
  const plan = await planOf(caller, { ...request, offset: 0, limit: STRETCH });
  let wasLimited: boolean | undefined;
  for (let offset = 0, total = 1; offset < total; offset += STRETCH) {
    const stretch = await answer(caller, { ...plan, offset });
    // A part must not pass for the whole, least of all in a bulk edit. The two searches differ in their order too.
    if (stretch.isCut || stretch.limited !== (wasLimited ??= stretch.limited))
      throw new InputError(
        "LIMITED_SEARCH",
        "Search is limited just now, and cannot list all of these records. Narrow the search, or try again later.",
      );
    total = stretch.total;
    yield stretch.found.map(({ id }) => id);
  }
}

async function answer(caller: Caller, plan: Plan): Promise<Answer & { limited: boolean }> {
  const full = await caller.library.search.ask((client) => askMeilisearch(client, caller, plan));
  return { ...(full ?? (await askDatabase(caller, plan))), limited: !full };
}
