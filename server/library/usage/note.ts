import { findableRecords, seesFile } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { holdersOf } from "../files/holders.ts";
import { type Burst, keyOf, type Use } from "./clicks.ts";

/** Who clicked, and when. */
export interface Click {
  /** Whatever tells them from other readers. It goes no further than `keyOf`. */
  reader: string;
  at: number;
}

async function clickOn(
  caller: Caller,
  { kind, recordId }: Omit<Use, "collectionId">,
  thing: string,
  { reader, at }: Click,
): Promise<Burst | undefined> {
  const record = await caller.library.db.record.findFirst({
    where: { AND: [{ id: recordId }, findableRecords(caller)] },
    select: { collectionId: true },
  });
  if (!record) return undefined;
  const use = { kind, recordId, collectionId: record.collectionId };
  return { ...use, key: keyOf(use, thing, reader), first: at, last: at };
}

/** It counts only if the caller finds the record. The id of a merged one leads on, and is counted where it arrives. */
export function noteView(caller: Caller, recordId: string, click: Click): void {
  caller.library.usage.note(clickOn(caller, { kind: "views", recordId }, "", click));
}

/** A file that several records have counts for the one that the reader came from, or else for the oldest that gives it. */
export function noteDownload(caller: Caller, documentId: string, cameFrom: string | undefined, click: Click): void {
  async function find(): Promise<Burst | undefined> {
    const holders = await holdersOf(caller.library.db, documentId, findableRecords(caller));
    const ids = holders.flatMap(({ record, file }) => (file && seesFile(caller, record, file) ? record.id : []));
    const recordId = ids.find((id) => id === cameFrom) ?? ids[0];
    return recordId === undefined ? undefined : clickOn(caller, { kind: "downloads", recordId }, documentId, click);
  }
  caller.library.usage.note(find());
}
