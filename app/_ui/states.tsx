import type { ReactNode } from "react";
import type { RecordState } from "@/_lib/generated/graphql";
import { labelOf } from "@/_lib/words";
import { TextButton } from "./text-button";

export function Empty({
  title,
  children,
  action,
}: {
  title: string;
  children: ReactNode;
  action?: ReactNode;
}): ReactNode {
  return (
    <div className="empty">
      <h2>{title}</h2>
      <p>{children}</p>
      {action}
    </div>
  );
}

export function Failure({ error, onRetry }: { error: string | undefined; onRetry?(): void }): ReactNode {
  if (!error) return null;
  return (
    <p className="notice failure" role="alert">
      {onRetry ? `${error} ` : error}
      {onRetry && <TextButton onClick={onRetry}>Try again</TextButton>}
    </p>
  );
}

/** What stands in for data that has not come. */
export function Waiting({ error }: { error?: Error | undefined }): ReactNode {
  return error ? (
    <Failure error={`${error.message} Reload the page to try again.`} />
  ) : (
    <output className="quiet">Loading…</output>
  );
}

export function StateBadge({ state }: { state: RecordState }): ReactNode {
  return (
    <span className={`badge ${{ NEEDS_REVIEW: "doubt", APPROVED: "good", ACCEPTED: "", WITHDRAWN: "doubt" }[state]}`}>
      {labelOf(state)}
    </span>
  );
}
