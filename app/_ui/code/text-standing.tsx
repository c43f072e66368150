"use client";
import type { ReactNode } from "react";
import { NotSavedYet } from "@/_ui/forms/unsaved";
import { Failure } from "@/_ui/states";
import type { VersionedText } from "./versioned-text";

/** Whether a template or an ontology in the editor is saved, and if not, why. */
export function TextStanding({ text: { edited, isBehind, error, discard } }: { text: VersionedText }): ReactNode {
  return (
    <>
      <Failure error={error} />
      {edited !== undefined && (
        <NotSavedYet onDiscard={discard}>{isBehind && "Another version has gone live since you began."}</NotSavedYet>
      )}
    </>
  );
}
