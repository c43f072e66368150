import { cpSync, existsSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** Before all tests. PGlite takes seconds to make a database, so that is done once and its folder is copied. */
export async function setup(): Promise<() => void> {
  const { openPglite } = await import("../../server/database/embedded/open-pglite.ts");
  const folder = mkdtempSync(join(tmpdir(), "recto-"));
  process.env.EMPTY_DATABASE = join(folder, "database");
  await (await openPglite(process.env.EMPTY_DATABASE)).close();
  return () => rmSync(folder, { recursive: true });
}

/** Gives a data folder a database without tables, unless it has one or needs none. */
export function withEmptyDatabase(data: string, environment: { DATABASE_URL?: string }): string {
  const [empty, own] = [process.env.EMPTY_DATABASE, join(data, "database")];
  if (empty && !environment.DATABASE_URL && !existsSync(own)) cpSync(empty, own, { recursive: true });
  return data;
}
