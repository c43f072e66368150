import { chunk } from "es-toolkit";
import { fnvHash } from "../../../../extraction/fnv.ts";
import { Prisma } from "../../../generated/prisma/client.ts";
import type { Database } from "../../core/library.ts";
import type { Term } from "../query/tree.ts";
import { codeOf } from "./numbers.ts";

// Each record has a Bloom filter of its pairs of neighbouring words, which tells of most phrases that the record lacks
// them, without a look at its text. A pair's bits lie in one block of four bytes, so the database reads only that.

const BLOCK_BYTES = 4;
const BITS_FOR_EACH_PAIR = 12;
/** A few pairs rule out nearly all that a long phrase's would. */
const MOST_PAIRS_ASKED = 6;
const MOST_PHRASES_ASKED = 20;
const ASKED_AT_A_TIME = 1000;

function stirred(hash: number): number {
  const once = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  const twice = Math.imul(once ^ (once >>> 13), 0xc2b2ae35);
  return twice ^ (twice >>> 16);
}

/** Of 30 bits, which JavaScript and PostgreSQL both keep as small integers. */
export function pairsOf(words: string[]): number[] {
  const hashes = words.map(fnvHash);
  return hashes.slice(1).map((hash, at) => stirred(stirred(hashes[at] ?? 0) + hash) >>> 2);
}

function bitsOf(pair: number): number {
  const hash = stirred(pair);
  return (1 << hash) | (1 << (hash >>> 5)) | (1 << (hash >>> 10)) | (1 << (hash >>> 15));
}

export function filterOfPairs(pairs: Set<number>): Buffer {
  const blocks = Math.ceil((pairs.size * BITS_FOR_EACH_PAIR) / (8 * BLOCK_BYTES));
  const filter = Buffer.alloc(blocks * BLOCK_BYTES);
  for (const pair of pairs) {
    const at = (pair % blocks) * BLOCK_BYTES;
    filter.writeInt32BE(filter.readInt32BE(at) | bitsOf(pair), at);
  }
  return filter;
}

export interface PairFilters {
  recordId: string;
  open: Buffer;
  closed: Buffer;
}

export async function storePairs(db: Database, filters: PairFilters[]): Promise<void> {
  if (filters.length === 0) return;
  const rows = filters.map(({ recordId, open, closed }) => ({
    id: recordId,
    code: codeOf(recordId),
    open: open.toString("base64"),
    closed: closed.toString("base64"),
  }));
  await db.$executeRaw`
    INSERT INTO "WordPairs" AS stored ("recordId", code, open, closed)
    SELECT id, code, decode(open, 'base64'), decode(closed, 'base64')
    FROM json_to_recordset(${JSON.stringify(rows)}::json) AS given (id text, code bigint, open text, closed text)
    ON CONFLICT ("recordId") DO UPDATE SET open = excluded.open, closed = excluded.closed
    WHERE (stored.open, stored.closed) <> (excluded.open, excluded.closed)`;
}

export async function recordsCoded(db: Database, codes: string[]): Promise<string[]> {
  const [{ ids }] = await db.$queryRaw<[{ ids: string[] | null }]>`
    SELECT json_agg((SELECT "recordId" FROM "WordPairs" WHERE code = asked LIMIT 1)) AS ids FROM unnest(${codes}::bigint[]) asked`;
  return ids?.filter(Boolean) ?? [];
}

function mayHold(name: "open" | "closed", { words }: Term): Prisma.Sql {
  const filter = Prisma.raw(name);
  const blockBytes = Prisma.raw(String(BLOCK_BYTES));
  const tests = pairsOf(words.slice(0, MOST_PAIRS_ASKED + 1)).map((pair) => {
    const start = Prisma.sql`${pair}::int % (length(${filter}) / ${blockBytes}) * ${blockBytes} + 1`;
    const block = Prisma.sql`('x' || encode(substr(${filter}, ${start}, ${blockBytes}), 'hex'))::bit(32)::int`;
    return Prisma.sql`(~(${block}) & ${bitsOf(pair)}::int) = 0`;
  });
  return Prisma.sql`CASE WHEN length(${filter}) > 0 THEN ${Prisma.join(tests, " AND ")} ELSE false END`;
}

/** By record: the phrases that it surely lacks. */
export async function lackingPhrases(
  db: Database,
  ids: string[],
  phrases: Term[],
  { withClosed }: { withClosed: boolean },
): Promise<Map<string, Term[]>> {
  const lacking = new Map<string, Term[]>();
  const asked = phrases.slice(0, MOST_PHRASES_ASKED);
  if (asked.length === 0) return lacking;
  const tests = asked.map((phrase) =>
    withClosed ? Prisma.sql`${mayHold("open", phrase)} OR ${mayHold("closed", phrase)}` : mayHold("open", phrase),
  );
  for (const some of chunk(ids, ASKED_AT_A_TIME)) {
    const [{ rows }] = await db.$queryRaw<[{ rows: [string, ...boolean[]][] | null }]>`
      SELECT json_agg(json_build_array("recordId", ${Prisma.join(tests)})) AS rows
      FROM "WordPairs" WHERE "recordId" = ANY(${some})`;
    for (const [id, ...mayHave] of rows ?? []) {
      const absent = asked.filter((_, place) => !mayHave[place]);
      lacking.set(id, absent);
    }
  }
  return lacking;
}
