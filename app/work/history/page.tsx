"use client";
import { type ReactNode, useState } from "react";
import { graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { timeOf } from "@/_lib/words";
import { Applied } from "@/_ui/changes/changes";
import { Link } from "@/_ui/links/nav-link";
import { Pager, useCursor } from "@/_ui/links/pager";
import { PageHead } from "@/_ui/page-head";
import { Empty, Waiting } from "@/_ui/states";
import { Table } from "@/_ui/table";
import { extentOf, UndoEntry } from "./entry";

const HISTORY = graphql(`
  query History($after: String, $withdrawn: String) {
    changeSets(first: 50, after: $after) {
      nodes {
        ...HistoryEntry
      }
      pageInfo {
        ...Paging
      }
    }
    records(state: WITHDRAWN, first: 50, after: $withdrawn) {
      nodes {
        id
        title
      }
      pageInfo {
        ...Paging
      }
    }
  }
`);

export default function History(): ReactNode {
  const withdrawn = useCursor("withdrawn");
  const { data, error } = useQuery(HISTORY, { after: useCursor(), withdrawn }, { keepPreviousData: true });
  const [undoId, setUndoId] = useState<string>();
  if (!data) return <Waiting error={error} />;
  return (
    <>
      <PageHead title="History">
        Who changed what. Undoing leaves alone any value that has changed again since, and withdraws the records that a
        change brought.
      </PageHead>
      {undoId && <Applied key={undoId} id={undoId} />}
      {(data.records.nodes.length > 0 || withdrawn) && (
        <details open={withdrawn !== null}>
          <summary>Withdrawn records</summary>
          <ul>
            {data.records.nodes.map(({ id, title }) => (
              <li key={id}>
                <Link href={`/work/records/${id}`}>{title ?? "Untitled"}</Link>
              </li>
            ))}
          </ul>
          <Pager paging={data.records.pageInfo} cursor="withdrawn" />
        </details>
      )}
      {data.changeSets.nodes.length === 0 ? (
        <Empty title="Nothing has been changed yet">
          Edits, approvals, decisions on classes and re-readings will be listed here.
        </Empty>
      ) : (
        <Table heads={["When", "Who", "What", "Changed", ""]}>
          {data.changeSets.nodes.map((entry) => (
            <tr key={entry.id}>
              <td className="whole">{timeOf(entry.createdAt)}</td>
              <td>{entry.actor}</td>
              <td>
                {entry.count > 0 ? <Link href={`/work/history/${entry.id}`}>{entry.summary}</Link> : entry.summary}
              </td>
              <td className="whole">{extentOf(entry)}</td>
              <td>
                <UndoEntry entry={entry} onStarted={setUndoId} />
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Pager paging={data.changeSets.pageInfo} />
    </>
  );
}
