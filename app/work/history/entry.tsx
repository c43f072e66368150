import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import type { HistoryEntryFragment } from "@/_lib/generated/graphql";
import { useIsAdmin } from "@/_lib/hooks";
import { counted, numberOf } from "@/_lib/words";
import { Undo } from "@/_ui/changes/changes";

graphql(`
  fragment HistoryEntry on ChangeSet {
    id
    summary
    actor
    createdAt
    done
    count
    skipped
    undoable
    ofCollection
    ofAccess
    ofConstant
    classDecision {
      ...Decided
    }
  }
`);

/** What a change set changed, in a few words. */
export function extentOf({ count, skipped, ofCollection, ofAccess, classDecision }: HistoryEntryFragment): string {
  if (ofAccess) return "Access";
  let changed = ofCollection && count === 0 ? "A collection" : counted(count, "record");
  if (classDecision) changed = classDecision.documents > 0 ? counted(classDecision.documents, "document") : "A class";
  if (skipped > 0) return `${changed}, ${numberOf(skipped)} skipped`;
  return classDecision?.skippedParts.length ? `${changed}, in part` : changed;
}

/** The Undo button of a change set, for whoever may undo it. */
export function UndoEntry({
  entry,
  onStarted,
}: {
  entry: HistoryEntryFragment;
  onStarted(undoId: string): void;
}): ReactNode {
  const { id, summary, done, count, undoable } = entry;
  const isAdmin = useIsAdmin();
  const isOfRecords = !entry.ofCollection && !entry.classDecision;
  if (!undoable || !(isOfRecords ? count > 0 || entry.ofConstant : isAdmin)) return null;
  return (
    <Undo
      changeSetId={id}
      disabled={!done}
      confirm={`Undo “${summary}”${isOfRecords ? ` for ${counted(count, "record")}` : ""}?`}
      onStarted={onStarted}
    />
  );
}
