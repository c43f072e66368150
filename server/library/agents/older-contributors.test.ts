import { expect, onTestFinished, test } from "vitest";
import { newFolder } from "../../../e2e/testing/recto.ts";
import { withEmptyDatabase } from "../../../e2e/testing/setup/empty-database.ts";
import { connect } from "../../database/connect.ts";
import { migrate, shippedMigrations } from "../../database/migrate.ts";
import { createLog } from "../../log.ts";
import { prepareDataFolder } from "../../storage/data-folder.ts";
import { termKey } from "../records/store/terms.ts";

const NAMES = ["Ångwall, Zoë", "Łuczak-Søby, J.-P., Jr.", "O’Quill, Ada", "Иванов, Пётр", "Δήμου, Άννα", "王, 明"];

test("an older library's contributors get the keys that new ones get", async () => {
  const folder = prepareDataFolder(withEmptyDatabase(newFolder(), {}));
  const { pool, close } = await connect({ url: undefined, folder: folder.database }, createLog("silent"));
  onTestFinished(close);
  await migrate(pool, shippedMigrations().slice(0, 8));
  await pool.query(`INSERT INTO "Collection" (id, slug, name, threshold) VALUES ('old', 'old', '', 1)`);
  await pool.query(
    `INSERT INTO "Record" (id, "collectionId", state, "values")
     VALUES ('kept', 'old', 'APPROVED', $1), ('gone', 'old', 'WITHDRAWN', $1), ('bare', 'old', 'APPROVED', '{}')`,
    [{ contributor: NAMES.map((text) => ({ text })) }],
  );
  await migrate(pool);
  const { rows } = await pool.query(`SELECT text, key, count FROM "TermCount" WHERE field = 'contributor'`);
  expect(new Set(rows)).toEqual(new Set(NAMES.map((text) => ({ text, key: termKey("contributor", text), count: 1 }))));
});
