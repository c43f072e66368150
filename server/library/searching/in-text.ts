import type { Meilisearch, SearchParams } from "meilisearch";
import { amongRecords, oneOf } from "../../search/filters.ts";
import { type IndexedPassage, PASSAGE_INDEX, passageQuery, wordsOf } from "../../search/passage-index.ts";
import { RECORD_INDEX } from "../../search/record-index.ts";
import { type Hit, MARKS, markedWords, unmarked } from "./hits.ts";
import type { Passage } from "./model.ts";

/** How many records the full text can add to a search. */
const MOST_IN_TEXT = 200;

interface TextSearch {
  q: string;
  /** What a record must pass for its text to count. */
  filter: string[];
  /** Records whose text the index has yet to hear is closed. */
  closed: Set<string>;
  closedDocuments: string[];
  attributesToSearchOn: string[] | undefined;
  /** Without one, the best passage's record comes first. */
  sort: string[] | undefined;
  facets: string[];
}

/** By record: the words around the best match in its text. */
export type Passages = Map<string, Passage>;

const passagesOf = (q: string): SearchParams => ({ q: passageQuery(q), matchingStrategy: "all" });

const without = (documentIds: string[]): string[] =>
  documentIds.length > 0 ? [`NOT ${oneOf("documentId", documentIds)}`] : [];

/** The records whose text matches and whose metadata does not, with their facets' values. */
export async function foundInText(
  client: Meilisearch,
  { q, filter, closed, closedDocuments, attributesToSearchOn, sort, facets }: TextSearch,
): Promise<Hit[]> {
  const { hits } = await client.index<IndexedPassage>(PASSAGE_INDEX.uid).search(null, {
    ...passagesOf(q),
    filter: without(closedDocuments),
    attributesToRetrieve: ["recordId"],
    limit: MOST_IN_TEXT,
  });
  const ids = hits.map(({ recordId }) => recordId).filter((id) => !closed.has(id));
  if (ids.length === 0) return [];

  const among = { indexUid: RECORD_INDEX.uid, filter: [...filter, amongRecords(ids)], limit: MOST_IN_TEXT };
  const { results } = await client.multiSearch({
    queries: [
      { ...among, q, attributesToSearchOn, matchingStrategy: "all", attributesToRetrieve: ["id"] },
      { ...among, sort, attributesToRetrieve: ["id", ...facets] },
    ],
  });
  const [overlap, allowed] = results.map((result) => result.hits as Hit[]) as [Hit[], Hit[]];
  const matched = new Set(overlap.map(({ id }) => id));
  const added = allowed.filter(({ id }) => !matched.has(id));
  const places = new Map(ids.map((id, at) => [id, at]));
  return sort ? added : added.sort((a, b) => places.get(a.id)! - places.get(b.id)!);
}

export async function bestPassages(
  client: Meilisearch,
  { q, closedDocuments }: TextSearch,
  recordIds: string[],
): Promise<Passages> {
  if (recordIds.length === 0) return new Map();
  const { hits } = await client.index<IndexedPassage>(PASSAGE_INDEX.uid).search(null, {
    ...passagesOf(q),
    ...MARKS,
    filter: [oneOf("recordId", recordIds), ...without(closedDocuments)],
    limit: recordIds.length,
    attributesToRetrieve: ["recordId", "documentId", "page"],
    attributesToCrop: ["text:28"],
    attributesToHighlight: ["text"],
  });
  // Pairs overlap, so Meilisearch leaves some words of a phrase unmarked.
  const phrased = wordsOf((q.match(/"[^"]*"/g) ?? []).join(" "));
  return new Map(
    hits.map((hit) => [
      hit.recordId,
      {
        documentId: hit.documentId,
        page: hit.page,
        text: unmarked(String(hit._formatted?.text)),
        words: [...markedWords(hit), ...phrased],
      },
    ]),
  );
}
