import { type ReactNode, useState } from "react";
import { graphql } from "@/_lib/api";
import { useQuery, useSettled } from "@/_lib/hooks";
import { Input, Options, Select } from "@/_ui/forms/labelled";

const NAMES = graphql(`
  query ClassNames($named: String) {
    classes(first: 200, named: $named) {
      nodes {
        id
        name
        size
      }
      pageInfo {
        hasNextPage
      }
    }
  }
`);

interface ClassSelectProps {
  label: string;
  name: string;
  /** The id of the class that is left out. */
  except: string | undefined;
  /** Options that come before the classes. */
  children?: ReactNode;
}

/** Chooses a class. Where they are too many for one list, part of a name narrows it. */
export function ClassSelect({ label, name, except, children }: ClassSelectProps): ReactNode {
  const [named, setNamed] = useState<string>();
  const classes = useQuery(NAMES, { named: useSettled(named) }, { keepPreviousData: true }).data?.classes;
  const others = classes?.nodes.filter(({ id }) => id !== except).toSorted((a, b) => a.name.localeCompare(b.name));
  return (
    <>
      {(named !== undefined || classes?.pageInfo.hasNextPage) && (
        <Input label="Find a class by name" type="search" onChange={({ target }) => setNamed(target.value)} />
      )}
      <Select label={label} name={name} required>
        <option value="">Choose a class</option>
        {children}
        <Options of={others?.map((other) => [other.id, `${other.name} (${other.size})`])} />
      </Select>
    </>
  );
}
