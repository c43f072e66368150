import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { basename } from "node:path";
import { createInterface } from "node:readline";
import { Readable } from "node:stream";
import { json } from "node:stream/consumers";
import type { Pool, PoolClient } from "pg";
import { extract } from "tar-stream";
import { InputError } from "../../extraction/input-error.ts";
import type { Connection } from "../database/connect.ts";
import { hasTable, migrate, shippedMigrations } from "../database/migrate.ts";
import { sqlTransaction } from "../database/transaction.ts";
import type { Log } from "../log.ts";
import { openQueue } from "../queue/queue.ts";
import type { SavedJob } from "../queue/sql.ts";
import { systemMessage } from "../storage/data-folder.ts";
import { storeOriginal } from "../storage/originals.ts";
import type { Storage } from "../storage/storage.ts";
import { ARCHIVE_FORMAT, type Closing, JOBS, LEFT_OUT, type Manifest, TABLES } from "./tables.ts";

const ROWS = 200;

async function* entriesOf(file: string): AsyncIterable<{ name: string; bytes: Readable }> {
  const archive = extract();
  const source = createReadStream(file).on("error", (error) => archive.destroy(error));
  try {
    for await (const entry of source.pipe(archive)) {
      const bytes = Readable.from(entry);
      yield { name: entry.header.name, bytes };
      await bytes.forEach(() => {});
    }
  } finally {
    source.destroy();
  }
}

export type CheckedArchive = Manifest & Required<Pick<Closing, "damaged">>;

/** Reads an archive through, and throws unless every byte of it is as it was written. */
export async function checkArchive(file: string): Promise<CheckedArchive> {
  const found = new Map<string, string>();
  let manifest: Manifest | undefined;
  let closing: Closing | undefined;
  const damaged = (cause: string): InputError =>
    new InputError("DAMAGED_BACKUP", `${file} is damaged, or is no backup of Recto: ${cause}.`);
  try {
    for await (const { name, bytes } of entriesOf(file)) {
      const hash = createHash("sha256");
      const hashed = bytes.map((chunk: Buffer) => {
        hash.update(chunk);
        return chunk;
      });
      if (name === "manifest.json") manifest = (await json(hashed)) as Manifest;
      else if (name === "checksums.json") closing = (await json(hashed)) as Closing;
      else await hashed.forEach(() => {});
      found.set(name, hash.digest("hex"));
    }
  } catch (error) {
    throw damaged(systemMessage(error));
  }
  if (!manifest || !closing?.checksums) throw damaged("it is cut short");
  const originals = [...found].filter(([name]) => name.startsWith("originals/"));
  const lost = new Set(closing.damaged);
  const wrong = [
    ...Object.entries(closing.checksums),
    ...originals.map(([name]) => [name, name.slice("originals/".length)] as const),
  ].find(([name, sum]) => found.get(name) !== sum && !lost.has(sum));
  if (wrong || originals.length !== closing.originals)
    throw damaged(`${wrong?.[0] ?? "an original"} is not as it was written`);
  if (
    manifest.format > ARCHIVE_FORMAT ||
    manifest.migrations.some((name, at) => shippedMigrations()[at]?.name !== name)
  ) {
    throw new InputError("NEWER_LIBRARY", `${file} was written by a newer Recto. Upgrade Recto to restore it.`);
  }
  return { ...manifest, damaged: [...lost] };
}

/** A library that has only been started is still empty. */
export async function checkEmpty(pool: Pool): Promise<void> {
  const { rows: foreign } = await pool.query(
    "SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename <> ALL($1)",
    [[...Object.keys(TABLES), ...LEFT_OUT, "_prisma_migrations"]],
  );
  if (foreign[0])
    throw new InputError(
      "NOT_EMPTY",
      `This database is not empty: its table "${foreign[0].tablename}" is not Recto's.`,
    );
  const contents = `SELECT FROM "Collection" UNION ALL SELECT FROM "User" UNION ALL SELECT FROM "Publication" LIMIT 1`;
  if ((await hasTable(pool, "Collection")) && (await pool.query(contents)).rowCount) {
    throw new InputError("NOT_EMPTY", "This library is not empty. Restore into a new data folder, or a new database.");
  }
}

interface EmptyLibrary {
  connection: Connection;
  log: Log;
  storage: Storage;
  scratch: string;
}

/** Fills an empty library from a checked archive: the originals, and then the rows with their unfinished jobs, all or none. */
export async function restoreArchive(
  file: string,
  manifest: CheckedArchive,
  { connection, log, ...place }: EmptyLibrary,
): Promise<void> {
  const { pool } = connection;
  for await (const { name, bytes } of entriesOf(file))
    if (name.startsWith("originals/") && !manifest.damaged.includes(basename(name))) await storeOriginal(place, bytes);

  // The rows go into the tables that they came from. Later migrations then carry them forward as they would any library's.
  if (await hasTable(pool, "_prisma_migrations")) await pool.query("DROP SCHEMA public CASCADE; CREATE SCHEMA public");
  await migrate(pool, shippedMigrations().slice(0, manifest.migrations.length));
  const queue = await openQueue(connection, log);
  try {
    await sqlTransaction(pool, async (client) => queue.restore(client, await restoreRows(client, file)));
  } finally {
    await queue.close();
  }
}

/** Gives the jobs that are still to be done. */
async function restoreRows(client: PoolClient, file: string): Promise<SavedJob[]> {
  const jobs: SavedJob[] = [];
  for await (const { name, bytes } of entriesOf(file)) {
    const table = /^tables\/(\w+)\.jsonl$/.exec(name)?.[1];
    if (name.startsWith("originals/")) break;
    if (!table) continue;
    const lines: string[] = [];
    // Each line has every column, since the tables are now as they were when it was written.
    const insert = (): Promise<unknown> =>
      client.query(`INSERT INTO "${table}" SELECT * FROM jsonb_populate_recordset(NULL::"${table}", $1)`, [
        `[${lines.splice(0).join()}]`,
      ]);
    for await (const line of createInterface({ input: bytes })) {
      if (table === JOBS) jobs.push(JSON.parse(line));
      else lines.push(line);
      if (lines.length >= ROWS) await insert();
    }
    if (lines.length > 0) await insert();
  }
  // The full text is not in the archive, and is read again.
  const { rows } = await client.query<{ id: string }>(
    `UPDATE "Document" SET "textPages" = 0 WHERE "pageCount" IS NOT NULL AND state::text IN ('CATALOGUED', 'ATTACHED') RETURNING id`,
  );
  return [
    ...jobs.filter(({ name }) => name !== "text"),
    ...rows.map(({ id }) => ({ name: "text", data: { documentId: id } })),
  ];
}

/** How many documents need LibreOffice to get their pages back. An older archive has no such column. */
export async function countLaidOut(pool: Pool): Promise<number> {
  const { rows } = await pool.query<{ count: number }>(
    `SELECT count(*)::int FROM "Document" document WHERE to_jsonb(document) ->> 'laidOut' = 'true'`,
  );
  return rows[0]!.count;
}
