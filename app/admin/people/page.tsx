"use client";
import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { Role } from "@/_lib/generated/graphql";
import { useAction, useQuery } from "@/_lib/hooks";
import { ActionButton } from "@/_ui/forms/form";
import { Options } from "@/_ui/forms/labelled";
import { Pager, useCursor } from "@/_ui/links/pager";
import { Secret } from "@/_ui/secret";
import { Failure, Waiting } from "@/_ui/states";
import { Table } from "@/_ui/table";
import { Invitations, InviteForm, ROLES } from "./invitations";

const PEOPLE = graphql(`
  query People($after: String) {
    people(first: 100, after: $after) {
      nodes {
        id
        name
        email
        role
        disabled
      }
      pageInfo {
        ...Paging
      }
    }
  }
`);
const RESET = graphql(`
  mutation OfferReset($id: ID!) {
    offerReset(id: $id)
  }
`);
const UPDATE = graphql(`
  mutation UpdatePerson($id: ID!, $role: Role, $disabled: Boolean) {
    updatePerson(id: $id, role: $role, disabled: $disabled) {
      id
    }
  }
`);

export default function People(): ReactNode {
  const { data, error } = useQuery(PEOPLE, { after: useCursor() });
  const [link, setLink] = useState<{ label: string; value: string }>();
  const change = useAction();
  return (
    <>
      <h1>People</h1>
      <InviteForm
        onLink={(value) =>
          setLink(value ? { label: "Send them this link. It works once, within a week.", value } : undefined)
        }
      />
      {link && <Secret {...link} />}
      <Invitations />
      <Failure error={change.error} />
      {!data ? (
        <Waiting error={error} />
      ) : (
        <Table heads={["Name", "E-mail", "Role", ""]}>
          {data.people.nodes.map(({ id, name, email, role, disabled }) => (
            <tr key={id}>
              <td>
                {name} {disabled && <span className="badge doubt">Disabled</span>}
              </td>
              <td>{email}</td>
              <td>
                <select
                  className="inline"
                  aria-label={`Role of ${name}`}
                  value={role}
                  onChange={({ target: { value } }) => void change.run(() => ask(UPDATE, { id, role: value as Role }))}
                >
                  <Options of={ROLES} />
                </select>
              </td>
              <td>
                <div className="row">
                  <ActionButton
                    className="small"
                    onClick={async () =>
                      setLink({
                        label: `With this link ${name} can set a new password.`,
                        value: (await ask(RESET, { id })).offerReset,
                      })
                    }
                  >
                    Reset password
                  </ActionButton>
                  <ActionButton
                    className={disabled ? "small" : "small danger"}
                    onClick={() => ask(UPDATE, { id, disabled: !disabled })}
                  >
                    {disabled ? "Enable" : "Disable"}
                  </ActionButton>
                </div>
              </td>
            </tr>
          ))}
        </Table>
      )}
      <Pager paging={data?.people.pageInfo} />
    </>
  );
}
