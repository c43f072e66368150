import { type ReactNode, useState } from "react";
import { ask } from "@/_lib/api";
import { closureOf, extentOf } from "@/_lib/files";
import { useAction } from "@/_lib/hooks";
import { PickFiles } from "@/_ui/forms/pick-files";
import { Failure } from "@/_ui/states";
import { FileForm } from "./file-form";
import { EDIT, type EditedFile, type FiledRecord, ORDER, REMOVE, upload } from "./requests";

interface RowProps {
  record: FiledRecord;
  file: EditedFile;
  onRemoved(changeSetId: string): void;
}

function warningsOn({ restriction, unread, openElsewhere, open }: EditedFile): string[] {
  return [
    restriction && `It is marked “${restriction}”.`,
    unread && `It could not be read, so it is not searched${open ? "" : ", and may have a restriction stamp"}.`,
    openElsewhere && "Another record has the same file, and visitors can get it there.",
  ].filter((warning) => typeof warning === "string");
}

export function FileRow({ record, file, onRemoved }: RowProps): ReactNode {
  const [isEditing, setIsEditing] = useState(false);
  const [sending, setSending] = useState<string>();
  const { run, busy, error } = useAction();
  const { id, name } = file;
  const target = { recordId: record.id, version: record.version };
  const ids = record.files.map((one) => one.id);
  const at = ids.indexOf(id);

  /** Not `disabled`, which would take the keyboard's focus away from a file that is being moved. */
  const button = (text: string, work: () => Promise<unknown>, { can = true, className = "small" } = {}): ReactNode => (
    <button type="button" className={className} aria-disabled={busy || !can} onClick={() => can && !busy && run(work)}>
      {text}
    </button>
  );
  const move = (by: number): Promise<unknown> =>
    ask(ORDER, { ...target, ids: ids.toSpliced(at, 1).toSpliced(at + by, 0, id) });
  async function makeMain(): Promise<void> {
    const question = `The values that nobody has verified will be read from ${name}, and shown to whoever sees the record. Go on?`;
    if (!file.document.pageCount || confirm(question)) await ask(EDIT, { ...target, id, main: true });
  }
  async function remove(): Promise<void> {
    const [removal] = (await ask(REMOVE, { ...target, id })).removeFile.history;
    if (removal) onRemoved(removal.changeSet.id);
  }
  async function replace(next: File): Promise<void> {
    setSending(next.name);
    const options = { replaces: id, version: String(record.version) };
    await upload(record.id, next, options).finally(() => setSending(undefined));
  }

  return (
    <li className="card stack" aria-label={name}>
      <div className="row apart">
        <div className="stack tight grow">
          <p className="row">
            <a href={file.url}>
              <bdi>{file.label ?? name}</bdi>
            </a>
            {file.main && <span className="badge">Main file</span>}
            <span className={file.open ? "badge good" : "badge doubt"}>
              {closureOf(file, record.filesPublic) ?? "Open"}
            </span>
          </p>
          <p className="quiet small">
            {file.label && <bdi>{name}, </bdi>}
            {extentOf(file)}. {warningsOn(file).join(" ")}
          </p>
        </div>
        <div className="row">
          <button type="button" className="small" aria-expanded={isEditing} onClick={() => setIsEditing(!isEditing)}>
            Label and access
          </button>
          {ids.length > 1 && button("Up", () => move(-1), { can: at > 0 })}
          {ids.length > 1 && button("Down", () => move(1), { can: at < ids.length - 1 })}
          {!file.main && button("Make main", makeMain)}
          <PickFiles look="small" disabled={busy} onPicked={([next]) => void run(() => replace(next))}>
            Replace
          </PickFiles>
          {(!file.main || ids.length === 1) && button("Remove", remove, { className: "small danger" })}
        </div>
      </div>
      {isEditing && <FileForm record={record} file={file} onDone={() => setIsEditing(false)} />}
      {sending && <output className="notice">Sending and checking {sending}…</output>}
      <Failure error={error} />
    </li>
  );
}
