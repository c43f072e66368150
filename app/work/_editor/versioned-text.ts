import { useState } from "react";
import { ApiError } from "@/_lib/api";
import { refresh } from "@/_lib/hooks";

interface VersionedText {
  /** Undefined until something is typed. */
  edited: string | undefined;
  edit(text: string | undefined): void;
  /** Gives `send` the version that the edit began with, for the one that it makes. After a conflict, which says what changed, that is the newer one. */
  save(send: (version: number) => Promise<number>): Promise<void>;
}

/** A text that is being edited while others may save newer versions of it. */
export function useVersionedText(liveVersion: number, askLiveVersion: () => Promise<number>): VersionedText {
  const [draft, setDraft] = useState<{ text: string; from: number }>();
  return {
    edited: draft?.text,
    edit: (text) => setDraft(text === undefined ? undefined : { text, from: draft?.from ?? liveVersion }),
    async save(send) {
      const moveOn = async (from: number): Promise<void> => {
        setDraft((latest) => latest && { ...latest, from });
        await refresh();
      };
      try {
        await moveOn(await send(draft?.from ?? liveVersion));
      } catch (cause) {
        if (!(cause instanceof ApiError && cause.code === "CONFLICT")) throw cause;
        await moveOn(await askLiveVersion());
        throw new Error(`${cause.message} Your text is kept. Save again to put it in that version’s place.`, { cause });
      }
    },
  };
}
