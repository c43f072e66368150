"use client";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { bylineOf, counted } from "@/_lib/words";
import { Cover } from "@/_ui/cover";
import { Act } from "@/_ui/form";
import { Link } from "@/_ui/nav-link";
import { titleOf } from "@/_ui/shelf";
import { Empty, Waiting } from "@/_ui/states";

const DUPLICATES = graphql(`
  query Duplicates {
    duplicates(first: 20) {
      records {
        ...Card
        identifiers
        collection {
          name
        }
        document {
          pageCount
        }
        sources {
          text
        }
      }
    }
  }
`);
const MERGE = graphql(`
  mutation MergeRecords($keep: ID!, $other: ID!) {
    mergeRecords(keep: $keep, other: $other) {
      id
    }
  }
`);
const KEEP_APART = graphql(`
  mutation KeepApart($one: ID!, $other: ID!) {
    keepApart(one: $one, other: $other)
  }
`);

export default function Duplicates(): ReactNode {
  const { data, error } = useQuery(DUPLICATES, {}, { revalidateOnFocus: false });
  return (
    <>
      <div>
        <h1>Likely duplicates</h1>
        <p className="quiet">A merged record keeps both files, and links to either still work.</p>
      </div>
      {!data && <Waiting error={error} />}
      {data?.duplicates.length === 0 && (
        <Empty title="None were found">
          Records show here when they share a title or a number, and nothing else tells them apart.
        </Empty>
      )}
      {data?.duplicates.map(({ records }) => (
        <section key={records.map(({ id }) => id).join()} className="card stack">
          <div className="columns">
            {records.map((record, at) => (
              <div key={record.id} className="pair">
                <Cover id={record.document?.id} title={record.title} />
                <div className="stack tight">
                  <h2 className="minor">
                    <Link className="plain" href={`/records/${record.id}`}>
                      {titleOf(record)}
                    </Link>
                  </h2>
                  <p>{bylineOf(record.creators)}</p>
                  <p className="small clamp">{record.sources[0]?.text}</p>
                  <p className="quiet small">
                    {[
                      record.date,
                      record.identifiers[0],
                      record.collection.name,
                      record.document && `${record.document.name}, ${counted(record.document.pageCount ?? 0, "page")}`,
                    ]
                      .filter(Boolean)
                      .join(" · ")}
                  </p>
                  <div>
                    <Act
                      className="small"
                      confirm="Merge the two into this one? That cannot be undone."
                      onClick={() => ask(MERGE, { keep: record.id, other: records[1 - at]!.id })}
                    >
                      Merge into this one
                    </Act>
                  </div>
                </div>
              </div>
            ))}
          </div>
          <div>
            <Act className="link small" onClick={() => ask(KEEP_APART, { one: records[0]!.id, other: records[1]!.id })}>
              These are different works
            </Act>
          </div>
        </section>
      ))}
    </>
  );
}
