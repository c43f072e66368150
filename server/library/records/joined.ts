import type { Collection, Source } from "../../generated/prisma/client.ts";
import { isPublic, isPublished } from "../visibility.ts";
import { type Draft, fieldOf, withField } from "./draft.ts";

/** One of the two records of a merge. */
export interface Twin {
  draft: Draft;
  collection: Pick<Collection, "public">;
  sources: Pick<Source, "id" | "kind" | "documentId">[];
}

/** Whichever id is kept, a merge must not take a work off the public site, or back into review. */
export function otherLeads(kept: Twin, other: Twin): boolean {
  if (isPublic(kept.draft, kept.collection)) return false;
  if (isPublic(other.draft, other.collection)) return true;
  return kept.draft.collectionId === other.draft.collectionId && isPublished(other.draft) && !isPublished(kept.draft);
}

/** Nothing of it was meant for those who see the leading record, not even what a person typed. */
function isSealed(behind: Twin, lead: Twin): boolean {
  const isWithdrawn = ({ draft }: Twin): boolean => draft.state === "WITHDRAWN";
  return (isWithdrawn(behind) && !isWithdrawn(lead)) || (lead.collection.public && !behind.collection.public);
}

/** It has yet to pass a review that the leading record has passed, or does not wait for. */
function isUnreviewed({ draft }: Twin, lead: Twin): boolean {
  return !isPublished(draft) && (isPublished(lead.draft) || (draft.held && !lead.draft.held));
}

/** One record of two. It stands as the more public of them did, and what was more closed in the other stays so. */
export function joined(kept: Twin, other: Twin): Draft {
  const [lead, behind] = otherLeads(kept, other) ? [other, kept] : [kept, other];
  const isHidden = isSealed(behind, lead) || isUnreviewed(behind, lead);
  const hasClosedFiles = lead.draft.filesPublic && !behind.draft.filesPublic;
  const closing = behind.sources.filter(({ kind }) => isHidden || (hasClosedFiles && kind === "FILE"));
  const closed = [...kept.draft.closedSources, ...other.draft.closedSources, ...closing.map(({ id }) => id)];
  let result: Draft = {
    ...lead.draft,
    state: !isHidden && isPublished(lead.draft) && behind.draft.state === "APPROVED" ? "APPROVED" : lead.draft.state,
    closedSources: [...new Set(closed)].toSorted(),
    turns: kept.draft.turns,
  };
  // The kept record's come last, and so win.
  for (const { draft } of isSealed(behind, lead) ? [] : [other, kept])
    for (const field of draft.verified) result = withField(result, field, fieldOf(draft, field));
  return result;
}
