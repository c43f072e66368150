import type { ReactNode } from "react";
import type { CataloguesFragment, LeftoverChoice } from "@/_lib/generated/graphql";
import { useIsAdmin } from "@/_lib/hooks";
import { useFields } from "@/_lib/use-fields";
import { numberOf } from "@/_lib/words";
import { Options } from "@/_ui/forms/labelled";
import { Table } from "@/_ui/table";

type Leftover = NonNullable<CataloguesFragment["preview"]>["leftovers"][number];

/** By leftover: one of `WAYS`, or a field's name. */
export type Choices = ReadonlyMap<string, string>;

const WAYS: Record<string, string> = {
  keep: "Keep for members only",
  note: "Publish as a note",
  omit: "Leave out",
};
const LOCAL = "new local field";

export const mappingOf = (choices: Choices): LeftoverChoice[] =>
  Array.from(choices, ([name, to]) => (to === LOCAL ? { name, local: true } : { name, to }));

interface LeftoversProps {
  leftovers: Leftover[];
  /** Without these, it only says where each went. */
  choices?: Choices;
  onChange?(choices: Choices): void;
}

export function Leftovers({ leftovers, choices, onChange }: LeftoversProps): ReactNode {
  const isAdmin = useIsAdmin();
  const fields = useFields();
  const targets = fields.all.filter(
    ({ name, type, origin }) => !(name in WAYS) && type !== "RECORD" && ["BUILT_IN", "ADMIN"].includes(origin),
  );
  return (
    <Table heads={["In the catalogue", "Entries", "Such as", "What becomes of it"]}>
      {leftovers.map(({ name, count, samples, to, localName }) => (
        <tr key={name}>
          <th scope="row">{name}</th>
          <td>{numberOf(count)}</td>
          <td className="small quiet">
            {samples.slice(0, 2).map((sample) => (
              <p key={sample}>{sample}</p>
            ))}
          </td>
          <td>
            {choices ? (
              <select
                aria-label={`What becomes of ${name}`}
                value={choices.get(name) ?? to}
                onChange={({ target }) => onChange?.(new Map(choices).set(name, target.value))}
              >
                <Options of={Object.entries(WAYS)} />
                {isAdmin && !targets.some((field) => field.name === localName) && (
                  <option value={LOCAL}>Make a local field</option>
                )}
                <optgroup label="Put into a field">
                  <Options of={targets.map((field) => [field.name, field.label])} />
                </optgroup>
              </select>
            ) : (
              (WAYS[to] ?? fields.of(to).label)
            )}
          </td>
        </tr>
      ))}
    </Table>
  );
}
