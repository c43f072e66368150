import { isDeepStrictEqual } from "node:util";
import { uniq } from "es-toolkit";
import { z } from "zod";
import { stricter } from "../../../../../extraction/catalogues/fields/access.ts";
import type { StatedAccess } from "../../../../../extraction/catalogues/model.ts";
import { holding, today } from "../../../files/closure.ts";
import { MAIN_PART, ORDER_PART, partOfFile } from "../../../files/difference.ts";
import { withEarlierStart } from "../../../files/given.ts";
import { type Arrangement, type Closure, type FileEntry, MEMBERS, withEntry } from "../../../files/model.ts";
import type { Draft } from "../../../records/model/draft.ts";
import type { BroughtFile } from "../model.ts";

/** A file of an entry, as its record is to have it. */
export interface EntryFile extends BroughtFile {
  /** Nothing if it came with an earlier export, and not with this one. */
  entry?: FileEntry;
  label?: string;
  /** How the other records that have the same bytes close them, if all do. */
  elsewhere?: Closure;
}

export interface FilesGiven {
  files: EntryFile[];
  main: string | undefined;
  /** What the last export said. */
  earlier: BroughtFile[];
  /** The documents that the record was made of. An undo does not remove those. */
  imported: string[];
  turn: number;
}

export function closureFor(stated: StatedAccess | undefined): Closure | undefined {
  if (!stated || stated.access === "open") return undefined;
  // An embargo whose end is no day does not end by itself.
  if (stated.access === "members" || !z.iso.date().safeParse(stated.until).success) return MEMBERS;
  return holding({ access: "embargoed", since: today(), until: stated.until });
}

/**
 * A record's files after an entry. What a person has decided stays, unless the catalogue has closed the file since. An
 * export that says nothing of a file's access opens nothing, and one that lacks a file removes nothing.
 */
export function withEntryFiles(
  { files: before, turns }: Pick<Draft, "files" | "turns">,
  given: FilesGiven,
): Arrangement {
  const { files, earlier, imported, turn } = given;
  const isDecided = (part: string): boolean => Boolean(turns[part]);
  let result = before;
  for (const { documentId: id, location, access, label, elsewhere, entry } of files) {
    const held = before.entries?.[id];
    const stated = withEarlierStart(held?.closed, closureFor(access));
    if (held && isDecided(partOfFile(id))) {
      const isNews = stated && !isDeepStrictEqual(access, earlier.find((one) => one.documentId === id)?.access);
      if (isNews) result = withEntry(result, id, { ...held, closed: stricter(holding(held.closed), stated) });
      continue;
    }
    const known = entry ?? held;
    if (!known || (!entry && held?.removed)) continue;
    const olderId = earlier.find((one) => one.location === location)?.documentId ?? id;
    const older = files.some((one) => one.documentId === olderId) ? undefined : before.entries?.[olderId];
    const isOlderDecided = isDecided(partOfFile(olderId));
    if (older && !isOlderDecided) result = withEntry(result, olderId, { ...older, removed: true });
    const standing = access && !(older && isOlderDecided) ? undefined : (held ?? older)?.closed;
    // One that could not be read may have a stamp too.
    const suspect = known.restriction || known.unread ? MEMBERS : undefined;
    const closed = [stated, standing, suspect, elsewhere].reduce(stricter);
    const added = held ? held.added : imported.includes(id) ? undefined : turn;
    // An embargo that has ended stays as it is, since its end is no change.
    const ended = closed || holding(held?.closed) ? undefined : held?.closed;
    const next = { ...known, label: label ?? held?.label, closed: closed ?? ended, added };
    result = withEntry(result, id, next);
  }
  const mainEntry = given.main === undefined ? undefined : result.entries?.[given.main];
  const isChosen = isDecided(MAIN_PART) && (before.main === undefined || !before.entries?.[before.main]?.removed);
  if (mainEntry && !mainEntry.removed && !isChosen) result = { ...result, main: given.main };
  const named = files.map(({ documentId }) => documentId);
  if (named.length < 2 || isDecided(ORDER_PART)) return result;
  return { ...result, order: uniq([...named, ...(before.order ?? [])]) };
}
