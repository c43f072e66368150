import { type Collection, type Record as RecordRow } from "../../../generated/prisma/client.ts";
import { permit, permitIn } from "../../access/permissions.ts";
import { reads } from "../../access/rules.ts";
import type { Caller } from "../../core/caller.ts";
import { conflict, notFound, refuse } from "../../core/input.ts";
import type { Transaction } from "../../core/library.ts";
import { markTextStale } from "../../documents/full-text.ts";
import { filePartsIn, filesDifference } from "../../files/difference.ts";
import { joinedFiles } from "../../files/joined.ts";
import { changedParts } from "../model/difference.ts";
import { type Draft, draftOf } from "../model/draft.ts";
import { hasClosedFiles, joined, otherLeads, ranksOf, type Twin } from "../model/joined.ts";
import { resolved } from "../model/resolve.ts";
import { lockRecords, readRows, type StoredRecord } from "../store/rows.ts";
import { claimed, inTurn } from "../store/turns.ts";
import { writeRecords } from "../store/write.ts";

/** What a merge's change set keeps for its undo. */
export interface MergeDetails {
  keepId: string;
  otherId: string;
  turn: number;
  movedSourceIds: string[];
  /** The kept record took the other's collection and state. */
  otherLed: boolean;
}

export type LockedTwin = Pick<Twin, "draft"> & Pick<StoredRecord, "collection" | "sources">;

/** Gives nothing for a record that is gone, or whose collection is deleted. */
export async function lockTwins({ db }: Transaction, ids: string[]): Promise<(LockedTwin | undefined)[]> {
  await lockRecords(db, ids);
  const rows = await readRows(db, ids);
  return ids.map((id) => {
    const row = rows.find((one) => one.id === id && !one.collection.deleted);
    return row && { draft: draftOf(row), collection: row.collection, sources: row.sources };
  });
}

export async function moveSources(
  tx: Transaction,
  ids: string[],
  recordId: string,
  how?: { parted: boolean },
): Promise<void> {
  const moved = await tx.db.source.updateManyAndReturn({
    where: { id: { in: ids } },
    data: { recordId },
    select: { kind: true, documentId: true },
  });
  const documentIds = moved.flatMap(({ kind, documentId }) => (kind === "FILE" && documentId) || []);
  await markTextStale(tx, documentIds, how);
}

type HomeCollection = Pick<Collection, "id" | "restricted">;

/** A merge would carry values and files from one circle of readers to another. */
export const mayMerge = (one: HomeCollection, other: HomeCollection): boolean =>
  one.id === other.id || !(one.restricted || other.restricted);

/** The kept record gets the other's sources, each as closed as it was. The other's id redirects. */
export async function mergeRecords(caller: Caller, keepId: string, otherId: string): Promise<RecordRow> {
  permit(caller, "edit records");
  if (keepId === otherId) refuse("A record cannot be merged with itself.");
  return inTurn(caller.library, async (tx, turn) => {
    const [kept, other] = await lockTwins(tx, [keepId, otherId]);
    if (!kept || !other || kept.draft.mergedIntoId || other.draft.mergedIntoId) notFound("record");
    const homes = [kept.collection, other.collection] as const;
    if (!homes.every(({ id }) => reads(caller, id))) notFound("record");
    for (const { id } of homes) permitIn(caller, "edit records", id);
    if (!mayMerge(...homes))
      conflict("One of them is in a collection for named people. Move them into one collection first.");
    const { draft: merged, movedSourceIds } = planned(kept, other);
    const details = { keepId, otherId, turn, movedSourceIds, otherLed: otherLeads(kept, other) } satisfies MergeDetails;
    const changeSet = await tx.db.changeSet.create({
      data: { kind: "MERGE", summary: "Merged two records", actor: caller.name, userId: caller.userId, details },
    });
    await moveSources(tx, movedSourceIds, keepId);
    await writeRecords(tx, {
      ids: [keepId, otherId],
      changeSet: changeSet.id,
      afresh: true,
      change(draft, surroundings) {
        if (surroundings.id === otherId) return { ...draft, mergedIntoId: keepId };
        const { collection } = details.otherLed ? other : kept;
        const result = resolved(merged, { ...surroundings, collection });
        const fileParts = filePartsIn(filesDifference(draft.files, result.files));
        return claimed(result, ["closedSources", ...changedParts(draft, result), ...fileParts], turn);
      },
    });
    return tx.db.record.findUniqueOrThrow({ where: { id: keepId } });
  });
}

/** Of a file that both records have, the kept one lists only its own source, which is open if either was. */
function planned(kept: LockedTwin, other: LockedTwin): { draft: Draft; movedSourceIds: string[] } {
  const draft = joined(kept, other);
  const closed = new Set(draft.closedSources);
  const movedSourceIds: string[] = [];
  for (const { id, kind, documentId } of other.sources) {
    const same = kind === "FILE" && kept.sources.find((own) => own.kind === kind && own.documentId === documentId);
    if (!same) movedSourceIds.push(id);
    else closed.delete(closed.has(id) ? id : same.id);
  }
  const closedSources = [...closed];
  const sources = [...kept.sources, ...other.sources.filter(({ id }) => movedSourceIds.includes(id))];
  const { lead, behind } = ranksOf(kept, other);
  const files = joinedFiles({ lead, behind, closesBehind: hasClosedFiles(behind, lead), closedSources, sources });
  return { draft: { ...draft, closedSources, files }, movedSourceIds };
}
