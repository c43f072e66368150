"use client";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";

const KEPT = graphql(`
  query KeptLeftovers($id: ID!) {
    record(id: $id) {
      sources {
        id
        leftovers {
          name
          values
        }
      }
    }
  }
`);

/** What a record's entry in its old catalogue said, and no field has. Visitors are given none of it. */
export function Kept({ recordId, sourceId }: { recordId: string; sourceId: string }): ReactNode {
  const sources = useQuery(KEPT, { id: recordId }).data?.record?.sources;
  const leftovers = sources?.find(({ id }) => id === sourceId)?.leftovers ?? [];
  if (leftovers.length === 0) return null;
  return (
    <section className="card stack">
      <h2 className="eyebrow">Also in its old catalogue</h2>
      <dl className="stack tight small">
        {leftovers.map(({ name, values }) => (
          <div key={name}>
            <dt className="quiet">{name}</dt>
            {values.map((text) => (
              <dd key={text}>{text}</dd>
            ))}
          </div>
        ))}
      </dl>
      <p className="small quiet">Only members see this.</p>
    </section>
  );
}
