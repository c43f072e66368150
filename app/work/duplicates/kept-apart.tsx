import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { ActionButton } from "@/_ui/forms/form";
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

export type Pair<Item> = [Item, Item];

/** GraphQL has no type for a list of just two. */
export function pairsIn<Item>(lists: { records: Item[] }[] = []): Pair<Item>[] {
  return lists.flatMap(({ records: [one, other] }): Pair<Item>[] => (one && other ? [[one, other]] : []));
}

/** Two records that were called different works, with the way back. */
export function Apart({ records, onUndone }: { records: Pair<Named>; onUndone(): void }): ReactNode {
  const [one, other] = records;
  return (
    <div className="row">
      <p className="grow">
        <Link href={`/records/${one.id}`}>{one.title ?? "Untitled"}</Link> and{" "}
        <Link href={`/records/${other.id}`}>{other.title ?? "Untitled"}</Link> are kept apart.
      </p>
      <ActionButton className="small" onClick={() => ask(UNDO, { one: one.id, other: other.id }).then(onUndone)}>
        Undo
      </ActionButton>
    </div>
  );
}

export function KeptApart({ onUndone }: { onUndone(): void }): ReactNode {
  const pairs = pairsIn(useQuery(KEPT_APART).data?.keptApart);
  if (pairs.length === 0) return null;
  return (
    <details>
      <summary>Pairs that were called different works</summary>
      <div className="stack">
        {pairs.map((records) => (
          <Apart key={records.map(({ id }) => id).join()} records={records} onUndone={onUndone} />
        ))}
      </div>
    </details>
  );
}
