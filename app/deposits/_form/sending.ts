import { useState } from "react";
import { isConflict } from "@/_lib/api";
import { refresh } from "@/_lib/hooks";
import { type Action, useSaving } from "@/_lib/saving";
import type { Deposit } from "./requests";

export interface Sending extends Omit<Action, "run"> {
  /** `work` gets the version that the person has seen, and gives the one that it made, if the deposit is still in sight. */
  send(work: (version: number) => Promise<{ version: number } | void>, then: () => void): void;
  /** Takes note of a version that this tab made in another way. */
  made(version: number): void;
}

/**
 * The page follows other people's changes as they come, but a person may not have noticed one. So the version that counts
 * as seen moves only with their own changes, and after they have been told of a conflict.
 */
export function useSending(deposit: Deposit, href: string): Sending {
  const { run, busy, error } = useSaving({ name: `The deposit “${deposit.title}”`, href });
  const [seen, setSeen] = useState<number | undefined>(deposit.version);
  if (seen === undefined) setSeen(deposit.version);
  return {
    busy,
    error,
    made: (version) => setSeen((before) => (before === version - 1 ? version : before)),
    send: (work, then) =>
      void run(async () => {
        try {
          const result = await work(seen ?? deposit.version);
          if (result) {
            setSeen(result.version);
            await refresh();
          }
          then();
        } catch (failure) {
          if (isConflict(failure)) {
            await refresh();
            setSeen(undefined);
          }
          throw failure;
        }
      }),
  };
}
