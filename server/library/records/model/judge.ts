import type { Doubt, StoredDoubt } from "../../../../extraction/values/doubts/doubts.ts";
import { isAccepted } from "../../../../extraction/values/model.ts";
import type { Collection } from "../../../generated/prisma/client.ts";
import type { Decision } from "./bulk-act.ts";
import type { Draft } from "./draft.ts";

/** What a collection asks of a record before it accepts it without a person. */
export type Standard = Pick<Collection, "threshold" | "requiredFields">;

const isUnmetRequirement = (doubt: StoredDoubt): boolean =>
  typeof doubt !== "string" && doubt.code === "collection-requires";

function unmetRequirements({ values }: Draft, { requiredFields }: Standard): Doubt[] {
  return requiredFields
    .filter((field) => !values[field]?.length)
    .map((field) => ({ code: "collection-requires", field }));
}

/** A person's decision on the state. Confidence alone does not accept a record that they sent to review. */
export function decided(draft: Draft, state: Decision): Draft {
  return { ...draft, state, held: state === "NEEDS_REVIEW" };
}

export const isApprovedUntitled = ({ state, values }: Draft): boolean => state === "APPROVED" && !values.title?.length;

export const becomesApprovedUntitled = (before: Draft, after: Draft): boolean =>
  isApprovedUntitled(after) && !isApprovedUntitled(before);

export const isDecided = ({ held, state }: Draft): boolean => held || state === "APPROVED" || state === "WITHDRAWN";

/** Accepts a record, or sends it to review, by its confidence and the fields that it must have, unless a person has decided. */
export function judged(draft: Draft, standard: Standard): Draft {
  const unmet = unmetRequirements(draft, standard);
  const doubted = { ...draft, doubts: [...unmet, ...draft.doubts.filter((doubt) => !isUnmetRequirement(doubt))] };
  if (isDecided(draft)) return doubted;
  const reading = { confidence: draft.confidence, restriction: draft.restriction ?? undefined };
  const accepted = unmet.length === 0 && isAccepted(reading, standard.threshold);
  return { ...doubted, state: accepted ? "ACCEPTED" : "NEEDS_REVIEW" };
}

/** Any change may fill or empty a required field: an edit, a move, an undo. A record that lacks one, or did, is judged again. */
export function keptToRequirements(draft: Draft, standard: Standard): Draft {
  const isConcerned = unmetRequirements(draft, standard).length > 0 || draft.doubts.some(isUnmetRequirement);
  return isConcerned && draft.mergedIntoId === null ? judged(draft, standard) : draft;
}
