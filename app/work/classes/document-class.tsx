import { type ReactNode, useEffect, useEffectEvent, useState } from "react";
import { graphql } from "@/_lib/api";
import { refresh, useQuery } from "@/_lib/hooks";
import { LastDecision } from "./last-decision";
import { MoveForm } from "./move-form";

const CLASS_OF = graphql(`
  query ClassOfRecord($id: ID!, $decidedId: ID!) {
    record(id: $id) {
      version
      class {
        id
      }
    }
    class(id: $decidedId) {
      learning
    }
  }
`);

interface DocumentClassProps {
  recordId: string;
  documentId: string;
  classId: string | undefined;
}

/** On a record's page: gives its document a class, or another one. */
export function DocumentClass({ recordId, documentId, classId }: DocumentClassProps): ReactNode {
  // The class under which the move is listed.
  const [decidedId, setDecidedId] = useState<string>();
  // The record follows its document a moment later, after a move and after its undoing alike.
  const { data } = useQuery(CLASS_OF, decidedId ? { id: recordId, decidedId } : null, { refreshInterval: 1000 });
  const changed = useEffectEvent(() => {
    if (decidedId) void refresh();
  });
  useEffect(() => changed(), [data?.record?.class?.id, data?.record?.version, data?.class?.learning]);
  return (
    <details>
      <summary>{classId ? "It belongs in another class" : "Give it a class"}</summary>
      <div className="stack tight">
        <MoveForm
          label="Move its document to"
          documentIds={[documentId]}
          from={classId}
          onMoved={(to) => setDecidedId(to.classId ?? classId)}
        />
        {decidedId && <LastDecision classId={decidedId} />}
      </div>
    </details>
  );
}
