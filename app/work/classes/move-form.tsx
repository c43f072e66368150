import type { ReactNode } from "react";
import { ask, graphql } from "@/_lib/api";
import { Form } from "@/_ui/forms/form";
import { ClassSelect } from "./class-select";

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

interface MoveFormProps {
  label: string;
  documentIds: string[];
  /** The class that they are in, if any. */
  from: string | undefined;
  onMoved(to: { classId: string | undefined; isNew: boolean }): void;
}

export function MoveForm({ label, documentIds, from, onMoved }: MoveFormProps): ReactNode {
  async function move(to: string): Promise<void> {
    if (documentIds.length === 0) throw new Error("Tick some documents in the table first.");
    const isNew = to === "new";
    const moved = isNew
      ? (await ask(SPLIT, { documentIds })).splitClass
      : (await ask(MOVE, { documentIds, classId: to === "none" ? null : to })).moveDocuments;
    onMoved({ classId: moved?.id, isNew });
  }
  return (
    <Form submit="Move" inRow onSubmit={(value) => move(value("to"))}>
      <ClassSelect label={label} name="to" except={from}>
        <option value="new">A new class</option>
        {from && <option value="none">No class</option>}
      </ClassSelect>
    </Form>
  );
}
