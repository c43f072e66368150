import { LINK_FIELDS } from "../../extraction/values/fields.ts";
import { foldWords } from "../../extraction/values/text.ts";
import { Prisma, type PrismaClient } from "../generated/prisma/client.ts";
import { withoutFields } from "../library/fields/own-fields.ts";
import { allTexts, type RecordValues, textsOf } from "../library/records/draft.ts";
import type { FileNames } from "./file-names.ts";
import { agentWords } from "./searched-fields.ts";

// The search that stands in for Meilisearch: whole words and beginnings of words, in the metadata alone.

/** Ranking every match of a common word would hold PGlite for a second. */
export const MOST_CANDIDATES = 1000;
const MOST_QUERY_WORDS = 12;
/** These keep a vector far below PostgreSQL's limit of 1 MB. */
const MOST_WORDS = 3000;
const LONGEST_WORD = 60;

/** These scripts are written without spaces, so each character counts as a word. */
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]/gu;

const shortened = (word: string): string =>
  word.length > LONGEST_WORD ? [...word].slice(0, LONGEST_WORD).join("") : word;

/** Folded here, not by PostgreSQL, so that accents and case behave the same under any locale. */
function lexemes(texts: string[]): string[] {
  const words = texts.map(foldWords).join(" ").replace(UNSPACED, " $& ").split(" ");
  return [...new Set(words.filter(Boolean).map(shortened))].map((word) => `'${word}'`);
}

/** A record's words as a tsvector, with those of its title weighted highest. Weight C is for what visitors must not find. */
export function searchWords(values: RecordValues, fileNames: FileNames, internal: string[]): string {
  const {
    title = [],
    creator = [],
    identifier = [],
    ...others
  } = allTexts(withoutFields(values, [...internal, ...LINK_FIELDS]));
  const weighted = (texts: string[], weight: string): string[] => lexemes(texts).map((word) => `${word}:1${weight}`);
  const rest = [...fileNames.open, ...Object.values(others).flat(), ...agentWords(values)];
  // In a place of their own, since a word has only one weight in each place.
  const closed = (texts: string[]): string[] => lexemes(texts).map((word) => `${word}:2C`);
  return [
    ...weighted(title, "A"),
    ...weighted([...creator, ...identifier], "B"),
    ...closed(fileNames.closed),
    ...weighted(rest, "D"),
    ...closed(internal.flatMap((field) => textsOf(values, field))),
  ]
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
  const words = lexemes([text]).slice(0, MOST_QUERY_WORDS);
  if (words.length === 0) return undefined;
  const queryIn = (weights: string): string => words.map((word) => `${word}:*${weights}`).join(" & ");
  const query = queryIn(withClosed ? "" : "ABD");
  // Until a field that was made internal has been followed to a record, its words are among those of weight D.
  const isSafe = withClosed
    ? Prisma.sql`true`
    : Prisma.sql`(words @@ ${queryIn("AB")}::tsquery OR NOT EXISTS (
        SELECT FROM "OwnField" WHERE NOT public AND "Record".id > "followedTo" AND "Record"."values" ? name))`;
  const rows = await db.$queryRaw<{ id: string }[]>`
    SELECT id FROM (
      SELECT id, words FROM "Record" WHERE words @@ ${query}::tsquery AND ${isSafe} AND ${condition} LIMIT ${MOST_CANDIDATES}
    ) candidates
    ORDER BY ts_rank(words, ${query}::tsquery) DESC, id`;
  return rows.map(({ id }) => id);
}
