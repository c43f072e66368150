import { type ReactNode, useState } from "react";
import { graphql } from "@/_lib/api";
import type { FindPeopleQuery } from "@/_lib/generated/graphql";
import { useQuery, useSettled } from "@/_lib/hooks";
import { Input } from "@/_ui/forms/labelled";
import { Failure } from "@/_ui/states";

const PEOPLE = graphql(`
  query FindPeople($words: String!) {
    findPeople(words: $words, first: 12) {
      id
      name
      email
    }
  }
`);

export type Person = FindPeopleQuery["findPeople"][number];

export function PersonPicker({ takenIds, onPick }: { takenIds: string[]; onPick(person: Person): void }): ReactNode {
  const [typed, setTyped] = useState("");
  const words = useSettled(typed.trim(), 150);
  const { data, error } = useQuery(PEOPLE, words ? { words } : null, { keepPreviousData: true });
  const found = typed.trim() && data ? data.findPeople.filter(({ id }) => !takenIds.includes(id)) : undefined;
  function pick(person: Person): void {
    onPick(person);
    setTyped("");
  }
  return (
    <div className="stack">
      <Input
        label="Add a person"
        type="search"
        placeholder="A name or an e-mail address"
        autoComplete="off"
        value={typed}
        onChange={({ target }) => setTyped(target.value)}
        // Enter here must not save the form around it.
        onKeyDown={(event) => event.key === "Enter" && event.preventDefault()}
      />
      <Failure error={error?.message} />
      {found?.length === 0 && (
        <output className="quiet">Nobody else has that name. Invite them under People first.</output>
      )}
      {found && found.length > 0 && (
        <div className="row">
          {found.map((person) => (
            <button key={person.id} type="button" className="small" onClick={() => pick(person)}>
              Add {person.name} ({person.email})
            </button>
          ))}
        </div>
      )}
    </div>
  );
}
