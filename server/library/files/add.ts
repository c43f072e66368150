import { stricter } from "../../../extraction/catalogues/fields/access.ts";
import { InputError } from "../../../extraction/input-error.ts";
import type { Record as RecordRow } from "../../generated/prisma/client.ts";
import { type Bytes, storeOriginal } from "../../storage/originals.ts";
import { permit } from "../access/permissions.ts";
import { heededIn } from "../access/twins.ts";
import type { Caller } from "../core/caller.ts";
import { conflict } from "../core/input.ts";
import { admit, discard, examine, type Examined } from "./admit.ts";
import { ownClosureOf } from "./closure.ts";
import { checkTarget, decideFiles, fileAmong, type RecordVersion } from "./decide.ts";
import { checkedAccess, checkedLabel, checkedName, type GivenFile } from "./given.ts";
import { closureAmong, holdersOf } from "./holders.ts";
import { type Arrangement, type ListedFile, MEMBERS, withEntry } from "./model.ts";
import { makeSource } from "./read-main.ts";
import { listedFilesOf } from "./sharing.ts";

export interface NewFile extends RecordVersion, GivenFile {
  name: string;
  bytes: Bytes;
  /** A record's first file is its main one unasked, and so is one that replaces the main one. */
  main?: boolean;
  /** The file whose place, label and access it takes. */
  replaces?: string;
}

export interface Added {
  id: string;
  record: RecordRow;
}

/** When this returns, the record has the file. */
export async function addRecordFile(caller: Caller, file: NewFile): Promise<Added> {
  permit(caller, "edit records");
  const { library } = caller;
  // All that can be refused is, before the bytes are taken.
  const name = checkedName(file.name);
  checkedLabel(file.label ?? "");
  checkedAccess(file);
  await checkTarget(caller, library.db, file);
  const stored = await storeOriginal(library, file.bytes);
  try {
    return await list(caller, file, await examine(library, name, stored));
  } catch (error) {
    if (error instanceof InputError) await discard(library, stored);
    throw error;
  }
}

async function list(caller: Caller, file: NewFile, examined: Examined): Promise<Added> {
  const { recordId, version, replaces } = file;
  const { entry, reading } = examined;
  const access = checkedAccess(file);
  const summary = replaces ? `Replaced a file with ${entry.name}` : `Added the file ${entry.name}`;
  const { record, prepared } = await decideFiles(caller, {
    recordId,
    version,
    summary,
    async prepare(tx, collectionId) {
      const id = await admit(tx, examined);
      const files = await listedFilesOf(tx.db, recordId);
      const same = files.find((one) => one.id === id);
      if (same) conflict(`This record has that file already, as ${same.entry.name}.`);
      const replaced = replaces === undefined ? undefined : fileAmong(files, replaces);
      const isMain = file.main === true || files.length === 0 || replaced?.main === true;
      const asked = access ? access.closed : replaced && ownClosureOf(replaced);
      // One that could not be read may have a stamp too.
      const suspect = entry.restriction || entry.unread ? MEMBERS : undefined;
      const elsewhere = closureAmong(await holdersOf(tx.db, id, heededIn(collectionId)));
      const closed = [asked, suspect, elsewhere].reduce(stricter);
      if (isMain && reading) await makeSource(tx, { recordId, documentId: id }, reading);
      return { id, isMain, replaced, closed, closes: asked && { id, closed: asked } };
    },
    change(draft, { files, turn, prepared: { id, isMain, replaced, closed } }) {
      const label = file.label === undefined ? replaced?.entry.label : checkedLabel(file.label);
      let result = withEntry(draft.files, id, { ...entry, label, closed, added: turn });
      if (replaced) result = inPlaceOf(result, id, replaced, files);
      return { ...draft, files: isMain ? { ...result, main: id } : result };
    },
  });
  return { id: prepared.id, record };
}

function inPlaceOf(arrangement: Arrangement, id: string, replaced: ListedFile, files: ListedFile[]): Arrangement {
  // The old one keeps its place too, for an undo.
  const order = files.flatMap((file) => (file.id === replaced.id ? [id, file.id] : file.id === id ? [] : file.id));
  return { ...withEntry(arrangement, replaced.id, { ...replaced.entry, removed: true }), order };
}
