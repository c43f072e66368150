import { Prisma } from "../generated/prisma/client.ts";

// Every lock here is held until its transaction ends.

type Executor = Pick<Prisma.TransactionClient, "$executeRaw">;

/** The numbers of PostgreSQL's advisory locks. They stand together so that no two are the same. */
export const LOCKS = {
  /** Writers share it from taking a datestamp until they commit. A harvest takes it alone to read the clock. */
  datestamps: 7_236_860,
  /** Documents are placed in classes by one transaction at a time. */
  classes: 7_236_861,
  /** There is one for each class, with the hash of its id as a second number. */
  teaching: 7_236_862,
  /** Only one re-reading starts at a time. */
  rereading: 7_236_863,
  /** Those who store readings share it. A change of a class's constants takes it alone. */
  readings: 7_236_864,
  /** Backups share it. The sweep of storage tries to take it alone. */
  backup: 7_236_865,
  /** Counts of use are written by one transaction at a time. */
  usage: 7_236_866,
} as const;

type LockName = keyof typeof LOCKS;

/** Waits for all who hold or share a lock, and takes it alone. */
export async function takeLock(db: Executor, name: LockName): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock(${LOCKS[name]})`;
}

/** Waits only for one who holds the lock alone. */
export async function shareLock(db: Executor, name: LockName): Promise<void> {
  await db.$executeRaw`SELECT pg_advisory_xact_lock_shared(${LOCKS[name]})`;
}

const ROW_LOCKS = {
  /** Nobody changes the rows meanwhile. */
  share: "FOR SHARE",
  /** Nobody else changes or locks them. New rows may still refer to them. */
  change: "FOR NO KEY UPDATE",
  /** No new row may refer to them either. */
  delete: "FOR UPDATE",
};

type HasId<Name extends Prisma.ModelName> = Name extends unknown
  ? Prisma.TypeMap["model"][Name]["payload"]["scalars"] extends { id: string }
    ? Name
    : never
  : never;

/** Locks rows in one order, so that two transactions never wait for each other. Read the rows after this. */
export async function lockRows(
  db: Executor,
  model: HasId<Prisma.ModelName>,
  ids: readonly string[],
  purpose: keyof typeof ROW_LOCKS = "change",
): Promise<void> {
  // An upload knows its documents only by their hashes, and takes them in that order.
  const order = model === "Document" ? "sha256" : "id";
  await db.$executeRaw`
    SELECT 1 FROM ${Prisma.raw(`"${model}"`)} WHERE id = ANY(${ids}) ORDER BY ${Prisma.raw(order)} ${Prisma.raw(ROW_LOCKS[purpose])}`;
}
