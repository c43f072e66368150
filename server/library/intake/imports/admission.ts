import DataLoader from "dataloader";
import { groupBy } from "../../../../extraction/lists.ts";
import { remembered } from "../../../../extraction/remembered.ts";
import { rowsOf } from "../../../database/rows.ts";
import type { Import, ImportItem } from "../../../generated/prisma/client.ts";
import { URGENT } from "../../../queue/jobs.ts";
import type { Original } from "../../../storage/originals.ts";
import { idsOf, ulid } from "../../core/ids.ts";
import { notFound } from "../../core/input.ts";
import { type Database, type Library, type Transaction, transaction } from "../../core/library.ts";
import { WRITE_BATCH } from "../../records/store/write.ts";
import { settleCopies } from "./copies.ts";
import { nameOf } from "./file-name.ts";
import { stopAwaiting } from "./omissions.ts";

/** Stored bytes, and the file of an import that brought them. */
export interface Arrival extends Original {
  importId: string;
  path: string;
  /** The row that has awaited it. */
  declared?: string;
}

/** The first files of an import go ahead of the backlog of a large one, since somebody is watching them. */
const URGENT_FILES = 5;

/** Files that belong together, such as a folder's or a catalogue's, wait this many seconds for the next of them. */
export const QUIET_SECONDS = 2;

export const PAGE_TYPE = "text/html";

export function noSuchImport(): never {
  notFound("import. Its collection may have been deleted");
}

export async function standingImport(db: Database, id: string): Promise<Import> {
  return (await db.import.findFirst({ where: { id, collection: { deleted: false } } })) ?? noSuchImport();
}

/** Makes documents of one import's stored files, unless they are documents already, and has them read. `list` gives each a waiting item. */
export async function admitFiles<File extends Original & { path: string }>(
  tx: Transaction,
  importId: string,
  arrivals: File[],
  list: (admitted: (File & { documentId: string })[]) => Promise<unknown>,
): Promise<void> {
  const [known] = await tx.db.$queryRaw<{ earlier: number }[]>`
    SELECT (SELECT count(*)::int FROM (SELECT FROM "ImportItem" WHERE "importId" = "Import".id LIMIT ${URGENT_FILES}) few) AS earlier
    FROM "Import" WHERE id = ${importId} AND NOT (SELECT deleted FROM "Collection" WHERE id = "collectionId")`;
  const { earlier } = known ?? noSuchImport();
  const rows = arrivals.map(({ sha256, size, path }) => ({ id: ulid(), sha256, size, name: nameOf(path) }));
  // Even where it exists the row is written, and so locked: it cannot be settled before its item is there.
  const documents = await tx.db.$queryRaw<{ id: string; sha256: string; state: string }[]>`
    INSERT INTO "Document" (id, sha256, size, name)
    SELECT DISTINCT ON (sha256) id, sha256, size, name
    FROM ${rowsOf("Document", rows)} ORDER BY sha256, id
    ON CONFLICT (sha256) DO UPDATE SET
      state = CASE WHEN "Document".state IN ('FAILED', 'ATTACHED') OR "Document".portfolio THEN 'WAITING' ELSE "Document".state END
    RETURNING id, sha256, state::text`;
  const admitted = arrivals.flatMap((file) =>
    documents
      .filter(({ sha256 }) => sha256 === file.sha256)
      .map(({ id, state }) => ({ ...file, documentId: id, state })),
  );
  await tx.enqueue(
    "read",
    admitted.flatMap(({ documentId, state }, at) =>
      state === "CATALOGUED" ? [] : { documentId, priority: earlier + at < URGENT_FILES ? URGENT : 0 },
    ),
  );
  await list(admitted);
  await settleCopies(tx, idsOf(documents.filter(({ state }) => state === "CATALOGUED")));
}

/** Gives the id of a document for stored bytes that are not to be read yet. */
export async function holdDocument(db: Database, { sha256, size }: Original, name: string): Promise<string> {
  // Even where it exists the row is written, and so locked against its removal with a collection.
  const create = { id: ulid(), sha256, size, name, state: "ATTACHED" } as const;
  return (await db.document.upsert({ where: { sha256 }, create, update: { size }, select: { id: true } })).id;
}

export async function admitPage(tx: Transaction, path: string, { sha256, size }: Original): Promise<string> {
  const page = { mediaType: PAGE_TYPE, state: "CATALOGUED" } as const;
  const create = { sha256, size, name: nameOf(path), ...page };
  return (await tx.db.document.upsert({ where: { sha256 }, create, update: page })).id;
}

/** `id` is that of its row in the import. */
type ListedArrival = Arrival & { id: string };

function listFiles(library: Library, importId: string, arrivals: ListedArrival[]): Promise<ImportItem[]> {
  return transaction(library, async (tx) => {
    await admitFiles(tx, importId, arrivals, (admitted) =>
      tx.db.importItem.createMany({
        data: admitted.map(({ id, path, documentId }) => ({ id, importId, path, documentId })),
      }),
    );
    await stopAwaiting(tx, importId, arrivals);
    return tx.db.importItem.findMany({ where: { id: { in: idsOf(arrivals) } } });
  });
}

/** Files that arrive while others are being committed share the next commit. */
export const admissionOf = remembered((library: Library): DataLoader<Arrival, ImportItem> => {
  let committing: Promise<unknown> = Promise.resolve();
  async function commit(arrivals: readonly Arrival[]): Promise<(ImportItem | Error)[]> {
    const listed = arrivals.map((arrival) => ({ ...arrival, id: ulid() }));
    const results = new Map<string, ImportItem | Error>();
    for (const [importId, own] of groupBy(listed, (arrival) => arrival.importId)) {
      try {
        for (const item of await listFiles(library, importId, own)) results.set(item.id, item);
      } catch (error) {
        for (const { id } of own) results.set(id, error as Error);
      }
    }
    return listed.map(({ id, path }) => results.get(id) ?? new Error(`${path} got no row in its import.`));
  }
  return new DataLoader(
    (arrivals) => {
      const results = commit(arrivals);
      committing = results;
      return results;
    },
    { cache: false, maxBatchSize: WRITE_BATCH, batchScheduleFn: (start) => void committing.then(start) },
  );
});
