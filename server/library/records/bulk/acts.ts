import { isDeepStrictEqual } from "node:util";
import type { Collection } from "../../../generated/prisma/client.ts";
import type { Jobs } from "../../../queue/jobs.ts";
import { notFound } from "../../core/input.ts";
import type { Database } from "../../core/library.ts";
import { unimporting } from "../../intake/catalogues/undoing/unimporting.ts";
import { corrected } from "../../listings/corrections/corrected.ts";
import { shapeOf } from "../../listings/corrections/shape.ts";
import type { BulkAct } from "../model/bulk-act.ts";
import { changedParts, type Difference, difference, differenceOf, undone, verifiedIn } from "../model/difference.ts";
import type { Draft } from "../model/draft.ts";
import { becomesApprovedUntitled, decided, isDecided, judged } from "../model/judge.ts";
import { operated, withTexts, withUntaughtTexts } from "../model/operate.ts";
import { movedTo, resolved, withFieldsResolved } from "../model/resolve.ts";
import { restoreReadings, type Undoing } from "../store/replaced.ts";
import { lockRecords } from "../store/rows.ts";
import { claimed } from "../store/turns.ts";
import type { Surroundings } from "../store/write.ts";

/** Gives nothing for a record that it must skip, because of what a person has done to it since. */
type DraftChange = (draft: Draft, surroundings: Surroundings) => Draft | undefined;

/** What a bulk change does to each record of one batch, unless a person has decided the same parts after its turn. */
export async function changeFor(db: Database, step: Jobs["change"], turn: number): Promise<DraftChange> {
  const { act } = step;
  const change = await actOf(db, step, turn);
  // These give parts their earlier turns back, or decide nothing.
  if (act.act === "undo" || act.act === "restore" || act.act === "unimport" || act.act === "resolve") return change;
  // Whoever closes a closed record again must not see it opened by an undo of the first closing.
  const insisted = act.act === "decide" && act.state !== "APPROVED" ? ["state"] : [];
  return (draft, surroundings) => {
    const result = draft.mergedIntoId ? undefined : change(draft, surroundings);
    if (result && becomesApprovedUntitled(draft, result)) return undefined;
    return result && unlessOverruled(draft, result, turn, insisted);
  };
}

function unlessOverruled(draft: Draft, result: Draft, turn: number, insisted: string[] = []): Draft | undefined {
  const isDecidedSince = (part: string): boolean => (draft.turns[part] ?? 0) > turn;
  const changed = changedParts(draft, result);
  if (changed.some(isDecidedSince)) return undefined;
  return claimed(result, [...changed, ...insisted.filter((part) => !isDecidedSince(part))], turn);
}

async function actOf(db: Database, { act, ids, changeSetId }: Jobs["change"], turn: number): Promise<DraftChange> {
  switch (act.act) {
    case "decide":
      return (draft) => decided(draft, act.state);
    case "approve":
      return (draft, { id }) => {
        if (draft.state === "APPROVED") return draft;
        if (draft.state === "WITHDRAWN" || draft.held) return undefined;
        return decided(draft, act.wrong?.includes(id) ? "NEEDS_REVIEW" : "APPROVED");
      };
    case "operate":
      return operating(db, act);
    case "fill":
      return filling(db, act, ids);
    case "resolve":
      return (draft, surroundings) =>
        draft.mergedIntoId ? draft : withFieldsResolved(draft, [act.field], surroundings);
    case "unimport":
      return unimporting(db, { importId: act.importId, undoId: changeSetId, turn }, ids);
    case "undo":
    case "restore":
      return undoing(db, { changeSetId: act.changeSetId, undoId: changeSetId }, ids, turn);
  }
}

async function operating(db: Database, { operation, person }: BulkAct & { act: "operate" }): Promise<DraftChange> {
  if (operation.kind !== "move")
    return (draft, { ownFields, sources }) =>
      corrected(draft, operated(draft, operation, person, ownFields), shapeOf(sources));
  const target = await db.collection.findUnique({ where: { id: operation.collectionId } });
  return (draft, { sources }) => (target ? movedTo(draft, target, sources) : undefined);
}

/** A newer version alone is no conflict: the first batch teaches the class, which has the others' records read again. */
async function filling(db: Database, act: BulkAct & { act: "fill" }, ids: string[]): Promise<DraftChange> {
  const { rows, person } = act;
  await lockRecords(db, ids);
  const later = Object.entries(rows).map(([recordId, { version }]) => ({ recordId, version: { gt: version } }));
  const since = await db.change.findMany({ where: { OR: later } });
  return (draft, { id, ownFields, sources }) => {
    const { fields } = rows[id] ?? notFound("row for this record");
    const fill = act.teach === false || act.untaught?.includes(id) ? withUntaughtTexts : withTexts;
    const edited = since.filter(({ recordId }) => recordId === id).flatMap((one) => verifiedIn(differenceOf(one)));
    if (edited.some((name) => name in fields)) return undefined;
    const filled = Object.entries(fields).reduce(
      (result, [name, texts]) => fill(result, name, texts, person, ownFields),
      draft,
    );
    return corrected(draft, filled, shapeOf(sources));
  };
}

async function undoing(db: Database, undo: Undoing, ids: string[], turn: number): Promise<DraftChange> {
  const { changeSetId } = undo;
  const restored = await restoreReadings(db, undo, ids);
  const { kind } = await db.changeSet.findUniqueOrThrow({ where: { id: changeSetId } });
  const changes = await db.change.findMany({
    where: { changeSetId, recordId: { in: ids } },
    orderBy: { version: "desc" },
  });
  const collections = await db.collection.findMany();
  return (draft, surroundings) => {
    if (draft.mergedIntoId) return undefined;
    const { id } = surroundings;
    const own = changes.filter(({ recordId }) => recordId === id);
    const first = own.at(-1);
    if (kind === "EDIT" || first?.version !== 1) {
      const result = takenBack(draft, own.map(differenceOf), surroundings, collections);
      if (restored.has(id)) return resolved(result, surroundings);
      return difference(draft, result) && result;
    }
    // It brought the record, which was blank before.
    const isApprovedSince = draft.state === "APPROVED" && differenceOf(first).after.state !== "APPROVED";
    return isApprovedSince ? undefined : unlessOverruled(draft, decided(draft, "WITHDRAWN"), turn);
  };
}

/** What nobody has verified ends as the sources have it now, so that no later write of the record finds more to change. */
function takenBack(draft: Draft, changes: Difference[], surroundings: Surroundings, collections: Collection[]): Draft {
  const result = changes.reduce(undone, draft);
  if (changes.some(({ after }) => after.collectionId)) {
    const collection = collections.find(({ id }) => id === result.collectionId);
    return collection ? resolved(result, { ...surroundings, collection }) : draft;
  }
  const tookNoTurn = ({ before, after }: Difference): boolean => isDeepStrictEqual(before.turns, after.turns);
  if (changes.some((change) => tookNoTurn(change) || change.after.closedSources || change.after.files))
    return resolved(result, surroundings);
  const fields = Object.keys(difference(draft, result)?.after.fields ?? {});
  const current = withFieldsResolved(result, fields, surroundings);
  // It was accepted or in review before a person decided. Its reading or its collection may have changed since.
  return isDecided(draft) && !isDecided(current) ? judged(current, surroundings.collection) : current;
}
