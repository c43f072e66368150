import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { findableRecords, findableTerms } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { inOrderOf } from "../core/paging.ts";
import { valuesOf } from "../records/model/draft.ts";
import { type IndexFinder, withIndex } from "./index/finder.ts";
import { among, and, not, type Term } from "./query/tree.ts";
import { wordsOf } from "./query/words.ts";
import { loadSearchable } from "./records/load.ts";
import { textSeenBy } from "./records/stored-text.ts";
import { addWords, topicsOf, type WordCounts } from "./records/word-counts.ts";

const MOST_RELATED = 6;
/** Of a term or a pair of words that many records have, only so many are looked at. */
const MOST_NEIGHBOURS = 40;
const WORDS = { weighed: 30, paired: 9 };
/** How many times in the text a word counts as, where it stands in one of these fields. */
const FIELD_WEIGHTS = { title: 12, subject: 8, abstract: 4 };
const PAGES_READ = 10;
/** What a shared value adds to a record's score. A pair of rare words adds about 1. */
const SHARED = { creator: 1, subject: 1, publisher: 0.05 };

interface Score {
  id: string;
  score: number;
}

function bySharedValues(caller: Caller, recordId: string): Promise<Score[]> {
  return caller.library.db.$queryRaw`
    SELECT other."recordId" AS id, (${JSON.stringify(SHARED)}::jsonb -> own.field)::float AS score
    FROM (SELECT field, key FROM "Term" WHERE "recordId" = ${recordId} AND field = ANY(${Object.keys(SHARED)}) LIMIT 20) own,
    LATERAL (
      SELECT "recordId" FROM "Term"
      WHERE field = own.field AND key = own.key AND "recordId" <> ${recordId} AND ${findableTerms(caller)} LIMIT ${MOST_NEIGHBOURS}
    ) other`;
}

async function wordCountsOf(caller: Caller, recordId: string): Promise<WordCounts> {
  const counts: WordCounts = new Map();
  const [record] = await loadSearchable(caller.library.db, [recordId]);
  if (!record) return counts;
  for (const [field, weight] of Object.entries(FIELD_WEIGHTS))
    for (const { text } of valuesOf(record)[field] ?? []) addWords(counts, wordsOf(text), weight);
  let read = 0;
  for await (const pages of textSeenBy(caller, record)) {
    for (const { text } of pages) addWords(counts, wordsOf(text));
    read += pages.length;
    if (read >= PAGES_READ) break;
  }
  return counts;
}

/** A word that a record is about, and does not merely mention. */
const topic = (word: string): Term => ({
  kind: "term",
  words: [word],
  match: "whole",
  typed: word,
  scopes: ["title", "names", "abstract", "frequent", "closedFrequent"],
});

/** The records that share pairs of a record's telling words: those that it uses much, and few others do. */
async function byContent(finder: IndexFinder, recordId: string, counts: WordCounts): Promise<Score[]> {
  const words = topicsOf(counts, WORDS.weighed);
  const others = not(among([recordId]));
  const [all = 0, ...holders] = await finder.count([and(), ...words.map((word) => and(topic(word), others))]);
  const rarity = (count: number): number => Math.log(all / count) / Math.log(all);
  const telling = words
    .flatMap((word, at) => {
      const count = holders[at];
      return count ? { word, weight: Math.sqrt(counts.get(word) ?? 0) * rarity(count) } : [];
    })
    .sort((a, b) => b.weight - a.weight)
    .slice(0, WORDS.paired);
  const pairs = telling.flatMap((one, at) =>
    telling.slice(at + 1).map((other) => and(topic(one.word), topic(other.word))),
  );
  const answers = await finder.ask(pairs.map((pair) => ({ tree: and(pair, others), limit: MOST_NEIGHBOURS })));
  return answers.flatMap(({ hits, estimatedTotalHits = all }) =>
    hits.map(({ id }) => ({ id, score: rarity(estimatedTotalHits) })),
  );
}

/** The records that are most like one in their words, creators and subjects. While search is limited, words do not count. */
export async function relatedRecords(caller: Caller, recordId: string): Promise<RecordRow[]> {
  // Any word, so that files which have just been closed are out of sight.
  const plan = { query: topic("any"), fields: [], hidden: [] };
  const [shared, alike = []] = await Promise.all([
    bySharedValues(caller, recordId),
    withIndex(caller, plan, async (finder) => byContent(finder, recordId, await wordCountsOf(caller, recordId))),
  ]);
  const scores = new Map<string, number>();
  for (const { id, score } of [...shared, ...alike]) scores.set(id, (scores.get(id) ?? 0) + score);
  const best = [...scores].sort(([one, a], [other, b]) => b - a || (one < other ? 1 : -1)).slice(0, MOST_RELATED);
  const ids = best.map(([id]) => id);
  const records = await caller.library.db.record.findMany({ where: { id: { in: ids }, ...findableRecords(caller) } });
  return inOrderOf(ids, records);
}
