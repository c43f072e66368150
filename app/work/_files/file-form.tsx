import { type ReactNode, useState } from "react";
import { ask } from "@/_lib/api";
import { Form } from "@/_ui/forms/form";
import { Input } from "@/_ui/forms/labelled";
import { type Access, AccessChoice } from "./access-choice";
import { EDIT, type EditedFile, type FiledRecord } from "./requests";

const accessOf = ({ access, embargoedUntil }: EditedFile): Access => ({ access, until: embargoedUntil ?? undefined });
const isSame = (one: Access, other: Access): boolean => one.access === other.access && one.until === other.until;

interface FileFormProps {
  record: FiledRecord;
  file: EditedFile;
  onDone(): void;
}

/** It sends only what was changed in it, so that a new label does not bring back an older access. */
export function FileForm({ record, file, onDone }: FileFormProps): ReactNode {
  const [first] = useState(file);
  const [seen, setSeen] = useState(accessOf(file));
  const [chosen, setChosen] = useState(seen);
  async function save(label: string): Promise<void> {
    const changesAccess = !isSame(chosen, accessOf(first));
    if (changesAccess && !isSame(seen, accessOf(file))) {
      setSeen(accessOf(file));
      throw new Error("Its access was changed while you had this open. Save again to go ahead.");
    }
    const opens = changesAccess && chosen.access !== "MEMBERS";
    if (opens && file.restriction && !confirm(`It is marked “${file.restriction}”. Let the public have it?`)) return;
    await ask(EDIT, {
      recordId: record.id,
      // Closing is safe whatever has happened since.
      version: changesAccess && !opens ? undefined : record.version,
      id: file.id,
      label: label === (first.label ?? "") ? undefined : label,
      ...(changesAccess && chosen),
    });
    onDone();
  }
  return (
    <Form inRow submit="Save the file" onSubmit={(value) => save(value("label"))}>
      <Input label="Label" name="label" maxLength={300} defaultValue={first.label ?? ""} />
      <AccessChoice label="Access" chosen={chosen} onChange={setChosen} />
    </Form>
  );
}
