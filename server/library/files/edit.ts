import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import type { Caller } from "../core/caller.ts";
import { refuse } from "../core/input.ts";
import type { Library } from "../core/library.ts";
import type { Draft } from "../records/model/draft.ts";
import { claimed } from "../records/store/turns.ts";
import { checkTarget, decideFiles, fileAmong, type RecordVersion } from "./decide.ts";
import { MAIN_PART, partOfFile } from "./difference.ts";
import { checkedAccess, checkedLabel, withEarlierStart, type GivenFile } from "./given.ts";
import { type Closure, type ListedFile, withEntry } from "./model.ts";
import { type FileReading, makeSource, readFile } from "./read-main.ts";

export interface FileEdit extends RecordVersion, GivenFile {
  id: string;
  /** True to make it the main file. */
  main?: boolean;
}

export async function editFile(caller: Caller, edit: FileEdit): Promise<RecordRow> {
  permit(caller, "edit records");
  const { recordId, version, id, main } = edit;
  if (main === false) refuse("A record with files has a main one. Choose another for that.");
  const label = checkedLabel(edit.label ?? "");
  const access = checkedAccess(edit);
  if (main) await checkTarget(caller, caller.library.db, edit);
  const reading = main ? await readingOf(caller.library, edit) : undefined;
  const { record } = await decideFiles(caller, {
    recordId,
    version,
    summary: main ? "Chose the main file" : access ? "Set a file's access" : "Labelled a file",
    async prepare(tx) {
      if (reading) await makeSource(tx, { recordId, documentId: id }, reading);
      return { closes: access?.closed && { id, closed: access.closed } };
    },
    change(draft, { files, turn }) {
      let file = fileAmong(files, id);
      let result = draft;
      if (edit.label !== undefined && label !== file.entry.label) {
        file = { ...file, entry: { ...file.entry, label } };
        result = { ...result, files: withEntry(result.files, id, file.entry) };
      }
      if (access) result = withAccess(result, file, access.closed, turn);
      // With the file's own turn, so that undoing its arrival does not leave another as the main one.
      if (main)
        result = claimed({ ...result, files: { ...result.files, main: id } }, [MAIN_PART, partOfFile(id)], turn);
      return result;
    },
  });
  return record;
}

/** Of an added PDF or scan that the record has not read yet. */
async function readingOf(library: Library, { recordId, id }: FileEdit): Promise<FileReading | undefined> {
  const document = await library.db.document.findFirst({
    where: {
      id,
      pageCount: { not: null },
      standings: { some: { recordId, listed: true } },
      sources: { none: { recordId, kind: "FILE" } },
    },
  });
  return document ? readFile(library, document) : undefined;
}

/** A decision on the file takes the place of a merge's closing of it. */
function withAccess(draft: Draft, file: ListedFile, asked: Closure | undefined, turn: number): Draft {
  const closed = withEarlierStart(file.entry.closed, asked);
  const files = closed || file.entry.closed ? withEntry(draft.files, file.id, { ...file.entry, closed }) : draft.files;
  const result = claimed({ ...draft, files }, [partOfFile(file.id)], turn);
  if (!file.closedByMerge || closed?.access === "members") return result;
  const closedSources = draft.closedSources.filter((id) => id !== file.sourceId);
  return claimed({ ...result, closedSources }, ["closedSources"], turn);
}

export async function orderFiles(
  caller: Caller,
  { ids, ...target }: RecordVersion & { ids: string[] },
): Promise<RecordRow> {
  permit(caller, "edit records");
  const { record } = await decideFiles(caller, {
    ...target,
    summary: "Reordered the files",
    prepare: async () => ({}),
    change(draft, { files }) {
      if (ids.length !== files.length || !files.every(({ id }) => ids.includes(id)))
        refuse(`Name each of the record's ${files.length} files once.`);
      return files.every(({ id }, at) => id === ids[at]) ? draft : { ...draft, files: { ...draft.files, order: ids } };
    },
  });
  return record;
}

/** The file stays in storage for as long as its record does, so that this can be undone. */
export async function removeFile(
  caller: Caller,
  { id, ...target }: RecordVersion & { id: string },
): Promise<RecordRow> {
  permit(caller, "edit records");
  const { record } = await decideFiles(caller, {
    ...target,
    summary: "Removed a file",
    prepare: async () => ({}),
    change(draft, { files }) {
      const { entry, main } = fileAmong(files, id);
      // The next one would be read for the record's values, and it may be an appendix or a closed file.
      if (main && files.length > 1) refuse("This is the main file. Replace it, or first make another the main one.");
      const result = withEntry(draft.files, id, { ...entry, removed: true });
      return { ...draft, files: main ? { ...result, main: undefined } : result };
    },
  });
  return record;
}
