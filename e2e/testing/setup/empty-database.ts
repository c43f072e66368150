import { createHash } from "node:crypto";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "../../../extraction/package-path.ts";

type DatabaseSetting = { DATABASE_URL?: string };

const KEPT = packagePath("node_modules/.cache/recto/databases");
/** All that decides what a new database holds. */
const MADE_FROM = ["prisma/migrations", "server/database", "server/queue"];

/** Before all tests. PGlite takes seconds to make a database and its tables, so that is done once and its folder is copied. */
export async function setup(): Promise<void> {
  const folder = join(KEPT, stamp());
  if (!existsSync(folder)) await makeDatabases(folder);
  Object.assign(process.env, { EMPTY_DATABASE: join(folder, "empty"), MIGRATED_DATABASE: join(folder, "migrated") });
}

function stamp(): string {
  const hash = createHash("sha256").update(readFileSync(packagePath("package-lock.json")));
  for (const source of MADE_FROM) {
    for (const entry of readdirSync(packagePath(source), { recursive: true, withFileTypes: true })) {
      if (entry.isFile()) hash.update(entry.name).update(readFileSync(join(entry.parentPath, entry.name)));
    }
  }
  return hash.digest("hex");
}

async function makeDatabases(folder: string): Promise<void> {
  const { openPglite } = await import("../../../server/database/embedded/open-pglite.ts");
  rmSync(KEPT, { recursive: true, force: true });
  mkdirSync(KEPT, { recursive: true });
  const draft = mkdtempSync(join(KEPT, "draft-"));
  const empty = join(draft, "empty");
  const migrated = join(draft, "migrated");
  await (await openPglite(empty)).close();
  cpSync(empty, migrated, { recursive: true });
  await makeTables({ url: undefined, folder: migrated });
  renameSync(draft, folder);
}

export async function makeTables(place: { url: string | undefined; folder: string }): Promise<void> {
  const { connect } = await import("../../../server/database/connect.ts");
  const { migrate } = await import("../../../server/database/migrate.ts");
  const { createLog } = await import("../../../server/log.ts");
  const { openQueue } = await import("../../../server/queue/queue.ts");
  const log = createLog("silent");
  const connection = await connect(place, log);
  await migrate(connection.pool);
  await (await openQueue(connection, log)).close();
  await connection.close();
}

function withCopyOf(database: string | undefined, data: string, environment: DatabaseSetting): string {
  const own = join(data, "database");
  if (database && !environment.DATABASE_URL && !existsSync(own)) cpSync(database, own, { recursive: true });
  return data;
}

/** Gives a data folder a database without tables, unless it has one or needs none. */
export const withEmptyDatabase = (data: string, environment: DatabaseSetting): string =>
  withCopyOf(process.env.EMPTY_DATABASE, data, environment);

/** The same, with today's tables and no rows. */
export const withMigratedDatabase = (data: string, environment: DatabaseSetting): string =>
  withCopyOf(process.env.MIGRATED_DATABASE, data, environment);
