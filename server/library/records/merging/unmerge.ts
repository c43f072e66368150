import { type ChangeSet, Prisma } from "../../../generated/prisma/client.ts";
import { permitIn } from "../../access/permissions.ts";
import type { Caller } from "../../core/caller.ts";
import { conflict } from "../../core/input.ts";
import { isFilePart } from "../../files/difference.ts";
import { partedFiles } from "../../files/joined.ts";
import { type Difference, differenceOf, undone } from "../model/difference.ts";
import type { Draft } from "../model/draft.ts";
import { decided } from "../model/judge.ts";
import { resolved } from "../model/resolve.ts";
import { claimed, inTurn } from "../store/turns.ts";
import { writeRecords } from "../store/write.ts";
import { lockTwins, type MergeDetails, moveSources } from "./merge.ts";

const STANDING = ["state", "collectionId", "filesPublic"];

function refuseUndo(cause: string): never {
  conflict(`This merge cannot be undone: ${cause}`);
}

/** Makes two records of a merged one again, each with its own sources. */
export function undoMerge(caller: Caller, merge: ChangeSet, summary: string): Promise<ChangeSet> {
  const { keepId, otherId, movedSourceIds, otherLed, turn: mergeTurn } = merge.details as unknown as MergeDetails;
  return inTurn(caller.library, async (tx, turn) => {
    const [kept, other] = await lockTwins(tx, [keepId, otherId]);
    if (!kept || !other) refuseUndo("the collection of one of its records has been deleted.");
    if (other.draft.mergedIntoId !== keepId) refuseUndo("it has been undone already.");
    if (kept.draft.mergedIntoId || kept.draft.turns.closedSources !== mergeTurn)
      refuseUndo("the record has since been merged again, or had a source opened. Undo that first.");
    // The half that comes back would have its files as they were, and perhaps open.
    if (Object.entries(kept.draft.turns).some(([part, last = 0]) => isFilePart(part) && last > mergeTurn))
      refuseUndo("the record's files have been changed since. Undo that first.");
    const decidedSince = STANDING.filter((part) => (kept.draft.turns[part] ?? 0) > mergeTurn);
    // It would keep that standing, and show there what it hid before the merge.
    if (otherLed && decidedSince.length > 0)
      refuseUndo("the record's state, collection or files have been decided since. Undo that first.");
    // The half that comes back would take its sources out of there.
    if (kept.collection.restricted && kept.collection.id !== other.collection.id)
      refuseUndo("the record is now in a collection for named people.");
    const change = await tx.db.change.findFirst({ where: { changeSetId: merge.id, recordId: keepId } });
    const made: Difference = change ? differenceOf(change) : { before: {}, after: {} };
    const staying = kept.sources.filter(({ id }) => !movedSourceIds.includes(id));
    const filesChange = { before: made.before.files ?? {}, after: made.after.files ?? {} };
    const files = partedFiles(kept.draft.files, filesChange, staying);
    const restored = { ...undone(kept.draft, made), files };
    const home = await tx.db.collection.findFirst({ where: { id: restored.collectionId, deleted: false } });
    if (!home) refuseUndo("the collection that the record came from has been deleted.");
    for (const { id } of [kept.collection, other.collection, home]) permitIn(caller, "edit records", id);

    await tx.db.changeSet.update({ where: { id: merge.id }, data: { details: Prisma.DbNull } });
    const undo = await tx.db.changeSet.create({
      data: { kind: "MERGE", summary, actor: caller.name, userId: caller.userId },
    });
    await moveSources(tx, movedSourceIds, otherId, { parted: true });
    await writeRecords(tx, {
      ids: [keepId, otherId],
      changeSet: undo.id,
      undoes: merge.id,
      afresh: true,
      change: (draft, surroundings) =>
        surroundings.id === keepId
          ? resolved(restored, { ...surroundings, collection: home })
          : resolved(parted(draft, kept.draft, decidedSince, turn), surroundings),
    });
    return undo;
  });
}

/** Whoever closed or moved the merged record meant both halves. The half that comes back must not get round that. */
function parted(draft: Draft, merged: Draft, decidedSince: string[], turn: number): Draft {
  let result: Draft = { ...draft, mergedIntoId: null };
  if (decidedSince.includes("filesPublic") && !merged.filesPublic)
    result = claimed({ ...result, filesPublic: false }, ["filesPublic"], turn);
  const isHeldBack =
    decidedSince.includes("collectionId") || (decidedSince.includes("state") && merged.state !== "APPROVED");
  if (!isHeldBack || draft.state === "WITHDRAWN") return result;
  return claimed(decided(result, merged.state === "WITHDRAWN" ? "WITHDRAWN" : "NEEDS_REVIEW"), ["state"], turn);
}
