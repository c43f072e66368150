import { seesFile } from "../access/visibility.ts";
import type { Caller } from "../core/caller.ts";
import type { PublishedRecord } from "../records/model/published.ts";
import { closureOf } from "./closure.ts";
import { type Closure, type Filed, type ListedFile, mainFirst, MEMBERS } from "./model.ts";

/** Why visitors may not have a record's main file. They are not told of one that a merge closed. */
export function mainClosureOf(record: Filed, files: ListedFile[]): Closure | undefined {
  const main = files.find((file) => file.main && !file.closedByMerge);
  return main && closureOf(record, main);
}

function publishedFile({ id, entry: { mediaType, label } }: ListedFile): PublishedRecord["files"][number] {
  return { id, mediaType, ...(label && { label }) };
}

/** What the outside sees of a record's files. */
export function publishedFiles(record: Filed, files: ListedFile[]): Pick<PublishedRecord, "files" | "closed"> {
  const open = mainFirst(files).filter((file) => !closureOf(record, file));
  // A main file that a merge has closed goes unmentioned, unless another would pass for it.
  const closed = mainClosureOf(record, files) ?? (open[0] && !open[0].main ? MEMBERS : undefined);
  return { files: open.map(publishedFile), ...(closed && { closed }) };
}

/** The same, and the names of all that the caller may have. An export is passed on, so it links to no closed file. */
export function exportedFiles(
  caller: Caller,
  record: Filed,
  files: ListedFile[],
): Pick<PublishedRecord, "files" | "closed"> & { fileNames: string[] } {
  const seen = mainFirst(files).filter((file) => seesFile(caller, record, file));
  return { ...publishedFiles(record, files), fileNames: seen.map(({ entry }) => entry.name) };
}
