import { isEqual, pickBy } from "es-toolkit";
import { type ReactNode, useState } from "react";
import { ask, graphql, isConflict } from "@/_lib/api";
import type { OwnFieldFragment } from "@/_lib/generated/graphql";
import { refresh } from "@/_lib/hooks";
import { capitalised, counted } from "@/_lib/words";
import { Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";
import { Boxes, type FieldSettings, settingsIn } from "./boxes";

graphql(`
  fragment OwnField on OwnField {
    version
    following
    recordCount
    definition {
      ...Definition
      dublinCore
    }
  }
`);
const CREATE = graphql(`
  mutation CreateField($name: String!, $input: FieldDefinitionInput!) {
    createField(name: $name, input: $input) {
      version
    }
  }
`);
export const UPDATE = graphql(`
  mutation UpdateField($name: String!, $input: FieldDefinitionInput!, $version: Int) {
    updateField(name: $name, input: $input, version: $version) {
      version
    }
  }
`);

const BLANK: FieldSettings = {
  label: "",
  type: "TEXT",
  dublinCore: "",
  repeatable: false,
  required: false,
  public: true,
  facet: false,
};

/** "Project code" gives ProjectCode. */
const nameFor = (label: string): string => (label.match(/[\p{L}\p{N}]+/gu) ?? []).map(capitalised).join("");

export function NewField({ isFirst, undefinedNames }: { isFirst: boolean; undefinedNames: string[] }): ReactNode {
  const [added, setAdded] = useState<string[]>([]);
  async function create(value: (name: string) => string): Promise<void> {
    const input = settingsIn(value);
    await ask(CREATE, { name: value("name"), input });
    setAdded([...added, input.label]);
  }
  return (
    <section className="card stack" aria-label="New field">
      <h2>{isFirst ? "Add your first field" : "Add a field"}</h2>
      {undefinedNames.length > 0 && (
        <p className="notice small">
          Records hold values under {undefinedNames.join(", ")}, which nothing defines. Those are public. Give a new
          field such a name, and it takes them over.
        </p>
      )}
      <Form submit="Add the field" onSubmit={create} done={`“${added.at(-1)}” was added.`}>
        <Boxes key={added.length} settings={BLANK}>
          <Naming />
        </Boxes>
      </Form>
    </section>
  );
}

/** The name follows the label until it is typed itself. */
function Naming(): ReactNode {
  const [label, setLabel] = useState("");
  const [name, setName] = useState<string>();
  return (
    <>
      <Input label="Label" name="label" value={label} onChange={({ target }) => setLabel(target.value)} required />
      <Input
        label="Permanent name"
        name="name"
        value={name ?? nameFor(label)}
        onChange={({ target }) => setName(target.value)}
        required
      />
    </>
  );
}

function settingsOf({ definition }: OwnFieldFragment): FieldSettings {
  return {
    ...definition,
    choices: definition.choices.map(({ value }) => value),
    dublinCore: definition.dublinCore ?? "",
  };
}

/** Only what differs from what was shown. A box that nobody touched must not take back another person's change. */
function changesIn(typed: FieldSettings, shown: FieldSettings): Partial<FieldSettings> {
  return pickBy(typed, (setting, name) => !isEqual(setting, shown[name]));
}

export function FieldForm({ field }: { field: OwnFieldFragment }): ReactNode {
  // While something is typed the form keeps the version that it began with, and a save tells of any conflict.
  const [typing, setTyping] = useState<{ on?: OwnFieldFragment; refused?: Partial<FieldSettings>; isSaved?: true }>({});
  const seen = typing.on ?? field;
  const { name, label } = seen.definition;
  const settings = { ...settingsOf(seen), ...typing.refused };

  async function save(value: (name: string) => string): Promise<void> {
    const input = changesIn(settingsIn(value), settingsOf(seen));
    const opens = input.public && field.recordCount > 0;
    if (opens && !confirm(`Show “${label}” to visitors? It is filled in ${counted(field.recordCount, "record")}.`))
      return;
    const conflict = await ask(UPDATE, { name, input, version: seen.version }).then(
      () => undefined,
      (cause: unknown) => (isConflict(cause) ? cause : Promise.reject(cause)),
    );
    await refresh();
    setTyping(conflict ? { refused: input } : { isSaved: true });
    if (conflict)
      throw new Error(`${conflict.message} The form now shows it, with your own changes. Save again to make them.`);
  }
  return (
    <Form submit="Save" onSubmit={save} done={typing.isSaved && "Saved. No stored value was changed."}>
      <div key={seen.version} className="stack" onChange={() => setTyping({ on: seen, refused: typing.refused })}>
        <Boxes settings={settings}>
          <Input label="Label" name="label" defaultValue={settings.label} required />
        </Boxes>
      </div>
    </Form>
  );
}
