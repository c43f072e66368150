import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { appendFile, mkdtemp, rm, stat, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { pipeline } from "node:stream/promises";
import { uniq } from "es-toolkit";
import pg from "pg";
import { pack, type Pack } from "tar-stream";
import { appliedMigrations, hasTable } from "../database/migrate.ts";
import { sqlTransaction } from "../database/transaction.ts";
import { permit } from "../library/access/permissions.ts";
import type { Caller } from "../library/core/caller.ts";
import type { Library } from "../library/core/library.ts";
import { listUnfinished, type Queryable } from "../queue/sql.ts";
import { originalKey } from "../storage/originals.ts";
import type { Stored } from "../storage/storage.ts";
import { ARCHIVE_FORMAT, type Closing, JOBS, type Manifest, TABLES } from "./tables.ts";
import { asBackup } from "./under-way.ts";

const ROWS = 500;

export type Archivable = Pick<Library, "connection" | "writes" | "storage" | "scratch">;

export async function writeBackup(caller: Caller, open: () => Writable): Promise<void> {
  permit(caller, "manage the library");
  await asBackup(caller.library.connection, () => writeArchive(caller.library, open));
}

/** Writes a tar archive of the library as it is at one moment. `open` is called once that moment has been captured. */
export async function writeArchive(
  library: Archivable,
  open: () => Writable,
  { withOriginals = true } = {},
): Promise<void> {
  const folder = await mkdtemp(join(library.scratch, "backup-"));
  try {
    const hashes = await atOneMoment(library, (reader) => dumpTables(reader, folder));
    const manifest: Manifest = {
      format: ARCHIVE_FORMAT,
      createdAt: new Date().toISOString(),
      migrations: await appliedMigrations(library.connection.pool),
    };
    await writeFile(join(folder, "manifest.json"), JSON.stringify(manifest));
    const archive = pack();
    const fill = async (): Promise<void> => {
      const closing: Required<Closing> = { checksums: {}, originals: 0, damaged: [] };
      const tables = [...Object.keys(TABLES), JOBS].map((table) => [`tables/${table}.jsonl`, table] as const);
      for (const [name, file] of [["manifest.json", "manifest.json"], ...tables]) {
        const path = join(folder, file);
        const { size } = await stat(path);
        closing.checksums[name] = await addEntry(archive, name, { size, bytes: createReadStream(path) });
      }
      for (const sha256 of withOriginals ? hashes : []) {
        const stored = await library.storage.stream(originalKey({ sha256 }));
        if (stored) closing.originals++;
        // One damaged file must not leave all the others without a backup.
        if (!stored || (await addEntry(archive, `originals/${sha256}`, stored)) !== sha256)
          closing.damaged.push(sha256);
      }
      archive.entry({ name: "checksums.json" }, JSON.stringify(closing));
      archive.finalize();
    };
    await Promise.all([pipeline(archive, open()), fill().catch((error: Error) => archive.destroy(error))]);
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}

/** PostgreSQL gives a snapshot. PGlite's one connection is needed by the readers, so there the writers wait instead. */
async function atOneMoment<Result>(
  { connection, writes }: Archivable,
  read: (reader: Queryable) => Promise<Result>,
): Promise<Result> {
  if (connection.kind === "pglite") return writes.whileClosed(() => read(connection.pool));
  return sqlTransaction(connection.pool, async (client) => {
    await client.query("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY");
    return read(client);
  });
}

/** Gives the hashes of the originals. */
async function dumpTables(reader: Queryable, folder: string): Promise<string[]> {
  const jobs = await listUnfinished(reader);
  await writeFile(join(folder, JOBS), jobs.map((job) => `${JSON.stringify(job)}\n`).join(""));
  const hashes: string[] = [];
  // Small rows such as a new user are added outside the gate. Read last, they can only be more than are referred to.
  for (const [table, key] of Object.entries(TABLES).toReversed()) {
    await writeFile(join(folder, table), "");
    // Before an upgrade, the newest tables are not there yet.
    if (!(await hasTable(reader, table))) continue;
    const columns = key.map((column) => pg.escapeIdentifier(column)).join();
    let after: unknown[] | undefined;
    for (;;) {
      const where = after ? `WHERE (${columns}) > (${key.map((_, at) => `$${at + 1}`).join()})` : "";
      const { rows } = await reader.query(
        `SELECT *, to_jsonb(t)::text AS "#line" FROM (SELECT * FROM "${table}" ${where} ORDER BY ${columns} LIMIT ${ROWS}) t ORDER BY ${columns}`,
        after,
      );
      await appendFile(join(folder, table), rows.map((row) => `${row["#line"]}\n`).join(""));
      if (table === "Document" || table === "DepositFile") hashes.push(...rows.map((row) => row.sha256));
      if (rows.length < ROWS) break;
      after = key.map((column) => rows.at(-1)?.[column]);
    }
  }
  return uniq(hashes);
}

/** Gives the hash of its bytes. */
async function addEntry(archive: Pack, name: string, { size, bytes }: Stored): Promise<string> {
  const hash = createHash("sha256");
  const source = bytes.map((chunk: Buffer) => {
    hash.update(chunk);
    return chunk;
  });
  await pipeline(source, archive.entry({ name, size, mode: 0o600 }));
  return hash.digest("hex");
}
