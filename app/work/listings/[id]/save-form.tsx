import type { ReactNode } from "react";
import { Form } from "@/_ui/forms/form";
import { Check, Input } from "@/_ui/forms/labelled";
import { nameFor } from "./lesson";
import type { Ontology, ShownListing } from "./requests";

interface SaveFormProps {
  shown: ShownListing;
  /** The one that gets a new version, unless another name is given. */
  replaced: Ontology | undefined;
  improves: boolean;
  onSave(saving: { name: string; version?: number; automatic?: boolean }): Promise<unknown>;
}

export function SaveForm({ shown, replaced, improves, onSave }: SaveFormProps): ReactNode {
  if (improves && replaced)
    return (
      <Form
        submit={`Save ${replaced.name}, and read this listing again`}
        onSubmit={() => onSave({ name: replaced.name, version: replaced.version })}
      >
        <p className="quiet small">
          What people have verified stays. Other listings keep their records until they are imported again.
        </p>
      </Form>
    );
  function save(value: (name: string) => string): Promise<unknown> {
    const name = value("name").trim();
    return onSave({
      name,
      version: name === replaced?.name ? replaced.version : undefined,
      automatic: value("automatic") !== "",
    });
  }
  return (
    <Form submit="Save, and read the page" onSubmit={save}>
      <Input
        label="Name of the ontology"
        name="name"
        defaultValue={replaced?.name ?? nameFor(shown.address)}
        required
      />
      <Check label="Use it for other pages that fit it" name="automatic" defaultChecked={replaced?.automatic ?? true} />
    </Form>
  );
}
