import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { Delivery, Role } from "@/_lib/generated/graphql";
import { LIVE, useQuery } from "@/_lib/hooks";
import { counted, labelOf, timeOf } from "@/_lib/words";
import { ActionButton, Form } from "@/_ui/forms/form";
import { Input, Options, Select } from "@/_ui/forms/labelled";
import { Failure } from "@/_ui/states";
import { Table } from "@/_ui/table";
import { TextButton } from "@/_ui/text-button";

const INVITATIONS = graphql(`
  query Invitations($after: String) {
    library {
      sendsMail
    }
    outbox {
      waiting
      failure
    }
    invitations(first: 50, after: $after) {
      nodes {
        id
        role
        email
        label
        expiresAt
        delivery
        failure
      }
      pageInfo {
        ...Paging
      }
    }
  }
`);
const INVITE = graphql(`
  mutation Invite($role: Role!, $label: String) {
    invite(role: $role, label: $label)
  }
`);
const INVITE_BY_MAIL = graphql(`
  mutation InviteByMail($email: String!, $role: Role!) {
    inviteByMail(email: $email, role: $role)
  }
`);
const REVOKE = graphql(`
  mutation RevokeInvitation($id: ID!) {
    revokeInvitation(id: $id)
  }
`);

const DELIVERIES: Record<Delivery, string> = { WAITING: "Not sent yet", SENT: "Sent", REFUSED: "Refused" };

export const ROLES: [Role, string][] = [
  ["MEMBER", "Member: reads"],
  ["CATALOGUER", "Cataloguer: imports and edits"],
  ["ADMIN", "Admin: manages everything"],
];

interface InviteProps {
  /** Hears of a link to pass on, or that the invitation needs none. */
  onLink(link: string | undefined): void;
}

export function InviteForm({ onLink }: InviteProps): ReactNode {
  const sendsMail = useQuery(INVITATIONS, {}).data?.library.sendsMail;
  const [email, setEmail] = useState("");
  const [label, setLabel] = useState("");
  async function invite(role: Role): Promise<void> {
    if (!email) {
      onLink((await ask(INVITE, { role, label })).invite);
      return setLabel("");
    }
    await ask(INVITE_BY_MAIL, { email, role });
    setEmail("");
    onLink(undefined);
  }
  return (
    <Form
      submit={email ? "Mail the invitation" : "Make an invitation"}
      inRow
      onSubmit={(value) => invite(value("role") as Role)}
    >
      <Select label="Invite someone as" name="role">
        <Options of={ROLES} />
      </Select>
      {sendsMail && (
        <Input
          label="Their e-mail"
          type="email"
          placeholder="Or leave it empty, for a link"
          value={email}
          onChange={({ target }) => setEmail(target.value)}
        />
      )}
      {!email && (
        <Input
          label="Whom the link is for"
          placeholder="A name, for the list below"
          value={label}
          onChange={({ target }) => setLabel(target.value)}
        />
      )}
    </Form>
  );
}

export function Invitations(): ReactNode {
  const [after, setAfter] = useState<string>();
  const { data, error } = useQuery(INVITATIONS, { after }, LIVE);
  if (!data) return <Failure error={error?.message} />;
  const { outbox, invitations } = data;
  const older = invitations.pageInfo.hasNextPage ? (invitations.pageInfo.endCursor ?? undefined) : undefined;
  return (
    <>
      {outbox.waiting > 0 && (
        <p className="notice doubt">
          {counted(outbox.waiting, "mail")} could not be sent, and will be tried again. {outbox.failure}
        </p>
      )}
      {invitations.nodes.length > 0 && (
        <Table heads={["Open invitation", "Role", "Works until", ""]}>
          {invitations.nodes.map(({ id, role, email, label, expiresAt, delivery, failure }) => (
            <tr key={id}>
              <td>
                {email ?? (label ? `A link for ${label}` : "A link")}{" "}
                {delivery && <span className={failure ? "badge doubt" : "badge"}>{DELIVERIES[delivery]}</span>}
                {delivery === "REFUSED" && <p className="quiet small">{failure}</p>}
              </td>
              <td>{labelOf(role)}</td>
              <td>{timeOf(expiresAt)}</td>
              <td>
                <ActionButton className="small danger" onClick={() => ask(REVOKE, { id })}>
                  Revoke
                </ActionButton>
              </td>
            </tr>
          ))}
        </Table>
      )}
      {(older || after) && (
        <p>
          <TextButton onClick={() => setAfter(older)}>
            {older ? "Older invitations" : "The newest invitations"}
          </TextButton>
        </p>
      )}
    </>
  );
}
