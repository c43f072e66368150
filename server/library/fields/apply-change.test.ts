import { beforeAll, expect, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { restoreAfterEach } from "../../../e2e/testing/restoring.ts";
import { onOneDatabase } from "../../../e2e/testing/suites.ts";
import { shippedMigrations } from "../../database/migrate.ts";
import { Shelf } from "../classes/testing/shelf.ts";
import { createCollection } from "../collections/collections.ts";
import { visitor } from "../core/caller.ts";
import { createRecord } from "../records/create.ts";
import { editRecord } from "../records/edit.ts";
import { WRITE_BATCH } from "../records/store/write.ts";
import { search } from "../search/search.ts";
import { createField, updateField } from "./define.ts";
import { fieldsInUse } from "./in-use.ts";

const HOLDERS = WRITE_BATCH + 2;
const LONG_AGO = new Date("2001-01-01");
const field = (name, text) => ({ name, values: [{ text }] });

onOneDatabase([], "records that follow a definition", (environment) => {
  const admin = useLibrary(environment);
  const create = (...fields) => createRecord(admin, "open", [field("title", "Tides"), ...fields]);
  const ids: string[] = [];

  /** How many datestamps an act moves. */
  async function redatedBy(act) {
    const { publication } = admin.library.db;
    await publication.updateMany({ data: { datestamp: LONG_AGO } });
    await new Shelf(admin).after(act());
    return publication.count({ where: { datestamp: { gt: LONG_AGO } } });
  }

  beforeAll(async () => {
    await createCollection(admin, { name: "Open", public: true });
    await create(field("Étage", "3"));
    for (let at = 0; at < HOLDERS; at++) ids.push((await create(field("Donor", "Marchbanks"))).id);
  });

  restoreAfterEach(admin);

  test("an upgrade counts the fields that records already hold", async () => {
    const { connection, db } = admin.library;
    const written = await db.term.findMany({ where: { field: "field" }, orderBy: { recordId: "asc" } });
    for (const table of ["Term", "TermCount"])
      await connection.pool.query(`DELETE FROM "${table}" WHERE field = 'field'`);
    const { sql } = shippedMigrations().find(({ name }) => name.endsWith("_own_fields"))!;
    await connection.pool.query(sql.slice(sql.indexOf("WITH added")));
    expect(await db.term.findMany({ where: { field: "field" }, orderBy: { recordId: "asc" } })).toEqual(written);
    expect(Object.fromEntries(await fieldsInUse(admin))).toEqual({ Donor: HOLDERS, Étage: 1 });
  });

  test("get a new datestamp when what harvesters see of them changes, and only then", async () => {
    const change = (input) => redatedBy(() => updateField(admin, "Donor", input));
    expect(await redatedBy(() => createField(admin, "Donor", {}))).toBe(0);
    expect(await change({ facet: true, required: true })).toBe(0);
    expect(await change({ dublinCore: "description" })).toBe(HOLDERS);
    expect(await change({ public: false })).toBe(HOLDERS);
    expect(await redatedBy(() => editRecord(admin, { id: ids[0], fields: [field("Donor", "Thorne")] }))).toBe(0);
    expect(await change({ public: true })).toBe(HOLDERS);
  });

  test("include those that are written while it changes", async () => {
    await new Shelf(admin).after(createField(admin, "Donor", { dublinCore: "description" }));
    const writing = Array.from({ length: 8 }, () => create(field("Donor", "Marchbanks")));
    await new Shelf(admin).after(Promise.all([updateField(admin, "Donor", { public: false }), ...writing]));
    expect(JSON.stringify(await admin.library.db.publication.findMany())).not.toContain("Marchbanks");
    expect(await search(visitor(admin.library), { query: "marchbanks", offset: 0, limit: 1 })).toMatchObject({
      total: 0,
    });
  });
});
