"use client";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { LIVE, useQuery } from "@/_lib/hooks";
import { timeOf } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import { Pager, useCursor } from "@/_ui/links/pager";
import { Empty, Waiting } from "@/_ui/states";
import { Table } from "@/_ui/table";
import { isNonEmpty } from "../../common/non-empty";
import { DepositBadge } from "./_form/standing";
import { NewDeposit } from "./new-deposit";

const MINE = graphql(`
  query MyDeposits($after: String) {
    myDeposits(first: 50, after: $after) {
      nodes {
        id
        title
        state
        note
        updatedAt
        collection {
          name
        }
      }
      pageInfo {
        ...Paging
      }
    }
    depositCollections {
      slug
      name
    }
  }
`);

export default function MyDeposits(): ReactNode {
  const { data, error } = useQuery(MINE, { after: useCursor() }, LIVE);
  if (!data) return <Waiting error={error} />;
  const { myDeposits, depositCollections } = data;
  return (
    <>
      <h1>My deposits</h1>
      {isNonEmpty(depositCollections) ? (
        <NewDeposit destinations={depositCollections} />
      ) : (
        <Empty title="No collection takes your deposits">Ask an admin to make you a depositor of one.</Empty>
      )}
      {myDeposits.nodes.length > 0 && (
        <Table heads={["Work", "Collection", "State", "Last changed"]}>
          {myDeposits.nodes.map(({ id, title, state, note, updatedAt, collection }) => (
            <tr key={id}>
              <td>
                <Link href={`/deposits/${id}`}>{title}</Link>
                {state === "RETURNED" && <p className="quiet small clamp">{note}</p>}
              </td>
              <td>{collection?.name}</td>
              <td>
                <DepositBadge state={state} />
              </td>
              <td className="whole">{timeOf(updatedAt)}</td>
            </tr>
          ))}
        </Table>
      )}
      <Pager paging={myDeposits.pageInfo} />
    </>
  );
}
