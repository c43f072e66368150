import type { Database } from "../core/library.ts";
import { resolved } from "../records/model/resolve.ts";
import type { Write } from "../records/store/write.ts";

/**
 * The change for the records of some sources that a listing has again. Those that only the undo of an import withdrew
 * come back, since importing is the later decision. One that a person withdrew stays so.
 */
export async function bringingBack(db: Database, keys: string[]): Promise<Write["change"]> {
  const undone = await db.$queryRaw<{ id: string; turn: number; held: boolean }[]>`
    SELECT "Record".id, last.turn, last.held FROM "Source" JOIN "Record" ON "Record".id = "recordId", LATERAL (
      SELECT "ChangeSet".details, coalesce((after #>> '{turns,state}')::int, 0) AS turn, coalesce((before ->> 'held')::boolean, false) AS held
      FROM "Change" JOIN "ChangeSet" ON "ChangeSet".id = "changeSetId"
      WHERE "recordId" = "Record".id AND after ? 'state' ORDER BY version DESC LIMIT 1
    ) last
    WHERE kind = 'LISTING' AND key = ANY(${keys}) AND state = 'WITHDRAWN' AND last.details ? 'undoesListing'`;
  return (draft, surroundings) => {
    const found = undone.find(({ id, turn }) => id === surroundings.id && turn === (draft.turns.state ?? 0));
    const comesBack = found && draft.state === "WITHDRAWN";
    return resolved(comesBack ? { ...draft, state: "NEEDS_REVIEW", held: found.held } : draft, surroundings);
  };
}
