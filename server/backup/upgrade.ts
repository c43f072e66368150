import { createWriteStream } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { appliedMigrations, migrate, type Migration, shippedMigrations } from "../database/migrate.ts";
import { type Archivable, writeArchive } from "./write.ts";

/** Migrates a library, with a backup first. A shared database is its operator's to back up: its files may not fit here. */
export async function upgrade(
  library: Archivable,
  backups: string,
  migrations: Migration[] = shippedMigrations(),
): Promise<void> {
  const { kind, pool } = library.connection;
  const next = migrations[(await appliedMigrations(pool)).length];
  if (kind === "pglite" && next && next !== migrations[0]) {
    await mkdir(backups, { recursive: true });
    const file = join(backups, `before-${next.name}.tar`);
    const open = (): Writable => createWriteStream(`${file}.part`, { mode: 0o600, flush: true });
    // A damaged original can be mended only in a library that starts.
    await writeArchive(library, open, { withoutDamaged: true });
    await rename(`${file}.part`, file);
  }
  await migrate(pool, migrations);
}
