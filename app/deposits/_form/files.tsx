import type { ReactNode } from "react";
import { ask } from "@/_lib/api";
import { sizeOf } from "@/_lib/files";
import { useAction } from "@/_lib/hooks";
import { ActionButton } from "@/_ui/forms/form";
import { PickFiles } from "@/_ui/forms/pick-files";
import { Failure } from "@/_ui/states";
import { type Deposit, REMOVE_FILE, upload } from "./requests";

interface FilesProps {
  deposit: Deposit;
  /** Given if the files can be changed. It hears of each version that this makes. */
  onChanged: ((version: number) => void) | undefined;
}

export function Files({ deposit: { id, files }, onChanged }: FilesProps): ReactNode {
  const { run, busy, error } = useAction();
  const [main] = files;
  const addressOf = (file: { id: string }): string => `/deposits/${id}/files/${file.id}`;
  const add = (picked: File[]): void =>
    void run(async () => {
      for (const file of picked) onChanged?.((await upload({ id }, file)).version);
    });
  return (
    <section className="stack" aria-label="Files">
      {main?.hasCover ? (
        <a href={addressOf(main)} target="_blank" rel="noreferrer">
          <img className="cover" src={`${addressOf(main)}/cover`} alt="The title page" width={900} height={1200} />
        </a>
      ) : (
        main?.reading && <span className="cover" aria-hidden />
      )}
      <ul className="stack">
        {files.map((file) => (
          <li key={file.id} className="stack tight" aria-label={file.name}>
            <div className="row">
              <p className="grow">
                <a href={addressOf(file)} target="_blank" rel="noreferrer">
                  {file.name}
                </a>{" "}
                <span className="quiet small whole">{sizeOf(file.size)}</span>{" "}
                {file === main && files.length > 1 && <span className="badge">Main file</span>}{" "}
                {file.reading && <span className="badge">Being read</span>}
              </p>
              {onChanged && (
                <ActionButton
                  className="small"
                  confirm={`Remove ${file.name} from this deposit?`}
                  onClick={async () =>
                    onChanged((await ask(REMOVE_FILE, { id, file: file.id })).removeDepositFile.version)
                  }
                >
                  Remove
                </ActionButton>
              )}
            </div>
            {(file.restriction || file.unread) && (
              <p className="notice doubt small">
                {file.restriction ? `It is marked “${file.restriction}”.` : "It could not be read."} It will stay closed
                to visitors, unless a cataloguer opens it after approval.
              </p>
            )}
          </li>
        ))}
      </ul>
      {onChanged && (
        <div className="row">
          <PickFiles multiple disabled={busy} onPicked={add}>
            {busy ? "Sending…" : "Add files"}
          </PickFiles>
          <span className="quiet small">
            {main ? "Such as an appendix, data or slides." : "A deposit needs a file."}
          </span>
        </div>
      )}
      <Failure error={error} />
    </section>
  );
}
