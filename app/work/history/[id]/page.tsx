"use client";
import { useParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { timeOf } from "@/_lib/words";
import { Applied, Difference, differs } from "@/_ui/changes/changes";
import { Link } from "@/_ui/links/nav-link";
import { Pager, useCursor } from "@/_ui/links/pager";
import { PageHead } from "@/_ui/page-head";
import { Empty, Waiting } from "@/_ui/states";
import { Table } from "@/_ui/table";
import { extentOf, UndoEntry } from "../entry";

const CHANGE_SET = graphql(`
  query ChangeSetInFull($id: ID!, $after: String) {
    changeSet(id: $id) {
      ...HistoryEntry
      records(first: 50, after: $after) {
        nodes {
          version
          record {
            id
            title
          }
          changes {
            ...Difference
          }
        }
        pageInfo {
          ...Paging
        }
      }
    }
  }
`);

export default function OneChangeSet(): ReactNode {
  const { data, error } = useQuery(CHANGE_SET, { id: useParams<{ id: string }>().id, after: useCursor() });
  const [undoId, setUndoId] = useState<string>();
  if (!data) return <Waiting error={error} />;
  const all = <Link href="/work/history">All of History</Link>;
  if (!data.changeSet)
    return (
      <Empty title="There is no such change" action={all}>
        Its address may be incomplete.
      </Empty>
    );
  const { summary, actor, createdAt, records } = data.changeSet;
  return (
    <>
      <div className="row apart ends">
        <PageHead title={summary}>
          {actor}, {timeOf(createdAt)} · {extentOf(data.changeSet)} · {all}
        </PageHead>
        {!undoId && <UndoEntry entry={data.changeSet} onStarted={setUndoId} />}
      </div>
      {undoId && <Applied id={undoId} />}
      {records.nodes.length > 0 && (
        <Table heads={["Record", "Change"]}>
          {records.nodes.map(({ record, version, changes }) => (
            <tr key={`${record.id} ${version}`}>
              <td>
                <Link href={`/work/records/${record.id}`}>{record.title ?? "Untitled"}</Link>
              </td>
              <td>
                {changes.filter(differs).map((change) => (
                  <Difference key={change.field} change={change} />
                ))}
                {!changes.some(differs) && <p className="quiet">Only what counts as verified has changed.</p>}
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Pager paging={records.pageInfo} />
    </>
  );
}
