import { createWriteStream } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { join } from "node:path";
import type { Writable } from "node:stream";
import { exclusively } from "../database/exclusively.ts";
import { appliedMigrations, migrate, type Migration, shippedMigrations } from "../database/migrate.ts";
import type { Library } from "../library/core/library.ts";
import { withScratchFile } from "../storage/storage.ts";
import { type Archivable, writeArchive } from "./write.ts";

/** Migrates a library, with a backup first. */
export function upgrade(
  library: Archivable & Pick<Library, "log">,
  backups: string,
  migrations: Migration[] = shippedMigrations(),
): Promise<void> {
  const { connection } = library;
  return exclusively(connection, "upgrading", async () => {
    const next = migrations[(await appliedMigrations(connection.pool)).length];
    if (next && next !== migrations[0]) {
      library.log.warn("This library is being backed up and then upgraded. A large one takes minutes");
      await backUp(library, backups, `before-${next.name}.tar`);
    }
    await migrate(connection.pool, migrations);
  });
}

/** A shared library's originals may not fit on this machine, and no upgrade touches them. Its rows go beside them. */
function backUp(library: Archivable, backups: string, name: string): Promise<void> {
  const isShared = library.connection.kind === "postgresql";
  return withScratchFile(library.scratch, async (file) => {
    const open = (): Writable => createWriteStream(file, { mode: 0o600, flush: true });
    await writeArchive(library, open, { withOriginals: !isShared });
    if (isShared) return library.storage.putFile(`backups/${name}`, file);
    await mkdir(backups, { recursive: true });
    await rename(file, join(backups, name));
  });
}
