"use client";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import type { OperationInput, PreviewOperationQuery, SelectionInput } from "@/_lib/generated/graphql";
import { counted } from "@/_lib/words";
import { ActionButton } from "../forms/form";
import { PlannedChanges } from "./changes";

const PREVIEW = graphql(`
  query PreviewOperation($selection: SelectionInput!, $operation: OperationInput!) {
    previewOperation(selection: $selection, operation: $operation) {
      count
      digest
      examples {
        ...Planned
      }
    }
  }
`);
const APPLY = graphql(`
  mutation ApplyOperation($selection: SelectionInput!, $operation: OperationInput!, $digest: String) {
    applyOperation(selection: $selection, operation: $operation, digest: $digest) {
      id
    }
  }
`);

export type Plan = { selection: SelectionInput; operation: OperationInput } & PreviewOperationQuery["previewOperation"];

export async function planOperation(selection: SelectionInput, operation: OperationInput): Promise<Plan> {
  return { selection, operation, ...(await ask(PREVIEW, { selection, operation })).previewOperation };
}

/** What a bulk change would do, with the button that does it. */
export function OperationPlan({ plan, onApplied }: { plan: Plan; onApplied(changeSetId: string): void }): ReactNode {
  const { selection, operation, count, examples, digest } = plan;
  const apply = async (): Promise<void> =>
    onApplied((await ask(APPLY, { selection, operation, digest })).applyOperation.id);
  return (
    <>
      <div className="row">
        <ActionButton className="primary" disabled={count === 0} onClick={apply}>
          Change {counted(count, "record")}
        </ActionButton>
        <span className="quiet small">No other record changes, and it can be undone.</span>
      </div>
      <PlannedChanges planned={examples} count={count} />
    </>
  );
}
