import { isDeepStrictEqual } from "node:util";
import { uniq } from "es-toolkit";
import type { FileStanding, Record as RecordRow } from "../../generated/prisma/client.ts";
import type { Transaction } from "../core/library.ts";
import { markTextStale } from "../documents/full-text.ts";
import { holding } from "./closure.ts";
import { arrangementOf, entriesOf } from "./model.ts";

type RecordWithFiles = Pick<RecordRow, "id" | "mergedIntoId"> & { files: unknown };

function rowsOf({ id: recordId, files, mergedIntoId }: RecordWithFiles): FileStanding[] {
  return entriesOf(arrangementOf({ files })).map(([documentId, entry]) => {
    const listed = !entry.removed && mergedIntoId === null;
    const closed = listed ? holding(entry.closed) : undefined;
    const until = closed?.access === "embargoed" ? closed.until : null;
    return { recordId, documentId, listed, closed: closed !== undefined, until };
  });
}

const keyOf = ({ recordId, documentId }: FileStanding): string => `${recordId} ${documentId}`;

/** Brings `FileStanding` up to some records' entries, and tells the search index which files have come or gone. */
export async function writeStandings(
  tx: Transaction,
  writes: { before: RecordWithFiles; after: RecordWithFiles }[],
): Promise<void> {
  const concerned = writes.filter(({ before, after }) =>
    [before, after].some((one) => entriesOf(arrangementOf(one)).length > 0),
  );
  if (concerned.length === 0) return;
  const stored = await tx.db.fileStanding.findMany({
    where: { recordId: { in: concerned.map(({ after }) => after.id) } },
  });
  const rows = concerned.flatMap(({ after }) => rowsOf(after));
  const earlier = new Map(stored.map((row) => [keyOf(row), row]));
  const present = new Map(rows.map((row) => [keyOf(row), row]));
  const outdated = stored.filter((row) => !isDeepStrictEqual({ ...row }, present.get(keyOf(row))));
  const fresh = rows.filter((row) => !isDeepStrictEqual(row, { ...earlier.get(keyOf(row)) }));
  if (outdated.length > 0)
    await tx.db.fileStanding.deleteMany({
      where: { OR: outdated.map(({ recordId, documentId }) => ({ recordId, documentId })) },
    });
  if (fresh.length > 0) await tx.db.fileStanding.createMany({ data: fresh });

  const moved = [...outdated, ...fresh].filter(
    (row) => earlier.get(keyOf(row))?.listed !== present.get(keyOf(row))?.listed,
  );
  const documentsOf = (listed: boolean): string[] =>
    uniq(moved.filter((row) => (present.get(keyOf(row))?.listed ?? false) === listed).map((row) => row.documentId));
  await markTextStale(tx, documentsOf(true));
  await markTextStale(tx, documentsOf(false), { parted: true });
}
