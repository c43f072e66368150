import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { PreviewRereadingQuery } from "@/_lib/generated/graphql";
import { useAction } from "@/_lib/hooks";
import { counted, numberOf } from "@/_lib/words";
import { PlannedChanges } from "@/_ui/changes/changes";
import { ActionButton } from "@/_ui/forms/form";
import { Failure } from "@/_ui/states";
import { UnreadDocuments } from "./unread";

const PREVIEW = graphql(`
  query PreviewRereading($collection: String) {
    previewRereading(collection: $collection, sample: 20) {
      sampled
      examples {
        ...Planned
      }
      failures {
        ...Unread
      }
    }
  }
`);
const START = graphql(`
  mutation StartRereading($collection: String) {
    startRereading(collection: $collection) {
      id
    }
  }
`);

type RereadingPreview = PreviewRereadingQuery["previewRereading"];

/** How many documents there are to read, what that would do to a sample, and the button that does it. */
export function Plan({ collection, count }: { collection: string | null; count: number }): ReactNode {
  const [preview, setPreview] = useState<RereadingPreview>();
  const { run, busy, error } = useAction({ refreshes: false });
  const trySample = async (): Promise<void> => setPreview((await ask(PREVIEW, { collection })).previewRereading);
  return (
    <section className="card stack">
      <h2>An older reader read {counted(count, "document")}</h2>
      <div className="row">
        <button
          type="button"
          className={preview ? undefined : "primary"}
          disabled={busy}
          onClick={() => void run(trySample)}
        >
          Preview on a sample
        </button>
        <ActionButton className={preview && "primary"} onClick={() => ask(START, { collection })}>
          Read {counted(count, "document")} again
        </ActionButton>
      </div>
      <Failure error={error} />
      {busy && <output className="quiet">Reading the sample. A scan takes a few seconds…</output>}
      {preview && !busy && (
        <>
          <output>{summaryOf(preview)}</output>
          <UnreadDocuments failures={preview.failures} count={preview.failures.length} />
          <PlannedChanges planned={preview.examples} />
        </>
      )}
    </section>
  );
}

function summaryOf({ sampled, examples }: RereadingPreview): string {
  const becoming = (state: string): string =>
    numberOf(
      examples.filter(({ changes }) => changes.some(({ field, after }) => field === "state" && after[0] === state))
        .length,
    );
  const states = `${becoming("ACCEPTED")} would be accepted, and ${becoming("NEEDS_REVIEW")} would go to review`;
  return `In a sample of ${numberOf(sampled)}, ${counted(examples.length, "record")} would change: ${states}. Nothing has been changed yet.`;
}
