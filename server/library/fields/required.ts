import type { Doubt, StoredDoubt } from "../../../extraction/values/doubts/doubts.ts";
import { isPublished } from "../access/visibility.ts";
import type { Draft } from "../records/model/draft.ts";
import { judged, type Standard } from "../records/model/judge.ts";
import { type OwnField, requiredAmong } from "./own-fields.ts";

const isLack = (doubt: StoredDoubt): boolean => typeof doubt !== "string" && doubt.code === "library-requires";

/**
 * Keeps a record that lacks a required field in review until it has that field, or a person approves it. One that is
 * published stays so: a new requirement would otherwise take the whole library off the site.
 */
export function heldForOwnFields(before: Draft, after: Draft, own: readonly OwnField[], standard: Standard): Draft {
  const lacking = requiredAmong(own).filter(({ name }) => !after.values[name]?.length);
  const wasHeld = before.doubts.some(isLack);
  if ((lacking.length === 0 && !wasHeld) || after.mergedIntoId) return after;
  const undoubted = { ...after, doubts: after.doubts.filter((doubt) => !isLack(doubt)) };
  if (lacking.length === 0) return judged(undoubted, standard);
  const waits = after.state === "NEEDS_REVIEW" || (after.state === "ACCEPTED" && !isPublished(before));
  if (!waits) return undoubted;
  const doubts = lacking.map(({ name, label }): Doubt => ({ code: "library-requires", field: label, other: name }));
  return { ...undoubted, state: "NEEDS_REVIEW", doubts: [...doubts, ...undoubted.doubts] };
}
