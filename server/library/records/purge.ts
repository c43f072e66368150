import type { Document } from "../../generated/prisma/client.ts";
import type { Jobs } from "../../queue/jobs.ts";
import { derivedKey } from "../../storage/derived.ts";
import { originalKey } from "../../storage/originals.ts";
import { DatabaseIndex } from "../classes/database-index.ts";
import { markTextStale } from "../full-text.ts";
import { type Library, type Transaction, transaction } from "../library.ts";
import { WRITE_BATCH, writeRecords } from "./write.ts";

/** Removes the next batch of a deleted collection's records, with the files that no other record has. */
export async function purgeCollection(library: Library, step: Jobs["publish"]): Promise<void> {
  const { collectionId } = step;
  const removed = await transaction(library, async (tx) => {
    const records = await tx.db.record.findMany({
      where: { collectionId },
      select: { id: true, sources: { select: { documentId: true } } },
      take: WRITE_BATCH,
    });
    const documents = records.length > 0 ? await removeRecords(tx, records, step) : await leftOver(tx, collectionId);
    if (records.length === 0 && documents.length === 0)
      return tx.db.collection.deleteMany({ where: { id: collectionId } }).then(() => []);
    const documentIds = documents.map(({ id }) => id);
    await new DatabaseIndex(tx).remove(documentIds);
    await tx.db.document.deleteMany({ where: { id: { in: documentIds } } });
    await markTextStale(tx, documentIds);
    await tx.enqueue("publish", [step]);
    return documents;
  });
  for (const document of removed) {
    // The same bytes may have been uploaded again in the meantime.
    if (await library.db.document.findUnique({ where: { sha256: document.sha256 } })) continue;
    await library.storage.remove(originalKey(document));
    await library.storage.remove(derivedKey(document, ""));
  }
}

/** Gives the documents that no record has any more. */
async function removeRecords(
  tx: Transaction,
  records: { id: string; sources: { documentId: string | null }[] }[],
  { changeSetId }: Jobs["publish"],
): Promise<Document[]> {
  const ids = records.map(({ id }) => id);
  // This write leaves their tombstones, and takes them out of the counts.
  await writeRecords(tx, { ids, changeSet: changeSetId, change: (draft) => ({ ...draft, state: "WITHDRAWN" }) });
  await tx.db.record.deleteMany({ where: { id: { in: ids } } });
  const candidates = records.flatMap(({ sources }) => sources.flatMap(({ documentId }) => documentId ?? []));
  return tx.db.document.findMany({ where: { id: { in: candidates }, sources: { none: {} } } });
}

/** The files that only this collection brought, and that made no record: failed, waiting or attached. */
function leftOver(tx: Transaction, collectionId: string): Promise<Document[]> {
  const brought = { import: { collectionId } };
  return tx.db.document.findMany({
    where: { sources: { none: {} }, items: { some: brought, every: brought } },
    take: WRITE_BATCH,
  });
}
