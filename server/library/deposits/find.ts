import { lockRows } from "../../database/locks.ts";
import type { Collection, Deposit as DepositRow, Prisma } from "../../generated/prisma/client.ts";
import { permit } from "../access/permissions.ts";
import { CATALOGUING, DEPOSITING, READING } from "../access/rules.ts";
import { visibleRecords } from "../access/visibility.ts";
import { getCollection } from "../collections/collections.ts";
import type { Caller } from "../core/caller.ts";
import { forbid, notFound } from "../core/input.ts";
import type { Database } from "../core/library.ts";
import { keyset, type Paging } from "../core/paging.ts";
import { type Deposit, WHOLE } from "./model.ts";

export function depositorOf(caller: Caller): string {
  permit(caller, "deposit");
  return caller.userId ?? forbid("A deposit belongs to a person. Sign in to make one.");
}

export const isOwn = (caller: Caller, { userId }: Deposit): boolean => userId === caller.userId;

export const reviews = (caller: Caller, { state, collection }: Deposit): boolean =>
  state === "SUBMITTED" && CATALOGUING.holds(caller, collection);

/** A depositor keeps their deposit when they lose sight of its collection, but learns no more of that. */
export const seenCollectionOf = (caller: Caller, { collection }: Deposit): Collection | null =>
  READING.holds(caller, collection) ? collection : null;

/** Without the default values of a collection that the caller no longer sees. */
export const asSeenBy = (caller: Caller, deposit: Deposit): Deposit =>
  seenCollectionOf(caller, deposit) ? deposit : { ...deposit, collection: { ...deposit.collection, defaults: {} } };

/** Nobody sees another's draft, not even an admin. */
function visibleDeposits(caller: Caller): Prisma.DepositWhereInput {
  const handedIn: Prisma.DepositWhereInput = {
    state: { in: ["SUBMITTED", "APPROVED"] },
    collection: CATALOGUING.where(caller),
  };
  return caller.userId === null ? handedIn : { OR: [{ userId: caller.userId }, handedIn] };
}

/** As `include: WHOLE`, which would send its queries all at once down the one connection of a transaction. */
export async function whole(db: Database, row: DepositRow): Promise<Deposit> {
  return {
    ...row,
    collection: await db.collection.findUniqueOrThrow({ where: { id: row.collectionId } }),
    user: await db.user.findUniqueOrThrow({ where: { id: row.userId }, ...WHOLE.user }),
    files: await db.depositFile.findMany({ where: { depositId: row.id }, ...WHOLE.files }),
  };
}

export async function findDeposit(
  caller: Caller,
  id: string,
  db: Database = caller.library.db,
): Promise<Deposit | null> {
  permit(caller, "deposit");
  const row = await db.deposit.findFirst({ where: { id, ...visibleDeposits(caller) } });
  if (!row) return null;
  // Its record may have moved out of the cataloguer's sight since, and the deposit says what that does.
  const recordId = row.userId === caller.userId ? null : row.recordId;
  if (recordId && (await db.record.count({ where: { id: recordId, ...visibleRecords(caller) } })) === 0) return null;
  return whole(db, row);
}

/** Holds it until the transaction ends. */
export async function lockDeposit(caller: Caller, db: Database, id: string): Promise<Deposit> {
  await lockRows(db, "Deposit", [id]);
  return (await findDeposit(caller, id, db)) ?? notFound("deposit. It may have been sent back, taken back or deleted");
}

export function listOwnDeposits(caller: Caller, paging: Paging): Promise<Deposit[]> {
  const userId = depositorOf(caller);
  const { where, ...stretch } = keyset(paging, "newest first");
  return caller.library.db.deposit.findMany({ where: { ...where, userId }, include: WHOLE, ...stretch });
}

function waitingFor(caller: Caller): Prisma.DepositWhereInput {
  permit(caller, "edit records");
  return { state: "SUBMITTED", collection: CATALOGUING.where(caller) };
}

export function listWaitingDeposits(caller: Caller, paging: Paging): Promise<Deposit[]> {
  const { where, ...stretch } = keyset(paging, "oldest first");
  return caller.library.db.deposit.findMany({ where: { ...where, ...waitingFor(caller) }, include: WHOLE, ...stretch });
}

export const countWaitingDeposits = (caller: Caller): Promise<number> =>
  caller.library.db.deposit.count({ where: waitingFor(caller) });

export function listDepositCollections(caller: Caller): Promise<Collection[]> {
  permit(caller, "deposit");
  return caller.library.db.collection.findMany({ where: DEPOSITING.where(caller), orderBy: { name: "asc" } });
}

/** For the link in the masthead, so it asks for no right. */
export async function hasDeposits(caller: Caller): Promise<boolean> {
  const { library, userId } = caller;
  if (userId === null) return false;
  const where = { OR: [DEPOSITING.where(caller), { deposits: { some: { userId } } }] };
  return (await library.db.collection.findFirst({ where, select: { id: true } })) !== null;
}

export async function getDepositCollection(caller: Caller, slug: string): Promise<Collection> {
  const collection = await getCollection(caller, slug);
  if (!DEPOSITING.holds(caller, collection))
    forbid(`You need to be a depositor of “${collection.name}” to deposit there.`);
  return collection;
}
