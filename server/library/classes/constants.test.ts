import { expect, onTestFinished, test } from "vitest";
import { madeUpValue } from "../../../e2e/testing/made-up/older-reader.ts";
import { newFolder } from "../../../e2e/testing/recto.ts";
import { withEmptyDatabase } from "../../../e2e/testing/setup/empty-database.ts";
import { printTemplate } from "../../../extraction/templates/language/print.ts";
import { connect } from "../../database/connect.ts";
import { migrate, shippedMigrations } from "../../database/migrate.ts";
import { createLog } from "../../log.ts";
import { prepareDataFolder } from "../../storage/data-folder.ts";
import { allTexts } from "../records/model/draft.ts";
import { withConstantsResolved } from "../records/model/resolve.ts";
import { asUsed } from "./templates/live-templates.ts";
import "../../../e2e/testing/suites.ts";

const PUBLISHER = "Quill & <Sons> ]]> &lt;";
const TITLE = { name: "title", begin: { inclusive: "current", condition: { kind: "test", name: "any", args: [] } } };
const template = (...rules) =>
  printTemplate({ name: "Made up", requires: [], labels: [], lacks: [], fixed: [], checks: [], rules });
const XML = template(TITLE, { name: "publisher", constant: PUBLISHER }, { name: "type", constant: "report" });

const stated = (text) => [madeUpValue(text, { origin: { rule: "Made up: the same for the whole class" } })];
/** By document: its class, and what an older release read. Only the first class has a live template that was learned. */
const READINGS = {
  agreeing: ["learned", { publisher: [madeUpValue(PUBLISHER)], type: stated("report") }],
  overruling: ["learned", { publisher: [madeUpValue("Other Press")] }],
  stated: ["learned", { publisher: stated(PUBLISHER), type: stated("report") }],
  unused: ["unused", {}],
  written: ["written", { type: stated("report") }],
};

test("an upgrade makes the constants of a live learned template its class's, and changes no record", async () => {
  const folder = prepareDataFolder(withEmptyDatabase(newFolder(), {}));
  const { pool, close } = await connect({ url: undefined, folder: folder.database }, createLog("silent"));
  onTestFinished(close);
  await migrate(pool, shippedMigrations().slice(0, 8));
  await pool.query(`
    INSERT INTO "Class" (id, name, "templateId") VALUES ('learned', '', 'learned'), ('written', '', 'written'), ('unused', '', NULL);
    INSERT INTO "Collection" (id, slug, name, threshold) VALUES ('shelf', 'shelf', '', 1)`);
  await pool.query(
    `INSERT INTO "Template" (id, "classId", version, xml, learned, actor)
     SELECT id, id, 1, $1, id <> 'written', '' FROM "Class"`,
    [XML],
  );
  for (const [id, [classId, values]] of Object.entries(READINGS)) {
    await pool.query(`INSERT INTO "Document" (id, sha256, size, name, "classId") VALUES ($1, $1, 1, '', $2)`, [
      id,
      classId,
    ]);
    await pool.query(`INSERT INTO "Record" (id, "collectionId") VALUES ($1, 'shelf')`, [id]);
    await pool.query(
      `INSERT INTO "Source" (id, "recordId", kind, key, "documentId", extraction) VALUES ($1, $1, 'FILE', $1, $1, $2)`,
      [id, JSON.stringify({ values })],
    );
  }
  await pool.query(`
    INSERT INTO "ChangeSet" (id, summary, actor) VALUES ('again', '', '');
    INSERT INTO "ReplacedReading" SELECT 'again', id, '{}', 0, 0, md5(extraction::text) FROM "Source"`);
  await migrate(pool);

  const { rows } = await pool.query(`
    SELECT source.id, kind, source.extraction, constants, successor = md5(source.extraction::text) AS undoable
    FROM "Source" source JOIN "Document" USING (id) JOIN "Class" ON "Class".id = "classId"
    JOIN "ReplacedReading" ON "sourceId" = source.id ORDER BY source.id`);
  const own = { publisher: PUBLISHER, type: "report" };
  expect(rows.map(({ constants }) => constants)).toEqual([own, own, own, {}, {}]);
  expect(rows.filter(({ undoable }) => !undoable)).toEqual([]);

  const blank = { values: {}, verified: [], bulkMarks: {}, closedSources: [], files: {}, mergedIntoId: null };
  const resolvedWith = (constants?) =>
    rows.map((source) => {
      const sources = [{ ...source, constants: constants ?? source.constants }];
      return allTexts(withConstantsResolved(blank, { sources, collection: { defaults: {} } }).values);
    });
  expect(resolvedWith()).toEqual(Object.values(READINGS).map(([, values]) => allTexts(values)));
  expect(resolvedWith({}).slice(0, 3)).toEqual([{ publisher: [PUBLISHER] }, { publisher: ["Other Press"] }, {}]);
  expect(resolvedWith({ publisher: "Set later" })[1]).toEqual({ publisher: ["Set later"] });
});

test("a learned template is used without them, and a person's as it is", () => {
  expect([asUsed({ xml: XML, learned: true }), asUsed({ xml: XML, learned: false })]).toEqual([template(TITLE), XML]);
});
