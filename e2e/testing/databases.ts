import { mkdtempSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { once } from "es-toolkit";
import pg from "pg";
import { ulid } from "ulid";
import { type Environment, eventually } from "./recto.ts";
import { type Service, startLastingPostgres } from "./services.ts";
import { makeTables } from "./setup/empty-database.ts";

// One PostgreSQL serves all the suites of a worker. Each gets a copy of a database that has been migrated once.

const MIGRATED = "migrated";

const urlOf = (name: string, beside: string): string => Object.assign(new URL(beside), { pathname: name }).href;

async function connected<Result>(url: string, use: (client: pg.Client) => Promise<Result>): Promise<Result> {
  const client = new pg.Client(url);
  await client.connect();
  return use(client).finally(() => client.end());
}

const startWithTables = once(async (): Promise<string> => {
  const url = await startLastingPostgres(mkdtempSync(join(tmpdir(), "recto-")));
  await connected(url, (client) => client.query(`CREATE DATABASE ${MIGRATED}`));
  await makeTables({ url: urlOf(MIGRATED, url), folder: "" });
  return url;
});

/** With today's tables and no rows. */
export async function newDatabase(): Promise<Service> {
  const url = await startWithTables();
  const name = ulid();
  await connected(url, (client) => client.query(`CREATE DATABASE "${name}" TEMPLATE ${MIGRATED}`));
  return {
    environment: { DATABASE_URL: urlOf(name, url) },
    async stop() {
      await connected(url, (client) => client.query(`DROP DATABASE "${name}" WITH (FORCE)`));
    },
  };
}

/** PostgreSQL knows the jobs of a killed server by their heartbeat. This spares a test the wait for that to be missed. */
export async function missHeartbeats({ DATABASE_URL: url }: Environment): Promise<void> {
  if (url)
    await connected(url, (client) =>
      client.query("UPDATE pgboss.job SET heartbeat_on = 'epoch' WHERE state = 'active'"),
    );
}

/** Drops the jobs that wait, until none is running that could add another. */
async function emptyQueue(client: pg.Client): Promise<void> {
  await eventually(async () => {
    await client.query("DELETE FROM pgboss.job WHERE state <> 'active'");
    return (await client.query("SELECT FROM pgboss.job")).rowCount === 0;
  });
}

/** Copies the rows of a library that has no jobs left, and gives the way to put them back. It may go on running. */
export async function copyRows(url: string): Promise<() => Promise<void>> {
  const copy = `"${ulid()}"`;
  const tables = await connected(url, async (client) => {
    const { rows } = await client.query(
      "SELECT quote_ident(tablename) AS name FROM pg_tables WHERE schemaname = 'public'",
    );
    const names = rows.map(({ name }): string => name);
    await client.query(
      [`CREATE SCHEMA ${copy}`, ...names.map((name) => `CREATE TABLE ${copy}.${name} AS TABLE ${name}`)].join(";"),
    );
    return names;
  });
  const refilling = tables.map((name) => `DELETE FROM ${name}; INSERT INTO ${name} TABLE ${copy}.${name}`);
  return () =>
    connected(url, async (client) => {
      await emptyQueue(client);
      // A replica checks no foreign keys, so the tables can be filled in any order.
      await client.query(["SET session_replication_role = replica", ...refilling].join(";"));
    });
}
