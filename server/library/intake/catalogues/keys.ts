import { hash } from "node:crypto";
import { storableText } from "../../../database/storable.ts";
import type { RecordState } from "../../../generated/prisma/client.ts";
import type { Database } from "../../core/library.ts";
import type { Turns } from "../../records/model/draft.ts";
import type { EntryReading, ListedEntry, ListedLine } from "./model.ts";
import { awaitsImport } from "./undoing/undone.ts";

/** An index entry of PostgreSQL holds about 2,700 bytes. */
const LONGEST_KEY = 300;

export const storedKey = (key: string): string =>
  key.length > LONGEST_KEY ? `sha256:${hash("sha256", key)}` : storableText(key);

/** The source that an earlier export left for an entry. */
export interface KnownEntry {
  sourceId: string;
  recordId: string;
  reading: EntryReading;
  state: RecordState;
  turns: Turns;
}

/** With the row of this import that has it already, if one does. */
type KeyedEntry = KnownEntry & { key: string; takenBy: string[] };

/** An import may read its catalogues again, and what it has itself brought is still new to it. So is what an undo took away. */
export async function countKnown(
  db: Database,
  collectionId: string,
  entries: string[][],
  importId = "",
): Promise<number> {
  const found = await db.$queryRaw<(Pick<KnownEntry, "state" | "turns"> & { key: string })[]>`
    SELECT known.key, state::text, "Record".turns
    FROM "EntryKey" known JOIN "Source" ON "Source".id = "sourceId" JOIN "Record" ON "Record".id = "recordId"
    WHERE known."collectionId" = ${collectionId} AND known.key = ANY(${entries.flat().map(storedKey)})
      AND NOT EXISTS (SELECT FROM "ImportItem" WHERE "entryId" = known."sourceId" AND "importId" = ${importId}
        AND kind = 'ENTRY' AND details ->> 'effect' IN ('new', 'joined'))`;
  const keys = new Set(found.filter((record) => !awaitsImport(record)).map(({ key }) => key));
  return entries.filter((own) => own.some((key) => keys.has(storedKey(key)))).length;
}

const OWN_RECORD = {
  code: "OWN_RECORD",
  message: "It is an export of a record that this collection has. To change records from a sheet, use `recto update`.",
};

/** An export that comes back to its own collection must not double it. */
export async function refusingOwnRecords(
  db: Database,
  collectionId: string,
  lines: ListedLine[],
): Promise<ListedLine[]> {
  const idsIn = (line: ListedLine): string[] =>
    "failure" in line ? [] : line.keys.flatMap((key) => /^recto:(\w+)/.exec(key)?.[1] ?? []);
  const ids = lines.flatMap(idsIn);
  if (ids.length === 0) return lines;
  const own = await db.record.findMany({ where: { id: { in: ids }, collectionId }, select: { id: true } });
  const isOwn = (line: ListedLine): boolean => own.some(({ id }) => idsIn(line).includes(id));
  return lines.map((line) => (isOwn(line) ? { from: line.from, place: line.place, failure: OWN_RECORD } : line));
}

/** A key that is made of an entry's values, and so may be another entry's too. */
const isWeak = (key: string): boolean => key.startsWith("work:");

/** Finds entries' sources. One that a person has moved to another collection is found all the same. */
export class EntryFinder {
  readonly #candidates: KeyedEntry[];

  private constructor(candidates: KeyedEntry[]) {
    this.#candidates = candidates;
  }

  static async of(
    db: Database,
    batch: { id: string; collectionId: string },
    entries: ListedEntry[],
  ): Promise<EntryFinder> {
    const keys = entries.flatMap((entry) => entry.keys.map(storedKey));
    return new EntryFinder(
      await db.$queryRaw<KeyedEntry[]>`
        SELECT known.key, "sourceId", "recordId", extraction AS reading, state::text, "Record".turns,
          array(SELECT id FROM "ImportItem" WHERE "entryId" = known."sourceId" AND "importId" = ${batch.id} AND kind = 'ENTRY') AS "takenBy"
        FROM "EntryKey" known JOIN "Source" ON "Source".id = "sourceId" JOIN "Record" ON "Record".id = "recordId"
        WHERE known."collectionId" = ${batch.collectionId} AND known.key = ANY(${keys})
          AND NOT (SELECT deleted FROM "Collection" WHERE id = "Record"."collectionId")
        ORDER BY "sourceId"`,
    );
  }

  /** Two entries of one catalogue are two works, and so are two DSpace items that have nothing but their values in common. */
  take(itemId: string, { keys, from }: ListedEntry): KnownEntry | undefined {
    const isRival = (key: string, other: string): boolean =>
      other !== itemId && (other.startsWith(from.id) || (from.format === "dspace-archive" && isWeak(key)));
    const free = keys
      .flatMap((key) => this.#candidates.filter((one) => one.key === storedKey(key)))
      .filter(({ key, takenBy }) => !takenBy.some((other) => isRival(key, other)));
    const found = free.find(({ takenBy }) => takenBy.includes(itemId)) ?? free[0];
    for (const one of this.#candidates) if (one.sourceId === found?.sourceId) one.takenBy.push(itemId);
    return found;
  }
}
