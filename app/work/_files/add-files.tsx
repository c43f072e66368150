import { type ReactNode, useState } from "react";
import { messageOf } from "@/_lib/api";
import { refresh, useAction } from "@/_lib/hooks";
import { PickFiles } from "@/_ui/forms/pick-files";
import { Failure } from "@/_ui/states";
import { type Access, AccessChoice } from "./access-choice";
import { upload } from "./requests";

const today = (): string => new Date().toISOString().slice(0, 10);

/** The access is chosen first, so that a closed file is never open on its way in. */
export function AddFiles({ recordId }: { recordId: string }): ReactNode {
  const [chosen, setChosen] = useState<Access>({ access: "OPEN" });
  const [sending, setSending] = useState<string>();
  const { run, busy, error } = useAction();
  const lacksDay = chosen.access === "EMBARGOED" && (chosen.until ?? "") <= today();
  async function add(files: File[]): Promise<void> {
    const failures: string[] = [];
    for (const file of files) {
      setSending(file.name);
      await upload(recordId, file, { ...chosen }).catch((cause) => failures.push(`${file.name}: ${messageOf(cause)}`));
      await refresh();
    }
    if (failures.length > 0) throw new Error(failures.join("\n"));
  }
  return (
    <>
      <div className="row ends">
        <AccessChoice label="Access of new files" chosen={chosen} onChange={setChosen} />
        <PickFiles multiple disabled={busy || lacksDay} onPicked={(files) => void run(() => add(files))}>
          Add files
        </PickFiles>
      </div>
      {lacksDay && <p className="quiet small">Choose the day, after today, on which they open. Then add them.</p>}
      {busy && <output className="notice">Sending and checking {sending}…</output>}
      <Failure error={error} />
    </>
  );
}
