import type { Connection } from "./connect.ts";

/** Does some work while no other process of the library does work of that name. PGlite has no other. */
export async function exclusively<Result>(
  { kind, pool }: Connection,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  if (kind === "pglite") return work();
  const client = await pool.connect();
  try {
    // The lock is a transaction's. Behind a pooler, a session's would stay with a connection that others go on using.
    await client.query("BEGIN; SET LOCAL idle_in_transaction_session_timeout = 0");
    await client.query("SELECT pg_advisory_xact_lock(hashtext($1))", [name]);
    return await work();
  } finally {
    // If the connection is broken, the lock has ended with it.
    await client.query("ROLLBACK").then(
      () => client.release(),
      () => client.release(true),
    );
  }
}
