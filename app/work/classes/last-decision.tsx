import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { LIVE, useQuery } from "@/_lib/hooks";
import { timeOf } from "@/_lib/words";
import { leftAlone, Undo } from "@/_ui/changes/changes";

const LAST = graphql(`
  query LastDecision($id: ID!) {
    class(id: $id) {
      lastDecision {
        id
        summary
        actor
        createdAt
        skipped
        classDecision {
          ...Decided
        }
      }
    }
  }
`);

/** What an admin last decided about a class, with the way to take it back. */
export function LastDecision({ classId }: { classId: string }): ReactNode {
  const decision = useQuery(LAST, { id: classId }, LIVE).data?.class?.lastDecision;
  if (!decision?.classDecision) return null;
  const { id, summary, actor, createdAt, skipped, classDecision } = decision;
  return (
    <div className="notice row apart">
      <output>
        {summary}.{leftAlone(classDecision, skipped)}{" "}
        <span className="quiet small">
          {actor}, {timeOf(createdAt)}
        </span>
      </output>
      <Undo key={id} changeSetId={id} confirm={`Undo “${summary}”?`} />
    </div>
  );
}
