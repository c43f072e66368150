import type { Draft } from "../../../records/model/draft.ts";
import { claimed } from "../../../records/store/turns.ts";

// A record that an undone import brought is withdrawn, and keeps its id, its history and what people typed. The next import
// of it brings it back, unless a person has decided on its state meanwhile.

const UNDONE_PART = "import undone";

export const withdrawnByUndo = (draft: Draft, turn: number): Draft =>
  claimed({ ...draft, state: "WITHDRAWN" }, ["state", UNDONE_PART], turn);

export const awaitsImport = ({ state, turns }: Pick<Draft, "state" | "turns">): boolean =>
  state === "WITHDRAWN" && Boolean(turns[UNDONE_PART]) && turns[UNDONE_PART] === turns.state;

/** It has yet to be judged. One that was held in review still is. */
export function revived(draft: Draft): Draft {
  return awaitsImport(draft) ? claimed({ ...draft, state: "NEEDS_REVIEW" }, [UNDONE_PART], 0) : draft;
}
