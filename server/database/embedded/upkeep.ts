import pg, { type Pool } from "pg";
import type { Log } from "../../log.ts";
import { repeat } from "../../repeat.ts";

// What PostgreSQL's background processes would do. PGlite has none.

const MEGABYTE = 1024 * 1024;
/** Polling alone holds the connection for less than this share of the time. */
const IDLE_SHARE = 0.03;

const UPKEEP = {
  intervalMs: 2000,
  /** Statements cannot be cancelled or timed out, so a database this late is taken to be hung. */
  answerLimitMs: 120_000,
  /** Bounds both the log on disk and the time that a restart takes. */
  checkpointBytes: 128 * MEGABYTE,
  /** A table is tidied when this many of its rows, and a fifth of them, have changed. */
  changedRows: 500,
};

export function startUpkeep(pool: Pool, log: Log, onHung: () => void): { stop(): Promise<void> } {
  let busyMs = 0;
  let acquired = 0;
  pool.on("acquire", () => {
    acquired = performance.now();
  });
  pool.on("release", () => {
    busyMs += performance.now() - acquired;
  });
  return repeat(UPKEEP.intervalMs, log, async () => {
    const idle = busyMs < IDLE_SHARE * UPKEEP.intervalMs && pool.idleCount > 0;
    const watchdog = setTimeout(onHung, UPKEEP.answerLimitMs);
    try {
      await checkpointIfDue(pool);
      await tidyOneTable(pool, idle);
    } finally {
      clearTimeout(watchdog);
      busyMs = 0;
    }
  });
}

async function checkpointIfDue(pool: Pool): Promise<void> {
  const { rows } = await pool.query<{ due: boolean }>(
    "SELECT pg_current_wal_lsn() - redo_lsn > $1 AS due FROM pg_control_checkpoint()",
    [UPKEEP.checkpointBytes],
  );
  if (rows[0]?.due) await pool.query("CHECKPOINT");
}

/**
 * One table at a time, since everyone waits meanwhile. Vacuuming is left for idle moments, but a table that has
 * doubled is analysed even during an import: plans made for its old size would cost more than the pause. New rows call
 * for a vacuum too, since until then a count has to visit each of them.
 */
async function tidyOneTable(pool: Pool, idle: boolean): Promise<void> {
  const { rows } = await pool.query<{ schema: string; name: string }>(
    `SELECT schemaname AS schema, tables.relname AS name
     FROM pg_stat_user_tables tables JOIN pg_class ON pg_class.oid = relid
     WHERE greatest(n_mod_since_analyze, CASE WHEN $3 THEN n_dead_tup + n_ins_since_vacuum END) > $1 + $2::float * greatest(reltuples, 0)
     ORDER BY n_mod_since_analyze DESC LIMIT 1`,
    [UPKEEP.changedRows, idle ? 0.2 : 1, idle],
  );
  for (const { schema, name } of rows) {
    await pool.query(
      `${idle ? "VACUUM ANALYZE" : "ANALYZE"} ${pg.escapeIdentifier(schema)}.${pg.escapeIdentifier(name)}`,
    );
  }
}
