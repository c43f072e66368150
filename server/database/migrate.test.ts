import { readFileSync } from "node:fs";
import { expect, onTestFinished, test } from "vitest";
import { useLibrary } from "../../e2e/testing/library.ts";
import { newFolder } from "../../e2e/testing/recto.ts";
import { startPostgres } from "../../e2e/testing/services.ts";
import { withEmptyDatabase } from "../../e2e/testing/setup/empty-database.ts";
import { onBothDatabases } from "../../e2e/testing/suites.ts";
import { currentSchema } from "../../scripts/schema-diff.ts";
import { checkArchive, checkEmpty } from "../backup/restore.ts";
import { LEFT_OUT, TABLES } from "../backup/tables.ts";
import { upgrade } from "../backup/upgrade.ts";
import { openLibrary } from "../library/core/open.ts";
import { createLog } from "../log.ts";
import { readSettings } from "../settings.ts";
import { prepareDataFolder } from "../storage/data-folder.ts";
import { checkMark } from "../storage/mark.ts";
import { folderStorage } from "../storage/storage.ts";
import { connect } from "./connect.ts";
import { appliedMigrations, migrate, migrationNames, shippedMigrations } from "./migrate.ts";

/** The database of a library that has had only the first migrations. */
async function olderLibrary(migrationCount) {
  const folder = prepareDataFolder(withEmptyDatabase(newFolder(), {}));
  const { pool, close } = await connect({ url: undefined, folder: folder.database }, createLog("silent"));
  onTestFinished(close);
  await migrate(pool, shippedMigrations().slice(0, migrationCount));
  return pool;
}

test("the last migration leads to the schema", () => {
  expect(readFileSync(`prisma/migrations/${migrationNames().at(-1)}/schema.snapshot`, "utf8")).toBe(currentSchema());
});

test("a first start that was cut off between two migrations is finished by the next", async () => {
  const folder = prepareDataFolder(withEmptyDatabase(newFolder(), {}));
  const log = createLog("silent");
  const connection = await connect({ url: undefined, folder: folder.database }, log);
  onTestFinished(() => connection.close());
  await migrate(connection.pool, shippedMigrations().slice(0, 1));
  await (await openLibrary({ settings: readSettings({ RECTO_MEILISEARCH: "off" }), folder, connection, log })).close();
  expect(await appliedMigrations(connection.pool)).toEqual(migrationNames());
});

test("an older library's files, closed names and unfinished bulk changes are carried forward", async () => {
  const pool = await olderLibrary(6);
  await pool.query(`
    INSERT INTO "Identity" (secret) VALUES ('');
    INSERT INTO "Collection" (id, slug, name, threshold) VALUES ('trial', 'trial', '', 1), ('real', 'real', '', 1);
    INSERT INTO "Import" (id, "collectionId", actor) VALUES ('trial', 'trial', ''), ('real', 'real', '');
    INSERT INTO "Document" (id, sha256, size, name) VALUES ('file', '', 1, 'secret.pdf');
    INSERT INTO "Record" (id, "collectionId", "filesPublic", words) VALUES ('record', 'trial', false, 'tides:1A secret:1D');
    INSERT INTO "Source" (id, "recordId", kind, key, "documentId", extraction) VALUES ('source', 'record', 'FILE', 'file', 'file', '{}');
    INSERT INTO "ImportItem" (id, "importId", "documentId", path, outcome) VALUES
      ('1', 'trial', 'file', '', 'CATALOGUED'), ('2', 'trial', 'file', '', 'DUPLICATE'), ('3', 'real', 'file', '', 'DUPLICATE');
    INSERT INTO "ChangeSet" (id, summary, actor, "pendingBatches") VALUES ('1', '', '', '{}'), ('2', '', '', '{0}'), ('3', '', '', '{1}')`);
  await migrate(pool);
  const column = async (name, table) =>
    (await pool.query(`SELECT "${name}" FROM "${table}" ORDER BY id`)).rows.map((row) => row[name]);
  expect(await column("sourceId", "ImportItem")).toEqual(["source", "source", null]);
  expect([await column("turn", "ChangeSet"), await column("lastTurn", "Identity")]).toEqual([[null, 1, 2], [2]]);
  expect(await column("words", "Record")).toEqual(["'secret':2C 'tides':1A"]);
});

test("an older library's readings of listings, and their undos, are marked as such", async () => {
  const pool = await olderLibrary(27);
  await pool.query(`
    INSERT INTO "ChangeSet" (id, actor, kind, summary, details) VALUES
      ('1', '', 'INTAKE', 'Read from ads.html', NULL),
      ('2', '', 'EDIT', 'Undone: Read from ads.html', NULL),
      ('3', '', 'EDIT', 'Undone: Read from ads.html', '{"undoes": "1"}'),
      ('4', '', 'EDIT', 'Undone: Undone: Read from ads.html', NULL),
      ('5', '', 'INTAKE', 'Created by hand', NULL)`);
  await migrate(pool);
  const { rows } = await pool.query(`SELECT details FROM "ChangeSet" ORDER BY id`);
  expect(rows.map(({ details }) => details)).toEqual([
    { readsListing: true },
    { undoesListing: true },
    { undoes: "1", undoesListing: true },
    null,
    null,
  ]);
});

test("an older library's paths of saved pages are marked wherever they are kept, and can still be undone", async () => {
  const pool = await olderLibrary(28);
  const rule = "a link of a saved page, whose site is not known";
  const valuesWith = (text, mark = {}) => ({
    Link: [{ text, origin: { rule, ...mark } }],
    note: [{ text: `"rule": "${rule}"`, origin: { rule: "typed" } }],
  });
  const [first, second] = ["1.pdf", "2.pdf"].map((path) => `'${JSON.stringify(valuesWith(path))}'::jsonb`);
  await pool.query(`
    INSERT INTO "Collection" (id, slug, name, threshold) VALUES ('old', 'old', '', 1);
    INSERT INTO "Record" (id, "collectionId", "values") VALUES ('record', 'old', ${second});
    INSERT INTO "Source" (id, "recordId", kind, key, extraction) VALUES ('source', 'record', 'LISTING', 'key', ${second});
    INSERT INTO "ChangeSet" (id, summary, actor) VALUES ('set', '', '');
    INSERT INTO "Change" (id, "changeSetId", "recordId", version, before, after) VALUES ('1', 'set', 'record', 2, ${first}, ${second});
    INSERT INTO "ReplacedReading" ("changeSetId", "sourceId", extraction, "readerVersion", successor)
    VALUES ('set', 'source', ${first}, 0, md5(${second}::text))`);
  await migrate(pool);
  const { rows } = await pool.query(`
    SELECT "values", "Source".extraction AS reading, before, after, kept.extraction AS replaced,
      successor = md5("Source".extraction::text) AS "isUndoable"
    FROM "Record", "Source", "Change", "ReplacedReading" kept`);
  const [before, after] = ["1.pdf", "2.pdf"].map((path) => valuesWith(path, { isLocalLink: true }));
  expect(rows).toEqual([{ values: after, reading: after, before, after, replaced: before, isUndoable: true }]);
});

test("an older library's closed publications come to say so, and keep their hashes and datestamps", async () => {
  const pool = await olderLibrary(10);
  await pool.query(`
    INSERT INTO "Collection" (id, slug, name, threshold) VALUES ('open', 'open', '', 1);
    INSERT INTO "Document" (id, sha256, size, name) VALUES ('file', '', 1, 'a.pdf');
    INSERT INTO "Record" (id, "collectionId", "filesPublic") VALUES ('closed', 'open', false), ('fileless', 'open', false), ('open', 'open', true);
    INSERT INTO "Source" (id, "recordId", kind, key, "documentId", extraction)
    SELECT id, id, 'FILE', id, 'file', '{}' FROM "Record" WHERE id <> 'fileless';
    INSERT INTO "Publication" ("recordId", "setSpec", entry, hash, datestamp)
    SELECT id, 'open', '{"values": {}, "files": []}', 'old', 'epoch' FROM "Record"`);
  await migrate(pool);
  const { rows } = await pool.query(
    `SELECT entry -> 'closed' AS closed, hash, datestamp FROM "Publication" ORDER BY "recordId"`,
  );
  expect(rows).toEqual(
    [{ access: "members" }, null, null].map((closed) => ({ closed, hash: "old", datestamp: new Date(0) })),
  );
});

// The PostgreSQL that other suites share does not sync.
onBothDatabases(
  [],
  "the database",
  (environment) => {
    const admin = useLibrary(environment);
    const rows = async (sql) => (await admin.library.connection.pool.query(sql)).rows;

    test("syncs each commit", async () => {
      expect(await rows("SELECT current_setting('fsync') AS f, current_setting('synchronous_commit') AS s")).toEqual([
        { f: "on", s: "on" },
      ]);
    });

    test("runs a statement again after an error has cost it its connection", async () => {
      const divide = (by) => admin.library.db.$queryRaw`SELECT 6 / ${by}::int AS part`;
      expect(await divide(2)).toEqual([{ part: 3 }]);
      await expect(divide(0)).rejects.toThrow("division by zero");
      expect(await divide(3)).toEqual([{ part: 2 }]);
    });

    test("can be migrated twice, and has no table that a backup forgets", async () => {
      await migrate(admin.library.connection.pool);
      const tables = await rows("SELECT tablename FROM pg_tables WHERE schemaname = 'public' AND tablename ~ '^[A-Z]'");
      expect(tables.map(({ tablename }) => tablename).sort()).toEqual([...Object.keys(TABLES), ...LEFT_OUT].sort());
    });

    test("refuses another storage than its own, unless that is given its mark", async () => {
      const [{ connection }, other] = [admin.library, folderStorage(newFolder(), newFolder())];
      const { code, message } = await checkMark(connection, other, "that folder").catch((error) => error);
      expect(code).toBe("WRONG_STORAGE");
      await other.put("library-mark", Buffer.from(`${message.split(" ").at(-1)}\n`));
      await expect(checkMark(connection, other, "that folder")).resolves.toBeUndefined();
    });

    test("is backed up before an upgrade, despite a lost file, and is then refused by the older release", async () => {
      onTestFinished(() => rows(`DROP TABLE later; DELETE FROM _prisma_migrations WHERE migration_name = '9999_next'`));
      const [{ connection }, backups] = [admin.library, newFolder()];
      await admin.library.db.document.create({ data: { sha256: "0".repeat(64), size: 1, name: "lost.pdf" } });
      await upgrade(admin.library, backups, [
        ...shippedMigrations(),
        { name: "9999_next", sql: "CREATE TABLE later (id int)" },
      ]);
      expect(await appliedMigrations(connection.pool)).toContain("9999_next");
      const isEmbedded = connection.kind === "pglite";
      const name = "before-9999_next.tar";
      const file = isEmbedded ? `${backups}/${name}` : await admin.library.storage.localFile(`backups/${name}`);
      expect(await checkArchive(file)).toMatchObject({
        migrations: migrationNames(),
        damaged: isEmbedded ? ["0".repeat(64)] : [],
      });
      expect(readFileSync(file, "utf8")).toContain("lost.pdf");
      await expect(migrate(connection.pool)).rejects.toMatchObject({ code: "NEWER_LIBRARY" });
    });

    test("is not restored into while it holds a table of something else", async () => {
      await rows("CREATE TABLE other (id int)");
      onTestFinished(() => rows("DROP TABLE other"));
      await expect(checkEmpty(admin.library.connection.pool)).rejects.toThrow('"other"');
    });
  },
  startPostgres,
);
