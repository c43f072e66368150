import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { onBothDatabases } from "../../e2e/testing/suites.ts";
import { currentSchema } from "../../scripts/schema-diff.ts";
import { LEFT_OUT, TABLES } from "../backup/tables.ts";
import { useLibrary } from "../testing/library.ts";
import { migrate, migrationNames } from "./migrate.ts";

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
});
