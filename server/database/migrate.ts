import { hash, randomUUID } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import type { Pool, PoolClient } from "pg";
import { InputError } from "../../extraction/input-error.ts";
import { packagePath } from "../../extraction/package-path.ts";
import { sqlTransaction } from "./transaction.ts";

// The lock and the table are those of `prisma migrate`, so either can take over from the other.
const PRISMA_LOCK = 72707369;
const CREATE_HISTORY = `
  CREATE TABLE IF NOT EXISTS _prisma_migrations (
    id varchar(36) PRIMARY KEY,
    checksum varchar(64) NOT NULL,
    finished_at timestamptz,
    migration_name varchar(255) NOT NULL,
    logs text,
    rolled_back_at timestamptz,
    started_at timestamptz NOT NULL DEFAULT now(),
    applied_steps_count integer NOT NULL DEFAULT 0
  )`;

export interface Migration {
  name: string;
  sql: string;
}

export function migrationNames(): string[] {
  return readdirSync(packagePath("prisma/migrations"))
    .filter((name) => /^\d+_/.test(name))
    .toSorted();
}

export function shippedMigrations(): Migration[] {
  return migrationNames().map((name) => ({
    name,
    sql: readFileSync(packagePath("prisma/migrations", name, "migration.sql"), "utf8"),
  }));
}

export async function hasTable(pool: Pick<Pool, "query">, name: string, schema?: string): Promise<boolean> {
  const query = "SELECT to_regclass(concat_ws('.', quote_ident($1), quote_ident($2))) AS found";
  return (await pool.query(query, [schema, name])).rows[0].found !== null;
}

export async function appliedMigrations(pool: Pool): Promise<string[]> {
  if (!(await hasTable(pool, "_prisma_migrations"))) return [];
  return (await pool.query("SELECT migration_name AS name FROM _prisma_migrations ORDER BY 1")).rows.map(
    (row) => row.name,
  );
}

const checksumOf = (migration: Migration): string => hash("sha256", migration.sql);

/** Applies each missing migration, whole or not at all. Several servers may call this at once. */
export async function migrate(pool: Pool, migrations: Migration[] = shippedMigrations()): Promise<void> {
  let isDone = false;
  while (!isDone) isDone = await sqlTransaction(pool, (client) => applyNext(client, migrations));
}

/** Gives whether none was left. */
async function applyNext(client: PoolClient, migrations: Migration[]): Promise<boolean> {
  // The lock is the transaction's, since a pooler may give the next one another session.
  await client.query("SELECT pg_advisory_xact_lock($1)", [PRISMA_LOCK]);
  const next = await firstMissing(client, migrations);
  if (!next) return true;
  await client.query(next.sql);
  await client.query(
    `INSERT INTO _prisma_migrations (id, checksum, migration_name, finished_at, applied_steps_count)
     VALUES ($1, $2, $3, now(), 1)`,
    [randomUUID(), checksumOf(next), next.name],
  );
  return false;
}

async function firstMissing(client: PoolClient, migrations: Migration[]): Promise<Migration | undefined> {
  await client.query(CREATE_HISTORY);
  const { rows: applied } = await client.query<{ name: string; checksum: string }>(
    "SELECT migration_name AS name, checksum FROM _prisma_migrations",
  );
  const foreign = applied.find(
    (row) => !migrations.some((known) => known.name === row.name && checksumOf(known) === row.checksum),
  );
  if (foreign) {
    throw new InputError(
      "NEWER_LIBRARY",
      `The database was written by a newer or different Recto (migration ${foreign.name}). Upgrade Recto to open it.`,
    );
  }
  return migrations.find(({ name }) => !applied.some((row) => row.name === name));
}
