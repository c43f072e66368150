import { foldWords } from "../../extraction/values/text.ts";
import type { Prisma, PrismaClient } from "../generated/prisma/client.ts";
import { allTexts, type RecordValues } from "../library/records/draft.ts";
import type { FileNames } from "./file-names.ts";

// The search that stands in for Meilisearch: whole words and beginnings of words, in the metadata alone.

/** Ranking every match of a common word would hold PGlite for a second. */
export const MOST_CANDIDATES = 1000;
const MOST_QUERY_WORDS = 12;
/** These keep a vector far below PostgreSQL's limit of 1 MB. */
const MOST_WORDS = 3000;
const LONGEST_WORD = 60;

/** Folded here, not by PostgreSQL, so that accents and case behave the same under any locale. */
function lexemes(text: string): string[] {
  const words =
    foldWords(text).match(
      /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]|(?:(?![\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])[\p{L}\p{N}])+/gu,
    ) ?? [];
  return [...new Set(words.map((word) => `'${[...word].slice(0, LONGEST_WORD).join("")}'`))];
}

/** A record's words as a tsvector, with those of its title weighted highest. Weight C is for what visitors must not find. */
export function searchWords(values: RecordValues, fileNames: FileNames): string {
  const { title = [], creator = [], identifier = [], ...others } = allTexts(values);
  const weighted = (texts: string[], weight: string): string[] =>
    lexemes(texts.join(" ")).map((word) => `${word}:1${weight}`);
  const rest = [...fileNames.open, ...Object.values(others).flat()];
  // In a place of their own, since a word has only one weight in each place.
  const closed = lexemes(fileNames.closed.join(" ")).map((word) => `${word}:2C`);
  return [...weighted(title, "A"), ...weighted([...creator, ...identifier], "B"), ...closed, ...weighted(rest, "D")]
    .slice(0, MOST_WORDS)
    .join(" ");
}

/** The ids of records that hold every word and meet a condition, best first. Undefined if there are no words. */
export async function limitedSearch(
  db: PrismaClient,
  text: string,
  condition: Prisma.Sql,
  { withClosed }: { withClosed: boolean },
): Promise<string[] | undefined> {
  const query = lexemes(text)
    .slice(0, MOST_QUERY_WORDS)
    .map((word) => `${word}:*${withClosed ? "" : "ABD"}`)
    .join(" & ");
  if (!query) return undefined;
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM (SELECT id, words FROM "Record" WHERE words @@ ${query}::tsquery AND ${condition} LIMIT ${MOST_CANDIDATES}) candidates
    ORDER BY ts_rank(words, ${query}::tsquery) DESC, id`;
  return rows.map(({ id }) => id);
}
