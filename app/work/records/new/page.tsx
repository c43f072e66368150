"use client";
import { uniq } from "es-toolkit";
import { useRouter } from "next/navigation";
import { type ReactNode, useState } from "react";
import { ask, graphql } from "@/_lib/api";
import { MAIN_FIELDS } from "@/_lib/fields";
import { tabStore, useStore } from "@/_lib/store";
import { useFields } from "@/_lib/use-fields";
import { CollectionSelect } from "@/_ui/forms/collection-select";
import { Form } from "@/_ui/forms/form";
import { FieldBoxes } from "@/work/_editor/fields/field-boxes";
import { withUsualRole } from "@/work/_editor/fields/shown-fields";
import { type EditorField, fieldInput, textIn, type Typed } from "@/work/_editor/values/entry";

const CREATE = graphql(`
  mutation CreateRecord($collection: String!, $fields: [FieldInput!]!) {
    createRecord(collection: $collection, fields: $fields) {
      id
    }
  }
`);

/** By field. */
const TYPED = tabStore<Typed>("new record's fields");

export default function NewRecord(): ReactNode {
  const router = useRouter();
  const fields = useFields();
  const typed = useStore(TYPED);
  const [active, activate] = useState("title");
  const entryOf = (name: string): EditorField => ({ field: fields.of(name), stored: [], typed: typed[name] });
  function change(name: string, next: Typed): void {
    TYPED.set(name, withUsualRole(fields, { name, type: textIn(entryOf("type")) }, next));
  }
  async function create(value: (name: string) => string): Promise<void> {
    const names = uniq([...MAIN_FIELDS, ...Object.keys(typed)]);
    const given = names.map((name) => fieldInput(entryOf(name)));
    const { id } = (await ask(CREATE, { collection: value("collection"), fields: given })).createRecord;
    for (const name of names) TYPED.set(name, undefined);
    router.push(`/records/${id}`);
  }
  return (
    <>
      <h1>New record</h1>
      <div className="editor alone">
        <Form submit="Create and approve" onSubmit={create}>
          <CollectionSelect />
          <FieldBoxes
            editing={{ recordId: undefined, entryOf, change, active, activate }}
            held={[]}
            typed={Object.keys(typed)}
            isListed
          />
        </Form>
      </div>
    </>
  );
}
