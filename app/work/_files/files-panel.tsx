import { type ReactNode, useState } from "react";
import { dropSecondClick } from "@/_lib/glance";
import { LIVE, useQuery } from "@/_lib/hooks";
import { Applied } from "@/_ui/changes/changes";
import { Waiting } from "@/_ui/states";
import { AddFiles } from "./add-files";
import { FileRow } from "./file-row";
import { FILES } from "./requests";

/** Each thing that is done here is saved at once, as a change of its own. */
export function FilesPanel({ recordId }: { recordId: string }): ReactNode {
  const { data, error } = useQuery(FILES, { id: recordId }, LIVE);
  const [removalId, setRemovalId] = useState<string>();
  const record = data?.record;
  if (!record) return <Waiting error={error} />;
  return (
    <section className="stack" aria-labelledby="files" onClickCapture={dropSecondClick}>
      <h2 id="files">Files</h2>
      {record.files.length === 0 && (
        <p className="quiet">This record has no file. The first that you add becomes its main file.</p>
      )}
      {record.files.length > 0 && !record.filesPublic && (
        <p className="notice doubt">All of its files are closed to the public, whatever access each has of its own.</p>
      )}
      <ul className="stack tight">
        {record.files.map((file) => (
          <FileRow key={file.id} record={record} file={file} onRemoved={setRemovalId} />
        ))}
      </ul>
      {removalId && <Applied key={removalId} id={removalId} />}
      <AddFiles recordId={record.id} />
    </section>
  );
}
