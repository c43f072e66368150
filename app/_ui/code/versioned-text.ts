import { isConflict } from "@/_lib/api";
import { refresh } from "@/_lib/hooks";
import { forgetUnsaved, type Subject, useSaving } from "@/_lib/saving";
import { tabStore, useStore } from "@/_lib/store";

/** By the address of their editor. `from` is the version that the edit began with. */
const DRAFTS = tabStore<{ text: string; from: number }>("text drafts");

export interface VersionedText {
  /** Undefined until something is typed. */
  edited: string | undefined;
  /** Another version has gone live since the edit began. */
  isBehind: boolean;
  busy: boolean;
  error: string | undefined;
  edit(text: string): void;
  discard(): void;
  /** Gives `send` the version that the edit began with, for the one that it makes. After a conflict, which says what changed, that is the newer one. */
  save(send: (version: number) => Promise<number>): Promise<void>;
}

interface LiveText {
  version: number;
  text: string | undefined;
  askVersion(): Promise<number>;
}

/** A text that is being edited while others may save newer versions of it. The edit outlasts the page. */
export function useVersionedText(subject: Subject, live: LiveText): VersionedText {
  const { href } = subject;
  const draft = useStore(DRAFTS)[href];
  const { run, busy, error } = useSaving(subject);
  const from = draft?.from ?? live.version;

  async function moveOnTo(version: number): Promise<void> {
    const latest = DRAFTS.all()[href];
    DRAFTS.set(href, latest && { ...latest, from: version });
    await refresh();
  }
  async function save(send: (version: number) => Promise<number>): Promise<void> {
    try {
      await moveOnTo(await send(from));
    } catch (cause) {
      if (!isConflict(cause)) throw cause;
      await moveOnTo(await live.askVersion());
      throw new Error(`${cause.message} Your text is kept. Save again to put it in that version’s place.`, { cause });
    }
    // More may have been typed meanwhile.
    if (DRAFTS.all()[href]?.text === draft?.text) DRAFTS.set(href, undefined);
  }
  return {
    edited: draft?.text,
    isBehind: from !== live.version && !busy,
    busy,
    error,
    edit: (text) => DRAFTS.set(href, text === live.text && !busy ? undefined : { text, from }),
    discard() {
      DRAFTS.set(href, undefined);
      forgetUnsaved(href);
    },
    save: (send) => run(() => save(send)),
  };
}
