import { expect, onTestFinished, test } from "vitest";
import { newFolder } from "../../e2e/testing/recto.ts";
import { withEmptyDatabase } from "../../e2e/testing/setup/empty-database.ts";
import { WORK_TYPES } from "../../extraction/values/vocabularies/types.ts";
import { connect } from "../database/connect.ts";
import { migrate, shippedMigrations } from "../database/migrate.ts";
import { createLog } from "../log.ts";
import { prepareDataFolder } from "../storage/data-folder.ts";
import { fitOf } from "./demands.ts";

const WHOLE = {
  title: ["Weirs"],
  creator: ["Quill, Ada"],
  date: ["2021-06"],
  publisher: ["Marrow"],
  subject: ["Weirs"],
};
const TYPES = [
  "Thesis",
  "Ph.D. thesis",
  "Master's Thesis",
  "Dissertation",
  "info:eu-repo/semantics/masterThesis",
  "Synthesis",
];

test("an older library's publications are judged as new ones are, and keep their datestamps", async () => {
  const folder = prepareDataFolder(withEmptyDatabase(newFolder(), {}));
  const { pool, close } = await connect({ url: undefined, folder: folder.database }, createLog("silent"));
  onTestFinished(close);
  await migrate(pool, shippedMigrations().slice(0, 8));
  const entries = [
    ...[...TYPES, ...WORK_TYPES.flatMap(({ code, uri }) => [code, uri])].map((type) => ({ ...WHOLE, type: [type] })),
    ...Object.keys(WHOLE).map((field) => ({ ...WHOLE, type: ["thesis"], [field]: undefined })),
    ...["undated", "March 1996"].map((date) => ({ ...WHOLE, date: [date] })),
    {},
  ].map((values) => ({ values, files: [] }));
  await pool.query(
    `INSERT INTO "Publication" ("recordId", "setSpec", entry, hash, datestamp)
     SELECT at, 'old', nullif(entry, 'null'), '', '2020-01-01Z' FROM jsonb_array_elements($1) WITH ORDINALITY AS given(entry, at)`,
    [JSON.stringify([...entries, null])],
  );
  await migrate(pool);
  const { rows } = await pool.query(`SELECT * FROM "Publication" WHERE datestamp = '2020-01-01Z'`);
  expect(rows).toHaveLength(entries.length + 1);
  for (const { entry, carriedBy, unfitFor } of rows) {
    const fit = entry ? fitOf(entry) : { carriedBy: [], unfitFor: [] };
    expect([entry, new Set(carriedBy), new Set(unfitFor)]).toEqual([
      entry,
      new Set(fit.carriedBy),
      new Set(fit.unfitFor),
    ]);
  }
});
