import { uniq } from "es-toolkit";
import type { Collection, Source } from "../../../generated/prisma/client.ts";
import { isPublic, isPublished } from "../../access/visibility.ts";
import { withAmendment } from "./amendments.ts";
import { type Draft, fieldOf, touchedFields, withField } from "./draft.ts";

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

export function ranksOf<Half extends Twin>(kept: Half, other: Half): { lead: Half; behind: Half } {
  return otherLeads(kept, other) ? { lead: other, behind: kept } : { lead: kept, behind: other };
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

/** Whether visitors who had the leading record's files were not to have those of the other. */
export function hasClosedFiles(behind: Twin, lead: Twin): boolean {
  return isSealed(behind, lead) || isUnreviewed(behind, lead) || (lead.draft.filesPublic && !behind.draft.filesPublic);
}

/** One record of two. It stands as the more public of them did, and what was more closed in the other stays so. */
export function joined(kept: Twin, other: Twin): Draft {
  const { lead, behind } = ranksOf(kept, other);
  const isHidden = isSealed(behind, lead) || isUnreviewed(behind, lead);
  const closing = behind.sources.filter(({ kind }) => isHidden || (hasClosedFiles(behind, lead) && kind === "FILE"));
  const closed = [...kept.draft.closedSources, ...other.draft.closedSources, ...closing.map(({ id }) => id)];
  let result: Draft = {
    ...lead.draft,
    state: !isHidden && isPublished(lead.draft) && behind.draft.state === "APPROVED" ? "APPROVED" : lead.draft.state,
    closedSources: uniq(closed).toSorted(),
    turns: kept.draft.turns,
  };
  // The kept record's come last, and so win.
  for (const twin of isSealed(behind, lead) ? [] : [other, kept]) {
    const draft = isHidden && twin === behind ? onlyVerified(twin.draft) : twin.draft;
    for (const field of touchedFields(draft)) result = withVerifiedOf(result, draft, field);
  }
  return result;
}

/** A closed source gives no values, not even those that stand beside a person's in one field. */
function onlyVerified(draft: Draft): Draft {
  return touchedFields(draft).reduce((result, name) => {
    const field = fieldOf(draft, name);
    const values = field.values.filter(({ origin }) => field.verified || origin.person);
    return withField(result, name, { ...field, values });
  }, draft);
}

/** Takes over what people verified in a field of a twin. Its single values show once the record is resolved. */
export function withVerifiedOf(draft: Draft, twin: Draft, field: string): Draft {
  const own = fieldOf(draft, field);
  const theirs = fieldOf(twin, field);
  if (theirs.verified) return withField(draft, field, theirs);
  if (own.verified) return draft;
  const earlier = own.mark?.amendments ?? [];
  const others = (theirs.mark?.amendments ?? []).filter((one) => !earlier.includes(one));
  const amendments = others.reduce(withAmendment, earlier);
  return withField(draft, field, { ...(own.values.length > 0 ? own : theirs), mark: { amendments } });
}
