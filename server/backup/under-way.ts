import type { Connection } from "../database/connect.ts";
import { LOCKS } from "../database/locks.ts";
import type { Database } from "../library/core/library.ts";

// A backup copies originals long after it has listed them, so none may be swept meanwhile.

/** PGlite has one session, in which a lock would stop nobody. It also has only one process, which can count. */
const running = new WeakMap<Connection, number>();

export async function asBackup(connection: Connection, work: () => Promise<void>): Promise<void> {
  function count(step: number): void {
    running.set(connection, (running.get(connection) ?? 0) + step);
  }
  const client = connection.kind === "pglite" ? undefined : await connection.pool.connect();
  // Without a listener, losing this idle connection would end the process.
  client?.on("error", () => {});
  count(1);
  try {
    await client?.query("BEGIN");
    await client?.query("SELECT pg_advisory_xact_lock_shared($1)", [LOCKS.backup]);
    await work();
  } finally {
    count(-1);
    // The lock ends with the session, whatever state that is in.
    client?.release(true);
  }
}

/** If not, none begins on another machine before this transaction ends. */
export async function isBeingBackedUp(connection: Connection, db: Database): Promise<boolean> {
  if (running.get(connection)) return true;
  const [{ isFree }] = await db.$queryRaw<
    [{ isFree: boolean }]
  >`SELECT pg_try_advisory_xact_lock(${LOCKS.backup}) AS "isFree"`;
  return !isFree;
}
