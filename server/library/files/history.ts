import type { FieldChange } from "../records/model/field-change.ts";
import type { FilesChange } from "./difference.ts";
import { type Arrangement, entriesOf, type FileEntry } from "./model.ts";

function described({ name, label, closed }: FileEntry): string {
  const access = closed?.access === "embargoed" ? `embargoed until ${closed.until}` : closed && "signed-in only";
  return `${name}${label ? ` “${label}”` : ""} (${access ?? "open"})`;
}

/** A change of files as history shows it. The main file and the order are given as ids of documents. */
export function fileChangesOf({ before, after }: FilesChange): FieldChange[] {
  // An imported file gets an entry for its name alone where a restricted collection has it under another.
  const isOnlyNamed = ([id, { label, closed, added, removed }]: [string, FileEntry]): boolean =>
    !before.entries?.[id] && !label && !closed && !added && !removed;
  const changed = entriesOf({ entries: { ...before.entries, ...after.entries } }).filter((one) => !isOnlyNamed(one));
  const lines = (own: Arrangement): string[] =>
    changed.flatMap(([id, { name, mediaType, added }]) => {
      // An imported file is there without an entry.
      const entry: FileEntry | undefined = own.entries?.[id] ?? (added ? undefined : { name, mediaType });
      return entry && !entry.removed ? described(entry) : [];
    });
  return [
    { field: "files", before: lines(before), after: lines(after) },
    { field: "mainFile", before: before.main ? [before.main] : [], after: after.main ? [after.main] : [] },
    // Where files come or go, their order follows from that.
    ...(changed.length > 0 ? [] : [{ field: "fileOrder", before: before.order ?? [], after: after.order ?? [] }]),
  ].filter((change) => change.before.length + change.after.length > 0);
}
