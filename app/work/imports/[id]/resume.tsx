import type { ReactNode } from "react";
import { useAction } from "@/_lib/hooks";
import { counted } from "@/_lib/words";
import { Failure } from "@/_ui/states";
import { ChooseFiles } from "../choose-files";
import type { Chosen } from "../chosen";
import { resumeSending, useSending } from "../uploads";

/** For an import that awaits files which this tab is not sending. */
export function Resume({ importId, awaited }: { importId: string; awaited: number }): ReactNode {
  const { run, error } = useAction();
  const unsent = useSending(importId)?.unsent ?? [];
  const resume = (files: Chosen[]): void => void run(() => resumeSending(importId, files));
  return (
    <div className="notice stack tight">
      <p role="alert">
        {counted(awaited, "file")} {awaited === 1 ? "has" : "have"} not arrived. Unless another tab or a command is
        still sending, choose the same files or folder again. Only what is missing will be sent.
      </p>
      {unsent.slice(0, 10).map((one) => (
        <p key={one.declared}>
          {one.path} was not sent. {one.error}
        </p>
      ))}
      {unsent.length > 0 && (
        <div>
          <button onClick={() => resume(unsent)}>Send {counted(unsent.length, "file")} again</button>
        </div>
      )}
      <ChooseFiles onChosen={resume} />
      <Failure error={error} />
    </div>
  );
}
