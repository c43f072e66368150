import { uniq } from "es-toolkit";
import { InputError } from "../../../extraction/input-error.ts";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { findableRecords } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import { notFound, refuse } from "../core/input.ts";
import type { Database } from "../core/library.ts";
import { inOrderOf, type Stretch } from "../core/paging.ts";
import { targetsOf } from "../records/links.ts";
import { asKeeper } from "./keeping.ts";
import { getList } from "./lists.ts";

// An entry keeps the id that was added, and is judged whenever it is read. So no merge, withdrawal or change of rights
// touches a list, and undoing one puts the list back as it was.

/** Only the records that a list shows count, since its owner can neither see nor remove the others. */
export const MOST_LISTED = 2000;

export interface Addition {
  added: number;
  alreadyThere: number;
  notFound: number;
}

/** By the id of each entry that shows: the record that it now stands for. The earliest entry comes first. */
async function shownEntries(caller: Caller, db: Database, listId: string): Promise<Map<string, string>> {
  await getList(caller, listId, db);
  const entries = await db.listEntry.findMany({
    where: { listId },
    select: { recordId: true },
    orderBy: [{ addedAt: "asc" }, { recordId: "asc" }],
  });
  const ids = entries.map(({ recordId }) => recordId);
  const targets = await targetsOf(db, ids, findableRecords(caller));
  const shown = new Map<string, string>();
  for (const id of ids) {
    const target = targets.get(id);
    if (target) shown.set(id, target);
  }
  return shown;
}

/** The records that a list shows now, the last added first. */
export async function listedIds(caller: Caller, listId: string): Promise<string[]> {
  const shown = await shownEntries(caller, caller.library.db, listId);
  return uniq([...shown.values()]).toReversed();
}

export async function listedRecords(caller: Caller, listId: string, { offset, limit }: Stretch): Promise<RecordRow[]> {
  const ids = (await listedIds(caller, listId)).slice(offset, offset + limit);
  const where = { id: { in: ids }, ...findableRecords(caller) };
  return inOrderOf(ids, await caller.library.db.record.findMany({ where }));
}

/** A record that was withdrawn since it was ticked is left out and counted, and does not keep the others from the list. */
export function addToList(caller: Caller, listId: string, recordIds: string[]): Promise<Addition> {
  return asKeeper(caller, async (db) => {
    const asked = checkedIds(recordIds);
    const before = new Set((await shownEntries(caller, db, listId)).values());
    const targets = await targetsOf(db, asked, findableRecords(caller));
    const found = uniq([...targets.values()]);
    if (found.length === 0) notFound("record");
    const added = found.filter((id) => !before.has(id)).length;
    if (added > 0 && before.size + added > MOST_LISTED)
      throw tooMany(`This one has ${before.size.toLocaleString("en")}, so nothing was added. Start another list.`);
    await db.listEntry.createMany({ data: found.map((recordId) => ({ listId, recordId })), skipDuplicates: true });
    return { added, alreadyThere: found.length - added, notFound: asked.length - targets.size };
  });
}

/** Gives how many records left the list. Whatever was merged into one of them leaves with it. */
export function removeFromList(caller: Caller, listId: string, recordIds: string[]): Promise<number> {
  return asKeeper(caller, async (db) => {
    const asked = checkedIds(recordIds);
    const shown = await shownEntries(caller, db, listId);
    const unwanted = new Set((await targetsOf(db, asked, findableRecords(caller))).values());
    const leaving = new Map([...shown].filter(([, target]) => unwanted.has(target)));
    await db.listEntry.deleteMany({ where: { listId, recordId: { in: [...leaving.keys()] } } });
    return new Set(leaving.values()).size;
  });
}

function checkedIds(recordIds: string[]): string[] {
  const ids = uniq(recordIds);
  if (ids.length === 0) refuse("Give at least one record.");
  if (ids.length > MOST_LISTED) throw tooMany("Give no more than that at once.");
  return ids;
}

function tooMany(advice: string): InputError {
  return new InputError("TOO_LARGE", `A list holds at most ${MOST_LISTED.toLocaleString("en")} records. ${advice}`);
}
