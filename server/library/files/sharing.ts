import { chunk } from "es-toolkit";
import { stricter } from "../../../extraction/catalogues/fields/access.ts";
import { catalogues } from "../access/rules.ts";
import { type Caller } from "../core/caller.ts";
import type { Database, Transaction } from "../core/library.ts";
import type { Draft } from "../records/model/draft.ts";
import { claimed } from "../records/store/turns.ts";
import { type ChangeSetRef, WRITE_BATCH, writeRecords } from "../records/store/write.ts";
import { ownClosureOf } from "./closure.ts";
import { partOfFile } from "./difference.ts";
import { FILE_SOURCES, holderIdsOf } from "./holders.ts";
import { type Closure, filesOf, type ListedFile, withEntry } from "./model.ts";

// A file that several records have has one address, so it is closed only once all of them close it.

/** Some files of one record, and the others that have or had any of them. Lock those with the record. */
export interface SharedFiles {
  documentIds: string[];
  recordIds: string[];
}

/** Only those that the caller catalogues. */
export async function sharedBy(
  caller: Caller,
  db: Database,
  recordId: string,
  documentIds: string[],
): Promise<SharedFiles> {
  const ids = (await holderIdsOf(db, documentIds)).filter((id) => id !== recordId);
  const others = await db.record.findMany({
    where: { id: { in: ids }, mergedIntoId: null },
    select: { id: true, collectionId: true },
  });
  const reached = others.filter(({ collectionId }) => catalogues(caller, collectionId));
  return { documentIds, recordIds: reached.map(({ id }) => id) };
}

export async function listedFilesOf(db: Database, recordId: string): Promise<ListedFile[]> {
  const record = await db.record.findUniqueOrThrow({
    where: { id: recordId },
    select: { files: true, closedSources: true, sources: FILE_SOURCES },
  });
  return filesOf(record, record.sources);
}

/** Closes those files in the other records, and leaves their other files as they are. */
export async function closeShared(
  tx: Transaction,
  { documentIds, recordIds }: SharedFiles,
  { closed, turn, changeSet }: { closed: Closure; turn: number; changeSet: ChangeSetRef },
): Promise<void> {
  function withClosed(draft: Draft, file: ListedFile): Draft {
    const entry = { ...file.entry, closed: stricter(ownClosureOf(file), closed) };
    return claimed({ ...draft, files: withEntry(draft.files, file.id, entry) }, [partOfFile(file.id)], turn);
  }
  for (const ids of chunk(recordIds, WRITE_BATCH))
    await writeRecords(tx, {
      ids,
      changeSet,
      change: (draft, { sources }) =>
        filesOf(draft, sources)
          .filter(({ id }) => documentIds.includes(id))
          .reduce(withClosed, draft),
    });
}
