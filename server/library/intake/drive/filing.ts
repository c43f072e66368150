import { isNonEmpty } from "../../../../common/non-empty.ts";
import { InputError } from "../../../../extraction/input-error.ts";
import { statedValue } from "../../../../extraction/values/model.ts";
import type { Import } from "../../../generated/prisma/client.ts";
import { movedAway } from "../../access/moved-away.ts";
import { heededIn } from "../../access/twins.ts";
import { forbid } from "../../core/input.ts";
import type { Database, Transaction } from "../../core/library.ts";
import { admit, type Examined } from "../../files/admit.ts";
import { closureAmong, holdersOf } from "../../files/holders.ts";
import { filesOf } from "../../files/model.ts";
import { makeSource } from "../../files/read-main.ts";
import { listedFilesOf } from "../../files/sharing.ts";
import { FIRST_READING } from "../../records/history/history.ts";
import { type Draft, draftOf, withField } from "../../records/model/draft.ts";
import { decided } from "../../records/model/judge.ts";
import { resolved, restricted } from "../../records/model/resolve.ts";
import { lockRecords, readRows } from "../../records/store/rows.ts";
import { takeTurn } from "../../records/store/turns.ts";
import { writeRecords } from "../../records/store/write.ts";
import { fileSourcesOf, heeding } from "../imports/copies.ts";
import { type Arranged, arranged, type Fate, type Incoming, isNewWork, type Receiver } from "./arranging.ts";
import { type FileHome, homesOf } from "./known.ts";
import { isSideFile, kindOf, likeliest } from "./likeliest.ts";
import { nameOf, stemOf } from "./paths.ts";
import type { Bundle } from "./plan.ts";

export interface Filing extends Bundle {
  files: (Incoming & Examined)[];
  /** A file of its folder never arrived, and that one may be stamped. */
  isIncomplete: boolean;
}

export interface Filed {
  file: Incoming;
  fate: Fate;
  recordId: string;
}

const MOST_FILES = 1000;

export function checkFileCount(count: number): void {
  if (count > MOST_FILES)
    throw new InputError(
      "TOO_LARGE",
      `That would make a record of ${count} files, and an import gives one at most ${MOST_FILES}. Divide the folder, or add an archive of it to the record.`,
    );
}

const rankable = (file: Incoming): Incoming & { isRead: boolean } => ({ ...file, isRead: file.reading !== undefined });

/** Gives a record the files of a bundle, or makes one of them. Gives nothing if that record has been merged meanwhile. */
export async function fileBundle(tx: Transaction, batch: Import, bundle: Filing): Promise<Filed[]> {
  const turn = await takeTurn(tx.db);
  // In the order in which every writer locks documents.
  for (const file of bundle.files.toSorted((a, b) => (a.sha256 < b.sha256 ? -1 : 1))) await admit(tx, file);
  const ids = bundle.files.map(({ documentId }) => documentId);
  const homes = await homesOf(tx.db, batch.collectionId, ids);
  let recordId = bundle.recordId ?? (await recordOfSameFiles(tx.db, bundle, homes));
  let receiver = recordId === undefined ? undefined : await lockReceiver(tx.db, recordId);
  if (receiver?.draft.mergedIntoId) return [];
  let files: Incoming[] = bundle.files;
  if (receiver && isNewWork(receiver, files)) {
    files = files.map((file) => ({ ...file, earlier: undefined }));
    recordId = undefined;
    receiver = undefined;
  }

  if (recordId !== undefined && (await movedAway(tx.db, batch.collectionId, [recordId])).size > 0)
    forbid("The record that this file belongs to has been moved to a collection for named people.");

  const withdrawn = files.flatMap((file): Filed | [] => {
    const home = homes.find((one) => one.documentId === file.documentId && one.isWithdrawn);
    return home && home.recordId !== recordId ? { file, fate: "duplicate", recordId: home.recordId } : [];
  });
  files = files.filter((file) => !withdrawn.some((one) => one.file === file));
  if (files.length === 0) return withdrawn;
  recordId ??= (await tx.db.record.create({ data: { collectionId: batch.collectionId } })).id;
  receiver ??= await lockReceiver(tx.db, recordId);
  const fates = await writeFiles(tx, { batch, bundle, turn, recordId, receiver, files });
  return [...withdrawn, ...fates.map((one) => ({ ...one, recordId }))];
}

/** A folder that was moved or renamed, or imported without these options before, has its record already. */
async function recordOfSameFiles(
  db: Database,
  { files, folder = "" }: Filing,
  homes: FileHome[],
): Promise<string | undefined> {
  const main = likeliest(files.map(rankable), folder);
  if (!main) return undefined;
  // Many folders may have the same licence or read-me, and nothing else that can be read.
  const isTelling = kindOf(main.name) === "document" && !isSideFile(main.name, folder);
  for (const { recordId } of homes.filter(({ documentId }) => documentId === main.documentId)) {
    const listed = await listedFilesOf(db, recordId);
    if (isTelling || files.length === 1 || listed.every(({ id }) => files.some(({ documentId }) => documentId === id)))
      return recordId;
  }
  return undefined;
}

async function lockReceiver(db: Database, recordId: string): Promise<Receiver> {
  await lockRecords(db, [recordId]);
  const [row] = await readRows(db, [recordId]);
  if (!row) throw new InputError("NOT_FOUND", "The record that this file belongs to is gone.");
  const id = filesOf(row, row.sources).find(({ main }) => main)?.id;
  const main = id === undefined ? null : await db.document.findUnique({ where: { id }, select: { size: true } });
  return { draft: draftOf(row), sources: row.sources, mainSize: Number(main?.size ?? 0) };
}

interface Writing {
  batch: Import;
  bundle: Filing;
  turn: number;
  recordId: string;
  receiver: Receiver;
  files: Incoming[];
}

async function writeFiles(tx: Transaction, writing: Writing): Promise<Arranged["fates"]> {
  const { batch, bundle, turn, recordId, receiver } = writing;
  const files: Incoming[] = [];
  for (const file of writing.files) {
    const holders = file.reading ? await holdersOf(tx.db, file.documentId, heededIn(receiver.draft.collectionId)) : [];
    files.push({ ...file, closedElsewhere: closureAmong(holders) });
  }
  const isCopied = files.every(({ earlier }) => earlier?.isCopy);
  const result = arranged(receiver, files, { turn, folder: isCopied ? undefined : bundle.folder });
  const { fates } = result;
  checkFileCount(filesOf({ ...receiver.draft, files: result.files }, receiver.sources).length);
  const taken = fates.flatMap(({ file, fate }) => (fate === "main" || fate === "attached" ? file : []));
  const main = fates.find(({ fate }) => fate === "main")?.file;
  const isNew = receiver.sources.length === 0 && !receiver.draft.values.title && !receiver.draft.files.entries;
  const twins = main && isNew ? await fileSourcesOf(tx.db, [main.documentId]) : [];
  if (main?.reading) await makeSource(tx, { recordId, documentId: main.documentId }, main.reading, 0);
  const stamp = taken.map(({ entry }) => entry.restriction).find(Boolean);
  const summary =
    isNonEmpty(taken) && taken.length === 1 ? `Imported the file ${taken[0].name}` : `Imported ${taken.length} files`;
  await writeRecords(tx, {
    ids: [recordId],
    changeSet: isNew ? FIRST_READING : { kind: "INTAKE", summary, actor: batch.actor },
    change(draft, surroundings) {
      let next: Draft = { ...draft, files: result.files };
      if (isNew && !main?.reading) next = titledByName(next, bundle.folder ? nameOf(bundle.folder) : main!.name);
      // It was held only because there was nothing to read.
      if (main?.reading && receiver.sources.length === 0 && !draft.turns.state) next = { ...next, held: false };
      if (isNew && bundle.isIncomplete) next = decided(next, "NEEDS_REVIEW");
      if (stamp && next.restriction === null) next = restricted(next, stamp);
      return resolved(twins.reduce(heeding, next), surroundings);
    },
  });
  return fates;
}

/** It is held, so that no threshold accepts it and no approval of its import does. */
function titledByName(draft: Draft, name: string): Draft {
  const text =
    stemOf(name)
      .replace(/[_\s]+/g, " ")
      .trim() || name;
  const title = { ...statedValue(text, "the name of its file or folder"), confidence: 0 };
  const titled = withField(draft, "title", { values: [title], verified: false });
  return decided({ ...titled, doubts: [{ code: "titled-by-name" }] }, "NEEDS_REVIEW");
}
