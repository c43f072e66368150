"use client";
import { useSearchParams } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { numberOf, timeOf } from "@/_lib/words";
import { Link } from "@/_ui/links/nav-link";
import { Pager, useCursor } from "@/_ui/links/pager";
import { Table } from "@/_ui/table";
import { NewImport } from "./new-import";
import { WatchedFolders } from "./watched-folders";

const IMPORTS = graphql(`
  query Imports($after: String, $watchId: ID) {
    imports(first: 20, after: $after, watchId: $watchId) {
      nodes {
        id
        actor
        createdAt
        awaited
        package {
          stage
        }
        collection {
          name
        }
        counts {
          total
          pending
          failed
        }
      }
      pageInfo {
        ...Paging
      }
    }
  }
`);

export default function Imports(): ReactNode {
  const watchId = useSearchParams().get("watched");
  const imports = useQuery(IMPORTS, { after: useCursor(), watchId }, { refreshInterval: 5000 }).data?.imports;
  return (
    <>
      <h1>Imports</h1>
      <NewImport />
      <WatchedFolders chosen={watchId} />
      {watchId && <h2>Imports of the watched folder</h2>}
      {imports && imports.nodes.length > 0 && (
        <Table heads={["Started", "By", "Into", "Files"]}>
          {imports.nodes.map(({ id, actor, createdAt, collection, counts, awaited, package: catalogues }) => (
            <tr key={id}>
              <td>
                <Link href={`/work/imports/${id}`}>{timeOf(createdAt)}</Link>
              </td>
              <td>{actor}</td>
              <td>{collection.name}</td>
              <td>
                {numberOf(counts.total + awaited)}{" "}
                {awaited > 0 && <span className="badge doubt">{numberOf(awaited)} not sent</span>}{" "}
                {catalogues?.stage === "PREVIEW" ? (
                  <span className="badge doubt">Waits at its preview</span>
                ) : (
                  counts.pending > 0 && <span className="badge">{numberOf(counts.pending)} to go</span>
                )}{" "}
                {catalogues?.stage === "UNDONE" && <span className="badge">Undone</span>}{" "}
                {counts.failed > 0 && <span className="badge doubt">{numberOf(counts.failed)} failed</span>}
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Pager paging={imports?.pageInfo} />
    </>
  );
}
