"use client";
import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { DuplicatesQuery } from "@/_lib/generated/graphql";
import { useQuery } from "@/_lib/hooks";
import { bylineOf, counted } from "@/_lib/words";
import { Applied } from "@/_ui/changes/changes";
import { Cover } from "@/_ui/documents/cover";
import { titleOf } from "@/_ui/documents/shelf";
import { ActionButton } from "@/_ui/forms/form";
import { Link } from "@/_ui/links/nav-link";
import { PageHead } from "@/_ui/page-head";
import { Empty, StateBadge, Waiting } from "@/_ui/states";
import { Apart, KeptApart, type Pair, pairsIn } from "./kept-apart";

const DUPLICATES = graphql(`
  query Duplicates {
    duplicates(first: 20) {
      records {
        ...Card
        identifiers
        state
        public
        filesPublic
        collection {
          name
          public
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
      history {
        changeSet {
          id
        }
      }
    }
  }
`);
const KEEP_APART = graphql(`
  mutation KeepApart($one: ID!, $other: ID!) {
    keepApart(one: $one, other: $other)
  }
`);

type Twin = DuplicatesQuery["duplicates"][number]["records"][number];

function audienceOf({ public: isPublic, filesPublic, collection, document }: Twin): string {
  if (!isPublic) return collection.public ? "Not public" : "Private collection";
  return filesPublic || !document ? "Public" : "Public, files closed";
}

function questionFor(kept: Twin, other: Twin): string {
  const shown = [kept, other].find((twin) => twin.public);
  const outcome =
    shown && kept.public !== other.public
      ? ` The merged record will be public in ${shown.collection.name}. What the other one brings stays closed to visitors.`
      : "";
  return `Merge the two into this one?${outcome}`;
}

export default function Duplicates(): ReactNode {
  const { data, error } = useQuery(DUPLICATES, {}, { revalidateOnFocus: false });
  const [mergeId, setMergeId] = useState<string>();
  const [apart, setApart] = useState<Pair<Twin>>();
  async function keepApart(records: Pair<Twin>): Promise<void> {
    await ask(KEEP_APART, { one: records[0].id, other: records[1].id });
    setMergeId(undefined);
    setApart(records);
  }
  async function merge(kept: Twin, other: Twin): Promise<void> {
    const { mergeRecords } = await ask(MERGE, { keep: kept.id, other: other.id });
    setApart(undefined);
    setMergeId(mergeRecords.history[0]?.changeSet.id);
  }
  return (
    <>
      <PageHead title="Likely duplicates">
        A merged record keeps both files, each as closed as it was, and links to either still work. A merge can be
        undone.
      </PageHead>
      {mergeId && <Applied key={mergeId} id={mergeId} />}
      {apart && (
        <output className="notice good">
          <Apart records={apart} onUndone={() => setApart(undefined)} />
        </output>
      )}
      {!data && <Waiting error={error} />}
      {data?.duplicates.length === 0 && (
        <Empty title="None were found">
          Records show here when they share a title or a number, and nothing else tells them apart.
        </Empty>
      )}
      {pairsIn(data?.duplicates).map((records) => (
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
                  <p className="row">
                    <StateBadge state={record.state} />
                    <span className={record.public ? "badge good" : "badge"}>{audienceOf(record)}</span>
                  </p>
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
                    <ActionButton
                      className="small"
                      confirm={questionFor(record, records[at === 0 ? 1 : 0])}
                      onClick={() => merge(record, records[at === 0 ? 1 : 0])}
                    >
                      Merge into this one
                    </ActionButton>
                  </div>
                </div>
              </div>
            ))}
          </div>
          <div>
            <ActionButton className="link small" onClick={() => keepApart(records)}>
              These are different works
            </ActionButton>
          </div>
        </section>
      ))}
      <KeptApart onUndone={() => setApart(undefined)} />
    </>
  );
}
