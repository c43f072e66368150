import type { BulkAct, Jobs } from "../../queue/jobs.ts";
import type { Database } from "../library.ts";
import { difference, differenceOf, undone, verifiedIn } from "./difference.ts";
import type { Draft } from "./draft.ts";
import { decided } from "./edit.ts";
import { operated, withTexts } from "./operate.ts";
import { restoreReadings } from "./replaced.ts";
import { resolved } from "./resolve.ts";
import { lockRecords } from "./rows.ts";
import type { Surroundings } from "./write.ts";

/** Gives nothing for a record that it must skip, because of what a person has done to it since. */
type Act = (draft: Draft, surroundings: Surroundings) => Draft | undefined;

/** What a bulk change does to each record of one batch. */
export async function changeFor(db: Database, { act, ids, changeSetId }: Jobs["change"]): Promise<Act> {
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
      return (draft) => operated(draft, act.operation, act.person);
    case "fill":
      return filling(db, act, ids);
    case "undo":
      return undoing(db, act.changeSetId, ids);
    case "restore": {
      const restored = await restoreReadings(db, { changeSetId: act.changeSetId, undoId: changeSetId }, ids);
      return (draft, surroundings) => (restored.has(surroundings.id) ? resolved(draft, surroundings) : undefined);
    }
  }
}

/** A newer version alone is no conflict: the first batch teaches the class, which has the others' records read again. */
async function filling(db: Database, { rows, person }: BulkAct & { act: "fill" }, ids: string[]): Promise<Act> {
  await lockRecords(db, ids);
  const since = await db.change.findMany({
    where: { OR: ids.map((recordId) => ({ recordId, version: { gt: rows[recordId]!.version } })) },
  });
  return (draft, { id }) => {
    const { fields } = rows[id]!;
    const edited = since.filter(({ recordId }) => recordId === id).flatMap((one) => verifiedIn(differenceOf(one)));
    if (draft.mergedIntoId || edited.some((name) => name in fields)) return undefined;
    return Object.entries(fields).reduce((result, [name, texts]) => withTexts(result, name, texts, person), draft);
  };
}

async function undoing(db: Database, changeSetId: string, ids: string[]): Promise<Act> {
  const { kind } = await db.changeSet.findUniqueOrThrow({ where: { id: changeSetId } });
  const changes = await db.change.findMany({
    where: { changeSetId, recordId: { in: ids } },
    orderBy: { version: "desc" },
  });
  return (draft, { id }) => {
    const own = changes.filter(({ recordId }) => recordId === id);
    const first = own.at(-1);
    if (kind === "EDIT" || first?.version !== 1) {
      const result = own.map(differenceOf).reduce(undone, draft);
      return difference(draft, result) && result;
    }
    // It brought the record, which was blank before.
    const isApprovedSince = draft.state === "APPROVED" && differenceOf(first).after.state !== "APPROVED";
    return isApprovedSince ? undefined : decided(draft, "WITHDRAWN");
  };
}
