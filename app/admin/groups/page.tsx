"use client";
import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { counted } from "@/_lib/words";
import { Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";
import { Empty, Waiting } from "@/_ui/states";
import { GroupForm } from "./group-form";

const GROUPS = graphql(`
  query Groups {
    groups {
      ...WholeGroup
    }
    library {
      openId
    }
  }
`);
const CREATE = graphql(`
  mutation CreateGroup($name: String!) {
    createGroup(input: { name: $name }) {
      id
    }
  }
`);

export default function Groups(): ReactNode {
  const { data, error } = useQuery(GROUPS);
  const [newestId, setNewestId] = useState<string>();
  return (
    <>
      <h1>Groups</h1>
      <Form
        key={newestId}
        submit="Make the group"
        inRow
        onSubmit={async (value) => setNewestId((await ask(CREATE, { name: value("name") })).createGroup.id)}
      >
        <Input label="Name of a new group" name="name" required />
      </Form>
      {!data && <Waiting error={error} />}
      {data?.groups.length === 0 && (
        <Empty title="There are no groups yet">
          Make one for a department or a committee. A collection can then name it as its reader, depositor or
          cataloguer.
        </Empty>
      )}
      {data?.groups.map((group) => (
        <details key={group.id} className="card" open={group.id === newestId || undefined}>
          <summary>
            <b>{group.name}</b> · {counted(group.members.length, "person", "people")}{" "}
            {group.claimValue && <span className="badge">Follows sign-in</span>}
          </summary>
          <GroupForm group={group} hasOpenId={data.library.openId} />
        </details>
      ))}
    </>
  );
}
