import { InputError } from "../../../../extraction/input-error.ts";
import type { ChangeSet } from "../../../generated/prisma/client.ts";
import { permitUndoing, seenSummaryOf } from "../../access/changes.ts";
import { permit } from "../../access/permissions.ts";
import { isOfConstant, undoConstant } from "../../classes/constants.ts";
import { undoDecision } from "../../classes/decisions/undo.ts";
import { undoDeletion } from "../../collections/deletion.ts";
import { undoSettings } from "../../collections/settings.ts";
import type { Caller } from "../../core/caller.ts";
import { notFound } from "../../core/input.ts";
import { undoImport } from "../../intake/catalogues/undoing/undo.ts";
import { beginBulkChange } from "../bulk/bulk.ts";
import { undoMerge } from "../merging/unmerge.ts";
import { findChangeSet } from "../read.ts";
import { recordsReadAgainIn } from "../store/replaced.ts";
import { isUndoable } from "./history.ts";

/** An undo is a change set of its own. */
export async function undoChangeSet(caller: Caller, id: string): Promise<ChangeSet> {
  permit(caller, "edit records");
  const { db } = caller.library;
  const changeSet = (await findChangeSet(caller, id)) ?? notFound("change set");
  if (!isUndoable(changeSet))
    throw new InputError(
      "CONFLICT",
      `“${await seenSummaryOf(caller, changeSet)}” cannot be undone: it has been already, or history does not keep enough of it.`,
    );
  if (changeSet.pendingBatches.length > 0)
    throw new InputError("CONFLICT", "That change is still being applied. Undo it when it has finished.");
  if (Object.hasOwn(Object(changeSet.details), "importId")) return undoImport(caller, id);
  await permitUndoing(caller, changeSet);
  const summary = `Undone: ${changeSet.summary}`;
  if (isOfConstant(changeSet)) return undoConstant(caller, changeSet, summary);
  if (changeSet.kind === "MERGE") return undoMerge(caller, changeSet, summary);
  if (changeSet.kind === "SETTINGS") return undoSettings(caller, changeSet, summary);
  if (changeSet.kind === "CLASS") return undoDecision(caller, changeSet, summary);
  if (changeSet.kind === "DELETION") return undoDeletion(caller, changeSet);
  const readAgain = await recordsReadAgainIn(db, id);
  const changes = await db.change.findMany({ where: { changeSetId: id }, select: { recordId: true } });
  const ids = [...changes.map(({ recordId }) => recordId), ...readAgain];
  // What the undo of a listing withdraws comes back with the listing's next import.
  const details = Object.hasOwn(Object(changeSet.details), "readsListing")
    ? { undoes: id, undoesListing: true }
    : { undoes: id };
  return beginBulkChange(caller, summary, ids, { act: "undo", changeSetId: id }, details);
}
