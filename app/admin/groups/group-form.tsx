import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import type { WholeGroupFragment } from "@/_lib/generated/graphql";
import { refresh, useQuery } from "@/_lib/hooks";
import { labelOf } from "@/_lib/words";
import { ActionButton, Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";
import { Link } from "@/_ui/links/nav-link";
import { Table } from "@/_ui/table";
import { Effects } from "../_access/effects";
import { type Person, PersonPicker } from "../_access/person-picker";
import { sentenceOf } from "../_access/words";

graphql(`
  fragment WholeGroup on Group {
    id
    name
    claimValue
    members {
      byClaim
      person {
        id
        name
        email
      }
    }
    rights {
      right
      collection {
        slug
        name
      }
    }
  }
`);
const PREVIEW = graphql(`
  query PreviewGroup($id: ID!, $input: GroupInput) {
    previewGroup(id: $id, input: $input) {
      ...Effect
    }
  }
`);
const UPDATE = graphql(`
  mutation UpdateGroup($id: ID!, $input: GroupInput!) {
    updateGroup(id: $id, input: $input) {
      id
    }
  }
`);
const DELETE = graphql(`
  mutation DeleteGroup($id: ID!) {
    deleteGroup(id: $id)
  }
`);

/** Only what was touched, so that a save takes back nothing that another admin has done meanwhile. */
interface UnsavedGroup {
  name?: string;
  claimValue?: string;
  added: Person[];
  remove: string[];
}

const UNTOUCHED: UnsavedGroup = { added: [], remove: [] };

async function deleteIfMeant({ id, name }: WholeGroupFragment): Promise<void> {
  const losses = (await ask(PREVIEW, { id })).previewGroup.map(sentenceOf).join("\n") || "Nobody loses anything.";
  if (confirm(`Delete the group ${name}?\n\n${losses}`)) await ask(DELETE, { id });
}

export function GroupForm({ group, hasOpenId }: { group: WholeGroupFragment; hasOpenId: boolean }): ReactNode {
  const { id, rights } = group;
  const [draft, setDraft] = useState(UNTOUCHED);
  const { name, claimValue, added, remove } = draft;
  const input = { claimValue, remove, add: added.map((person) => person.id) };
  const preview = useQuery(PREVIEW, draft === UNTOUCHED ? null : { id, input });
  const members = [
    ...group.members.filter(({ person }) => !remove.includes(person.id) && !input.add.includes(person.id)),
    ...added.map((person) => ({ person, byClaim: false })),
  ];
  const change = (part: Partial<UnsavedGroup>): void => setDraft({ ...draft, ...part });
  async function save(): Promise<void> {
    await ask(UPDATE, { id, input: { ...input, name } });
    await refresh();
    setDraft(UNTOUCHED);
  }
  return (
    <div className="stack">
      <p className="row">
        {rights.length === 0 && (
          <span className="quiet">No collection names this group yet. Name it under Collections.</span>
        )}
        {rights.map(({ right, collection }) => (
          <Link key={collection.slug} href={`/admin/collections/${collection.slug}`}>
            {labelOf(right)} of {collection.name}
          </Link>
        ))}
      </p>
      <Form submit="Save" onSubmit={save} done={draft === UNTOUCHED && "Saved. It holds from now on."}>
        <Input
          label="Name"
          required
          value={name ?? group.name}
          onChange={({ target }) => change({ name: target.value })}
        />
        {(hasOpenId || group.claimValue) && (
          <Input
            label="Follows this value of the groups claim"
            hint="Whoever signs in through your organisation with this value joins, and leaves at their first such sign-in without it."
            value={claimValue ?? group.claimValue ?? ""}
            onChange={({ target }) => change({ claimValue: target.value })}
          />
        )}
        {members.length > 0 && (
          <Table heads={["Member", "E-mail", ""]}>
            {members.map(({ person, byClaim }) => (
              <tr key={person.id}>
                <td>
                  {person.name} {byClaim && <span className="badge">By sign-in</span>}
                </td>
                <td>{person.email}</td>
                <td>
                  <button
                    type="button"
                    className="small"
                    aria-label={`Remove ${person.name}`}
                    onClick={() =>
                      change({ added: added.filter((one) => one !== person), remove: [...remove, person.id] })
                    }
                  >
                    Remove
                  </button>
                </td>
              </tr>
            ))}
          </Table>
        )}
        <PersonPicker
          takenIds={members.map(({ person }) => person.id)}
          onPick={(person) => change({ added: [...added, person], remove: remove.filter((one) => one !== person.id) })}
        />
        {draft !== UNTOUCHED && <Effects effects={preview.data?.previewGroup} error={preview.error} />}
      </Form>
      <div>
        <ActionButton className="small danger" onClick={() => deleteIfMeant(group)}>
          Delete the group
        </ActionButton>
      </div>
    </div>
  );
}
