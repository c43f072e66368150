import { readdirSync, readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { useLibrary } from "../../e2e/testing/library.ts";
import { newFolder } from "../../e2e/testing/recto.ts";
import { onBothDatabases } from "../../e2e/testing/suites.ts";
import { currentSchema } from "../../scripts/schema-diff.ts";
import { checkArchive, checkEmpty } from "../backup/restore.ts";
import { LEFT_OUT, TABLES } from "../backup/tables.ts";
import { upgrade } from "../backup/upgrade.ts";
import { appliedMigrations, migrate, migrationNames, shippedMigrations } from "./migrate.ts";

test("the last migration leads to the schema", () => {
  expect(readFileSync(`prisma/migrations/${migrationNames().at(-1)}/schema.snapshot`, "utf8")).toBe(currentSchema());
});

onBothDatabases([], "the database", (environment) => {
  const admin = useLibrary(environment);
  const rows = async (sql) => (await admin.library.connection.pool.query(sql)).rows;

  test("syncs each commit", async () => {
    expect(await rows("SELECT current_setting('fsync') AS f, current_setting('synchronous_commit') AS s")).toEqual([
      { f: "on", s: "on" },
    ]);
  });

  test("can be migrated twice, and has no table that a backup forgets", async () => {
    await migrate(admin.library.connection.pool);
    const tables = await rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename ~ '^[A-Z]'");
    expect(tables.map(({ tablename }) => tablename).sort()).toEqual([...Object.keys(TABLES), ...LEFT_OUT].sort());
  });

  test("is backed up before an upgrade if it is embedded, despite a lost file, and is then refused by the older release", async () => {
    const [{ connection }, backups] = [admin.library, newFolder()];
    await admin.library.db.document.create({ data: { sha256: "0".repeat(64), size: 1, name: "lost.pdf" } });
    await upgrade(admin.library, backups, [
      ...shippedMigrations(),
      { name: "9999_next", sql: "CREATE TABLE later (id int)" },
    ]);
    expect(await appliedMigrations(connection.pool)).toContain("9999_next");
    const manifests = await Promise.all(readdirSync(backups).map((name) => checkArchive(`${backups}/${name}`)));
    expect(manifests.map(({ migrations }) => migrations)).toEqual(
      connection.kind === "pglite" ? [migrationNames()] : [],
    );
    await expect(migrate(connection.pool)).rejects.toMatchObject({ code: "NEWER_LIBRARY" });
  });

  test("is not restored into while it holds a table of something else", async () => {
    await rows("CREATE TABLE IF NOT EXISTS later (id int)");
    await expect(checkEmpty(admin.library.connection.pool)).rejects.toThrow('"later"');
  });
});
