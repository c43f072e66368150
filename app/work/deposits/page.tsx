"use client";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { LIVE, useQuery } from "@/_lib/hooks";
import { timeOf } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import { Pager, useCursor } from "@/_ui/links/pager";
import { Empty, Waiting } from "@/_ui/states";
import { Table } from "@/_ui/table";

const WAITING = graphql(`
  query WaitingDeposits($after: String) {
    waitingDeposits(first: 50, after: $after) {
      nodes {
        id
        title
        depositor
        submittedAt
        collection {
          name
        }
      }
      pageInfo {
        ...Paging
      }
    }
  }
`);

export default function WaitingDeposits(): ReactNode {
  const { data, error } = useQuery(WAITING, { after: useCursor() }, LIVE);
  if (!data) return <Waiting error={error} />;
  const { nodes, pageInfo } = data.waitingDeposits;
  return (
    <>
      <h1>Deposits</h1>
      {nodes.length === 0 ? (
        <Empty title="No deposit is waiting">
          What people submit to your collections appears here. An admin says who may deposit, in a collection’s
          settings.
        </Empty>
      ) : (
        <Table heads={["Work", "From", "Collection", "Submitted"]}>
          {nodes.map(({ id, title, depositor, collection, submittedAt }) => (
            <tr key={id}>
              <td>
                <Link href={`/work/deposits/${id}`}>{title}</Link>
              </td>
              <td>{depositor}</td>
              <td>{collection?.name}</td>
              <td className="whole">{submittedAt && timeOf(submittedAt)}</td>
            </tr>
          ))}
        </Table>
      )}
      <Pager paging={pageInfo} />
    </>
  );
}
