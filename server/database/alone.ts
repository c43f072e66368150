import type { Connection } from "./connect.ts";

/** Does some work while no other process of the library does work of that name. PGlite has no other. */
export async function alone<Result>(
  { kind, pool }: Connection,
  name: string,
  work: () => Promise<Result>,
): Promise<Result> {
  if (kind === "pglite") return work();
  const client = await pool.connect();
  try {
    await client.query("SELECT pg_advisory_lock(hashtext($1))", [name]);
    return await work();
  } finally {
    // The lock ends with the session, whatever state that is in.
    client.release(true);
  }
}
