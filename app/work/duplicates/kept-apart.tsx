"use client";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { Act } from "@/_ui/forms/form";
import { Link } from "@/_ui/links/nav-link";

const KEPT_APART = graphql(`
  query KeptApart {
    keptApart(first: 200) {
      records {
        id
        title
      }
    }
  }
`);
const UNDO = graphql(`
  mutation UndoKeepApart($one: ID!, $other: ID!) {
    undoKeepApart(one: $one, other: $other)
  }
`);

export interface Named {
  id: string;
  title?: string | null;
}

/** Two records that were called different works, with the way back. */
export function Apart({ records, onUndone }: { records: Named[]; onUndone(): void }): ReactNode {
  const [one, other] = records as [Named, Named];
  return (
    <div className="row">
      <p className="grow">
        <Link href={`/records/${one.id}`}>{one.title ?? "Untitled"}</Link> and{" "}
        <Link href={`/records/${other.id}`}>{other.title ?? "Untitled"}</Link> are kept apart.
      </p>
      <Act className="small" onClick={() => ask(UNDO, { one: one.id, other: other.id }).then(onUndone)}>
        Undo
      </Act>
    </div>
  );
}

export function KeptApart({ onUndone }: { onUndone(): void }): ReactNode {
  const pairs = useQuery(KEPT_APART).data?.keptApart ?? [];
  if (pairs.length === 0) return null;
  return (
    <details>
      <summary>Pairs that were called different works</summary>
      <div className="stack">
        {pairs.map(({ records }) => (
          <Apart key={records.map(({ id }) => id).join()} records={records} onUndone={onUndone} />
        ))}
      </div>
    </details>
  );
}
