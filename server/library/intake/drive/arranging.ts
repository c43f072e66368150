import { uniq } from "es-toolkit";
import { stricter } from "../../../../extraction/catalogues/fields/access.ts";
import { foldWords } from "../../../../extraction/values/text.ts";
import { idsOf } from "../../core/ids.ts";
import type { Examined } from "../../files/admit.ts";
import { ownClosureOf } from "../../files/closure.ts";
import { MAIN_PART, partOfFile } from "../../files/difference.ts";
import {
  type Arrangement,
  type Closure,
  type FileEntry,
  filesOf,
  type FileSource,
  type ListedFile,
  MEMBERS,
  withEntry,
} from "../../files/model.ts";
import { type Draft, extractionOf, textsOf, touchedFields } from "../../records/model/draft.ts";
import { likeliest } from "./likeliest.ts";
import type { Arrived } from "./plan.ts";

// What some files of a drive do to a record's files. Nobody has looked at them, so only a main file that could be read
// may be open, as it would be in any import. They take no turns, since they are nobody's decision.

const NEWER_VERSION = "Newer version";

export interface Incoming extends Arrived, Pick<Examined, "entry" | "reading"> {
  /** How the other records that have it keep it from visitors. */
  closedElsewhere?: Closure;
}

export interface Receiver {
  draft: Draft;
  sources: readonly (FileSource & { extraction: unknown })[];
  /** Of its present main file. */
  mainSize: number;
}

/** `unreadable` is a version of a main file that would leave the record with nothing to read. */
export type Fate = "main" | "attached" | "duplicate" | "removed" | "unreadable";

export interface Arranged {
  files: Arrangement;
  /** In the order of the incoming files. */
  fates: { file: Incoming; fate: Fate }[];
}

/** Whether a person has said anything that rests on what the main file is. */
function isDecidedOn(draft: Draft): boolean {
  const { state, turns } = draft;
  const hasTurn = [turns.state, turns[MAIN_PART]].some(Boolean);
  return state === "APPROVED" || state === "WITHDRAWN" || hasTurn || touchedFields(draft).length > 0;
}

/** Whether a file has the title that the record has, or that was read from its earlier version. */
function isSameWork({ draft, sources }: Receiver, old: ListedFile, { reading }: Incoming): boolean {
  const source = sources.find(({ id }) => id === old.sourceId);
  const titles = [...textsOf(draft.values, "title"), ...textsOf(source ? extractionOf(source).values : {}, "title")];
  return textsOf(reading?.extraction.values ?? {}, "title").some((title) =>
    titles.map(foldWords).includes(foldWords(title)),
  );
}

/** People copy last year's report, or its folder, and write this year's over it. That is no version of the first. */
export function isNewWork(receiver: Receiver, incoming: Incoming[]): boolean {
  const main = filesOf(receiver.draft, receiver.sources).find((file) => file.main);
  const successor = incoming.find(({ earlier }) => earlier?.isCopy && earlier.documentId === main?.id);
  return (
    main !== undefined && successor !== undefined && !successor.entry.unread && !isSameWork(receiver, main, successor)
  );
}

function mayReplace(receiver: Receiver, old: ListedFile, file: Incoming): boolean {
  const isCopy = file.earlier?.isCopy === true;
  if (old.main && file.reading) return isSameWork(receiver, old, file) || !(isCopy || isDecidedOn(receiver.draft));
  // Whoever opened the old one has not seen this one.
  return !isCopy && ownClosureOf(old)?.access === "members";
}

function closureAsMain({ entry, reading, closedElsewhere }: Incoming): Closure | undefined {
  return entry.restriction || !reading ? MEMBERS : closedElsewhere;
}

/** `turn` orders the files. With a `folder`, the likeliest of them may take the main file's place. */
export function arranged(
  receiver: Receiver,
  incoming: Incoming[],
  { turn, folder }: { turn: number; folder: string | undefined },
): Arranged {
  const { draft, sources } = receiver;
  const before = filesOf(draft, sources);
  const present = before.find(({ main }) => main);
  let files: Arrangement = present ? { ...draft.files, main: present.id } : draft.files;
  const order = idsOf(before);
  const newcomers: Incoming[] = [];
  const put = (id: string, entry: FileEntry): void => {
    files = withEntry(files, id, entry);
  };

  function take(file: Incoming): Fate {
    const { documentId: id, earlier } = file;
    if (order.includes(id) && !files.entries?.[id]?.removed) return "duplicate";
    const old = before.find((one) => one.id === earlier?.documentId && !files.entries?.[one.id]?.removed);
    const entry = { ...file.entry, closed: MEMBERS, added: turn };
    // Only a version that a later one had replaced can come back.
    if (files.entries?.[id]?.removed && (!old || draft.turns[partOfFile(id)])) return "removed";
    if (earlier && !old && !earlier.isCopy) {
      put(id, { ...entry, removed: true });
      return "removed";
    }
    if (old?.main && old.sourceId && !file.reading) return "unreadable";
    order.splice(old ? order.indexOf(old.id) : order.length, 0, id);
    if (old && mayReplace(receiver, old, file)) {
      const closed = stricter(ownClosureOf(old), old.main ? closureAsMain(file) : MEMBERS);
      put(old.id, { ...old.entry, removed: true });
      put(id, { ...entry, label: old.entry.label, closed });
      if (old.main) files = { ...files, main: id };
    } else {
      put(id, { ...entry, label: old && NEWER_VERSION });
      if (!old) newcomers.push(file);
    }
    return "attached";
  }
  const fates = incoming.map((file) => ({ file, fate: take(file) }));
  if (!fates.some(({ fate }) => fate === "attached")) return { files: { ...files, main: draft.files.main }, fates };

  const isSettled = present && (folder === undefined || isDecidedOn(draft) || draft.turns[partOfFile(present.id)]);
  const standing = present && {
    name: present.entry.name,
    size: incoming.find(({ documentId }) => documentId === files.main)?.size ?? receiver.mainSize,
    isRead: present.sourceId !== undefined,
    file: undefined,
  };
  const rivals = newcomers.map((file) => ({ ...file, isRead: file.reading !== undefined, file }));
  const winner = isSettled ? undefined : likeliest([...(standing ? [standing] : []), ...rivals], folder ?? "")?.file;
  if (winner) {
    if (present && files.main) put(files.main, { ...(files.entries?.[files.main] ?? present.entry), closed: MEMBERS });
    put(winner.documentId, { ...winner.entry, closed: closureAsMain(winner), added: present && turn });
    files = { ...files, main: winner.documentId };
    order.unshift(winner.documentId);
  }
  return {
    files: { ...files, order: uniq(order) },
    fates: fates.map(({ file, fate }) => ({
      file,
      fate: fate === "attached" && file.documentId === files.main ? "main" : fate,
    })),
  };
}
