import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { RereadingRunFragment } from "@/_lib/generated/graphql";
import { counted, numberOf, timeOf } from "@/_lib/words";
import { Applied, Undo } from "@/_ui/changes/changes";
import { ActionButton } from "@/_ui/forms/form";
import { UnreadDocuments } from "./unread";

graphql(`
  fragment RereadingRun on Rereading {
    id
    total
    read
    failed
    done
    stopped
    changeSet {
      summary
      actor
      createdAt
      count
    }
    failures(first: 50) {
      ...Unread
    }
  }
`);
const STOP = graphql(`
  mutation StopRereading($id: ID!) {
    stopRereading(id: $id) {
      id
    }
  }
`);

export function Run({ run }: { run: RereadingRunFragment }): ReactNode {
  const { id, total, read, failed, done, stopped, changeSet, failures } = run;
  const [undoId, setUndoId] = useState<string>();
  return (
    <section className="card stack">
      <div className="row apart">
        <div>
          <h3>{changeSet.summary}</h3>
          <p className="quiet small">
            {timeOf(changeSet.createdAt)} · {changeSet.actor}
          </p>
        </div>
        {!done && (
          <ActionButton className="small" onClick={() => ask(STOP, { id })}>
            Stop
          </ActionButton>
        )}
        {done && read > 0 && !undoId && (
          <Undo
            changeSetId={id}
            confirm={`Go back to the earlier reading of ${counted(read, "document")}?`}
            onStarted={setUndoId}
          />
        )}
      </div>
      {!done && <progress aria-label="Documents done" value={read + failed} max={total} />}
      <output>
        {done ? (stopped ? "Stopped" : "Finished") : "Reading"}: {numberOf(read)} of {counted(total, "document")} read,{" "}
        {counted(changeSet.count, "record")} changed.{!done && " It goes on if you leave this page."}
      </output>
      <UnreadDocuments failures={failures} count={failed} />
      {undoId && <Applied id={undoId} />}
    </section>
  );
}
