import type { ReactNode } from "react";
import { graphql } from "@/_lib/api";
import type { NamedGrantFragment as Grant, Right } from "@/_lib/generated/graphql";
import { useQuery } from "@/_lib/hooks";
import { labelOf } from "@/_lib/words";
import { Options, Select } from "@/_ui/forms/labelled";
import { Table } from "@/_ui/table";
import { PersonPicker } from "../../_access/person-picker";

graphql(`
  fragment NamedGrant on Grant {
    right
    personId
    groupId
    name
    email
  }
`);
const GROUPS = graphql(`
  query GroupNames {
    groups {
      id
      name
    }
  }
`);

const RIGHTS: Right[] = ["READER", "DEPOSITOR", "CATALOGUER"];

interface GrantsProps {
  grants: Grant[];
  /** The right with which a newcomer begins. */
  usual: Right;
  onChange(grants: Grant[]): void;
}

export function Grants({ grants, usual, onChange }: GrantsProps): ReactNode {
  const takenIds = grants.flatMap(({ personId, groupId }) => personId ?? groupId ?? []);
  const groups = useQuery(GROUPS).data?.groups.filter(({ id }) => !takenIds.includes(id)) ?? [];
  const add = (holder: Partial<Grant> & { name: string }): void =>
    onChange([...grants, { personId: null, groupId: null, email: null, right: usual, ...holder }]);
  function addGroup(groupId: string): void {
    const group = groups.find(({ id }) => id === groupId);
    if (group) add({ groupId, name: group.name });
  }
  return (
    <>
      {grants.length > 0 && (
        <Table heads={["Name", "Right", ""]}>
          {grants.map((grant, at) => (
            <tr key={takenIds[at]}>
              <td>
                {grant.name}{" "}
                {grant.groupId ? (
                  <span className="badge">Group</span>
                ) : (
                  <span className="quiet small">{grant.email}</span>
                )}
              </td>
              <td>
                <select
                  className="inline"
                  aria-label={`Right of ${grant.name}`}
                  value={grant.right}
                  onChange={({ target }) => onChange(grants.with(at, { ...grant, right: target.value as Right }))}
                >
                  <Options of={RIGHTS.map((right) => [right, labelOf(right)])} />
                </select>
              </td>
              <td>
                <button
                  type="button"
                  className="small"
                  aria-label={`Remove ${grant.name}`}
                  onClick={() => onChange(grants.toSpliced(at, 1))}
                >
                  Remove
                </button>
              </td>
            </tr>
          ))}
        </Table>
      )}
      <PersonPicker takenIds={takenIds} onPick={({ id, name, email }) => add({ personId: id, name, email })} />
      {groups.length > 0 && (
        <Select label="Add a group" value="" onChange={({ target }) => addGroup(target.value)}>
          <option value="" disabled>
            Choose one
          </option>
          <Options of={groups.map(({ id, name }) => [id, name])} />
        </Select>
      )}
    </>
  );
}
