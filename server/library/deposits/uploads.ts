import { InputError } from "../../../extraction/input-error.ts";
import { lockRows } from "../../database/locks.ts";
import { URGENT } from "../../queue/jobs.ts";
import { type Bytes, type Original, storeOriginal } from "../../storage/originals.ts";
import type { Caller } from "../core/caller.ts";
import { ulid } from "../core/ids.ts";
import { conflict, notFound } from "../core/input.ts";
import { type Database, type Transaction, transaction } from "../core/library.ts";
import { discard } from "../files/admit.ts";
import { checkedName } from "../files/given.ts";
import { lockDraft, update } from "./change.ts";
import { depositorOf, getDepositCollection, whole } from "./find.ts";
import { type Deposit, MOST_FILES, MOST_GIGABYTES, MOST_UNFINISHED, WHOLE } from "./model.ts";

export interface DepositUpload {
  name: string;
  /** As the sender declares it, so that a file for which there is no room is refused before it is taken. */
  size: number;
  bytes: Bytes;
}

type NamedOriginal = Original & { name: string };

function tooMuch(message: string): never {
  throw new InputError("TOO_LARGE", message);
}

async function checkRoomForDeposit(db: Database, userId: string): Promise<void> {
  if ((await db.deposit.count({ where: { userId, state: { not: "APPROVED" } } })) >= MOST_UNFINISHED)
    tooMuch(
      `You have ${MOST_UNFINISHED} deposits that are not approved yet, which is the limit. Delete a draft, or wait for the cataloguers.`,
    );
}

async function checkRoomForBytes(db: Database, userId: string, size: number): Promise<void> {
  const { _sum: held } = await db.depositFile.aggregate({ where: { deposit: { userId } }, _sum: { size: true } });
  if (Number(held.size ?? 0) + size > MOST_GIGABYTES * 1024 ** 3)
    tooMuch(`With this file, your deposits that are not approved yet would pass the limit of ${MOST_GIGABYTES} GB.`);
}

/** Stores the bytes, and has `list` name them. One person's uploads take turns there, so that the limits hold. */
async function receive(
  caller: Caller,
  upload: DepositUpload,
  list: (tx: Transaction, file: NamedOriginal) => Promise<Deposit>,
): Promise<Deposit> {
  const { library } = caller;
  const userId = depositorOf(caller);
  const name = checkedName(upload.name);
  await checkRoomForBytes(library.db, userId, upload.size);
  const { sha256, size } = await storeOriginal(library, upload.bytes);
  try {
    if (size === 0) throw new InputError("EMPTY_FILE", "The file is empty.");
    return await transaction(library, async (tx) => {
      await lockRows(tx.db, "User", [userId]);
      await checkRoomForBytes(tx.db, userId, size);
      return list(tx, { sha256, size, name });
    });
  } catch (error) {
    if (error instanceof InputError) await discard(library, { sha256, size });
    throw error;
  }
}

async function attach(tx: Transaction, depositId: string, file: NamedOriginal, isMain: boolean): Promise<Deposit> {
  const { id } = await tx.db.depositFile.create({ data: { id: ulid(), depositId, ...file } });
  await tx.enqueue("examine", [{ fileId: id, priority: isMain ? URGENT : 0 }]);
  return update(tx.db, depositId);
}

/** Returns before the file is read. Dropping a file twice leads to the one deposit that the caller has begun with it. */
export async function startDeposit(caller: Caller, slug: string, upload: DepositUpload): Promise<Deposit> {
  const userId = depositorOf(caller);
  const { id: collectionId } = await getDepositCollection(caller, slug);
  await checkRoomForDeposit(caller.library.db, userId);
  return receive(caller, upload, async (tx, file) => {
    const holding = await tx.db.deposit.findMany({
      where: { userId, collectionId, files: { some: { sha256: file.sha256 } } },
      include: { files: WHOLE.files },
    });
    const begun = holding.find(({ files }) => files[0]?.sha256 === file.sha256);
    if (begun) return whole(tx.db, begun);
    await checkRoomForDeposit(tx.db, userId);
    return attach(tx, (await tx.db.deposit.create({ data: { userId, collectionId } })).id, file, true);
  });
}

async function lockWithRoom(caller: Caller, db: Database, id: string): Promise<Deposit> {
  const deposit = await lockDraft(caller, db, id);
  if (deposit.files.length >= MOST_FILES)
    tooMuch(`A deposit has at most ${MOST_FILES} files. Put the smaller ones in a zip file.`);
  return deposit;
}

export async function addDepositFile(caller: Caller, id: string, upload: DepositUpload): Promise<Deposit> {
  depositorOf(caller);
  await transaction(caller.library, ({ db }) => lockWithRoom(caller, db, id));
  return receive(caller, upload, async (tx, file) => {
    const { files } = await lockWithRoom(caller, tx.db, id);
    const same = files.find(({ sha256 }) => sha256 === file.sha256);
    if (same) conflict(`This deposit has that file already, as ${same.name}.`);
    return attach(tx, id, file, files.length === 0);
  });
}

export function removeDepositFile(caller: Caller, id: string, fileId: string): Promise<Deposit> {
  depositorOf(caller);
  return transaction(caller.library, async ({ db }) => {
    await lockDraft(caller, db, id);
    const { count } = await db.depositFile.updateMany({
      where: { id: fileId, depositId: id },
      data: { depositId: null },
    });
    return count > 0 ? update(db, id) : notFound("file in this deposit");
  });
}
