"use client";
import { useParams, useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { counted } from "@/_lib/words";
import { ExportLinks } from "@/_ui/links/export-links";
import { Link } from "@/_ui/links/nav-link";
import { Pager, useCursor } from "@/_ui/links/pager";
import { Empty, Waiting } from "@/_ui/states";
import { ManageList } from "../manage";
import { Entries } from "./entries";

const LIST = graphql(`
  query MyList($id: ID!, $after: String) {
    myList(id: $id) {
      id
      name
      size
      records(first: 50, after: $after) {
        nodes {
          ...Listed
        }
        pageInfo {
          ...Paging
        }
      }
    }
  }
`);

export default function MyList(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const after = useCursor();
  const router = useRouter();
  const { data, error } = useQuery(LIST, { id, after });
  if (!data) return <Waiting error={error} />;
  const { myList: list } = data;
  if (!list)
    return (
      <Empty title="You have no such list" action={<Link href="/lists">My lists</Link>}>
        It may have been deleted. A list opens only for the person who made it.
      </Empty>
    );
  return (
    <div className="stack kept">
      <div className="row apart ends">
        <div className="grow">
          <Link className="eyebrow plain" href="/lists">
            My lists
          </Link>
          <h1>{list.name}</h1>
          <output className="quiet">{counted(list.size, "record")}</output>
        </div>
        <ManageList list={list} onDeleted={() => router.replace("/lists")} />
      </div>
      {list.size > 0 && <ExportLinks label="Export this list" parameters={new URLSearchParams({ list: id })} />}
      <Entries key={after} listId={id} records={list.records.nodes} />
      {list.size === 0 && (
        <Empty title="Nothing is on this list" action={<Link href="/search">Search</Link>}>
          Choose “Add to a list” on a record's page, or tick some hits of a search.
        </Empty>
      )}
      {list.size > 0 && list.records.nodes.length === 0 && <p className="quiet">The list ends before this page.</p>}
      <Pager paging={list.records.pageInfo} />
    </div>
  );
}
