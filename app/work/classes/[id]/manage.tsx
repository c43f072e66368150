"use client";
import { useRouter } from "next/navigation";
import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { useQuery } from "@/_lib/hooks";
import { counted } from "@/_lib/words";
import { Form } from "@/_ui/form";
import { Input, Labelled } from "@/_ui/labelled";
import { TitlePageForm } from "../title-page-form";

const OTHERS = graphql(`
  query ClassNames {
    classes(first: 200) {
      nodes {
        id
        name
        size
      }
    }
  }
`);
const RENAME = graphql(`
  mutation RenameClass($id: ID!, $name: String!) {
    renameClass(id: $id, name: $name) {
      id
    }
  }
`);
const MERGE = graphql(`
  mutation MergeClasses($keep: ID!, $other: ID!) {
    mergeClasses(keep: $keep, other: $other) {
      id
    }
  }
`);
const MOVE = graphql(`
  mutation MoveDocuments($documentIds: [ID!]!, $classId: ID) {
    moveDocuments(documentIds: $documentIds, classId: $classId) {
      id
    }
  }
`);
const SPLIT = graphql(`
  mutation SplitClass($documentIds: [ID!]!) {
    splitClass(documentIds: $documentIds) {
      id
    }
  }
`);

export function Manage({
  id,
  name,
  ticked,
  onMoved,
}: {
  id: string;
  name: string;
  ticked: string[];
  onMoved(): void;
}): ReactNode {
  const router = useRouter();
  const others = useQuery(OTHERS).data?.classes.nodes.filter((other) => other.id !== id) ?? [];
  const options = others
    .toSorted((a, b) => a.name.localeCompare(b.name))
    .map((other) => (
      <option key={other.id} value={other.id}>
        {other.name} ({other.size})
      </option>
    ));

  async function move(to: string): Promise<void> {
    if (ticked.length === 0) throw new Error("Tick some documents in the table first.");
    if (to === "new") router.push(`/work/classes/${(await ask(SPLIT, { documentIds: ticked })).splitClass.id}`);
    else await ask(MOVE, { documentIds: ticked, classId: to || null });
    onMoved();
  }

  return (
    <section className="card stack">
      <h2>Manage this class</h2>
      <div className="columns">
        <Form submit="Move" inRow onSubmit={(value) => move(value("to"))}>
          <Labelled label={`Move ${counted(ticked.length, "ticked document")} to`}>
            <select name="to">
              <option value="new">A new class</option>
              <option value="">No class</option>
              {options}
            </select>
          </Labelled>
        </Form>
        <Form submit="Rename" inRow onSubmit={(value) => ask(RENAME, { id, name: value("name") })}>
          <Input label="Name" name="name" defaultValue={name} required />
        </Form>
        <Form submit="Merge" inRow onSubmit={(value) => ask(MERGE, { keep: id, other: value("other") })}>
          <Labelled label="Take in the documents of">
            <select name="other" required>
              <option value="">Choose a class</option>
              {options}
            </select>
          </Labelled>
        </Form>
        <TitlePageForm of={{ classId: id }} />
      </div>
    </section>
  );
}
