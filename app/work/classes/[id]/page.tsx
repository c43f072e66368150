"use client";
import { useParams } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import { LIVE, useIsAdmin, useQuery } from "@/_lib/hooks";
import { bylineOf, counted } from "@/_lib/words";
import { Applied } from "@/_ui/changes/changes";
import { Cover } from "@/_ui/documents/cover";
import { titleOf } from "@/_ui/documents/shelf";
import { ActionButton } from "@/_ui/forms/form";
import { Link } from "@/_ui/links/nav-link";
import { Pager, useCursor } from "@/_ui/links/pager";
import { StateBadge, Waiting } from "@/_ui/states";
import { Table } from "@/_ui/table";
import { ReviewQueue } from "../../_editor/queue";
import { Constants } from "./constants";
import { Manage } from "./manage";

const MEMBERS = graphql(`
  query Members($id: ID!, $after: String) {
    class(id: $id) {
      name
      agreedCount
      teachable
    }
    records(classId: $id, first: 50, after: $after) {
      nodes {
        ...Card
        state
        identifiers
        publisher
      }
      pageInfo {
        ...Paging
      }
    }
  }
`);
const ADOPT = graphql(`
  mutation Adopt($id: ID!) {
    adoptAgreedValues(id: $id) {
      id
    }
  }
`);

export default function Teach(): ReactNode {
  const { id } = useParams<{ id: string }>();
  const isAdmin = useIsAdmin();
  const { data, error } = useQuery(MEMBERS, { id, after: useCursor() }, LIVE);
  const [ticked, setTicked] = useState<string[]>([]);
  const [adoption, setAdoption] = useState<string>();
  const tick = (documentId: string): void =>
    setTicked(ticked.includes(documentId) ? ticked.filter((other) => other !== documentId) : [...ticked, documentId]);
  if (!data?.class) return <Waiting error={error} />;
  return (
    <>
      {data.class.agreedCount > 0 && (
        <div className="notice row apart">
          <p>For {counted(data.class.agreedCount, "record")}, the PDF agrees with a listing or a catalogue.</p>
          <ActionButton onClick={async () => setAdoption((await ask(ADOPT, { id })).adoptAgreedValues.id)}>
            Teach the class with them
          </ActionButton>
        </div>
      )}
      {adoption && <Applied id={adoption} />}
      <ReviewQueue
        classId={id}
        whenEmpty={
          <p className="notice">
            Nothing of this class is in doubt. If a record below is wrong, open it and correct it
            {data.class.teachable ? ": the others learn from that." : "."}
          </p>
        }
      />
      <div className="row apart">
        <h2>As they are read now</h2>
        <a href="#constants">Set a value for the whole class</a>
      </div>
      <Table
        heads={[
          ...(isAdmin ? ["Select"] : []),
          "Cover",
          "Title",
          "Creators",
          "Date",
          "Identifier",
          "Publisher",
          "State",
        ]}
      >
        {data.records.nodes.map((record) => (
          <tr key={record.id}>
            {isAdmin && (
              <td>
                {record.document && (
                  <input
                    type="checkbox"
                    aria-label={`Select ${titleOf(record)}`}
                    value={record.document.id}
                    checked={ticked.includes(record.document.id)}
                    onChange={({ target }) => tick(target.value)}
                  />
                )}
              </td>
            )}
            <td>
              <Cover id={record.document?.id} />
            </td>
            <td>
              <Link href={`/work/records/${record.id}`}>{titleOf(record)}</Link>
            </td>
            <td>{bylineOf(record.creators)}</td>
            <td className="whole">{record.date}</td>
            <td>{record.identifiers[0]}</td>
            <td>{record.publisher}</td>
            <td>
              <StateBadge state={record.state} />
            </td>
          </tr>
        ))}
      </Table>
      <Pager paging={data.records.pageInfo} />
      <Constants classId={id} />
      {isAdmin && <Manage id={id} name={data.class.name} ticked={ticked} onMoved={() => setTicked([])} />}
    </>
  );
}
