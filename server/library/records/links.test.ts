import { beforeAll, expect, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { onBothDatabases } from "../../../e2e/testing/suites.ts";
import { createCollection } from "../collections/collections.ts";
import { visitor } from "../core/caller.ts";
import { exportRecords, formatNamed } from "../exchange/exports.ts";
import { findPublication } from "../exchange/publications.ts";
import { previewOperation } from "./bulk/operations.ts";
import { createRecord } from "./create.ts";
import { editRecord } from "./edit.ts";
import { linksOf, seenValuesOf } from "./links.ts";
import { mergeRecords } from "./merging/merge.ts";
import { textsOf, valuesOf } from "./model/draft.ts";
import { findRecord } from "./read.ts";

const field = (name, ...texts) => ({ name, values: texts.map((text) => ({ text })) });
const NOWHERE = "01ARZ3NDEKTSV4RRFFQ69G5FAV";

onBothDatabases([], "links between records", (environment) => {
  const admin = useLibrary(environment);
  const make = async (title, slug = "open", ...more) =>
    (await createRecord(admin, slug, [field("title", title), ...more])).id;
  async function shown(caller, id) {
    const links = await linksOf(caller, await findRecord(admin, id), { offset: 0, limit: 9 });
    return links.map(({ label, record }) => `${label} ${textsOf(valuesOf(record), "title")}`);
  }
  const harvested = async (id) => (await findPublication(admin.library, id)).entry.values;
  beforeAll(async () => {
    for (const slug of ["open", "closed"]) await createCollection(admin, { slug, name: slug, public: slug === "open" });
  });

  test("show on both records, and may be given by address", async () => {
    const first = await make("First");
    const second = await make("Second", "open", field("replaces", `https://example.org/records/${first}?mark=x`));
    expect(await shown(visitor(admin.library), second)).toEqual(["Replaces First"]);
    expect(await shown(visitor(admin.library), first)).toEqual(["Replaced by Second"]);
  });

  test("must lead to another record", async () => {
    const id = await make("Alone");
    const link = (text) => editRecord(admin, { id, fields: [field("partOf", text)] });
    await expect(link("The other one")).rejects.toThrow("Give a record's id or its address");
    await expect(link(NOWHERE)).rejects.toThrow(`There is no record ${NOWHERE}`);
    await expect(link(id)).rejects.toThrow("cannot be linked to itself");
    await expect(make("New", "open", field("partOf", NOWHERE))).rejects.toThrow("There is no record");
    await expect(previewOperation(admin, [id], { kind: "add", field: "partOf", values: [id] })).rejects.toThrow(
      "itself",
    );
    expect(valuesOf(await findRecord(admin, id)).partOf).toBeUndefined();
  });

  test("tell a visitor nothing of a closed record, from either end", async () => {
    const [outsider, secret] = [visitor(admin.library), await make("Secret", "closed")];
    const open = await make("Open", "open", field("translationOf", secret));
    await editRecord(admin, { id: secret, fields: [field("partOf", open)] });
    expect(await shown(admin, open)).toEqual(["Translation of Secret", "Has the parts Secret"]);
    expect(await shown(outsider, open)).toEqual([]);
    let told = JSON.stringify([await harvested(open), await seenValuesOf(outsider, await findRecord(admin, open))]);
    for await (const text of exportRecords(outsider, formatNamed("jsonl"), { ids: [open] }, "")) told += text;
    expect(told).toContain("Open");
    expect(told).not.toContain(secret);
  });

  test("reach harvesters with a new datestamp when the other end appears, is renamed or goes", async () => {
    const whole = await make("Whole");
    const id = await make("Part", "open", field("partOf", whole));
    const after = async (edit) => {
      await admin.library.db.publication.update({ where: { recordId: id }, data: { datestamp: new Date(0) } });
      await editRecord(admin, { id: whole, ...edit });
      return [(await findPublication(admin.library, id)).datestamp.getTime() > 0, (await harvested(id)).partOf];
    };
    expect(await after({ fields: [field("note", "Reprinted")] })).toEqual([false, [whole]]);
    expect(await after({ fields: [field("title", "All of It")] })).toEqual([true, [whole]]);
    let marc = "";
    for await (const text of exportRecords(admin, formatNamed("marcxml"), { ids: [id] }, "")) marc += text;
    expect(marc).toMatch(/tag="773"[^>]*><subfield code="t">All of It</);
    expect((await findPublication(admin.library, id)).entry.linkedTitles).toEqual({ [whole]: "All of It" });
    expect(await after({ state: "WITHDRAWN" })).toEqual([true, undefined]);
    expect(await after({ state: "APPROVED" })).toEqual([true, [whole]]);
  });

  test("follow a merge", async () => {
    const [kept, twin] = [await make("Kept"), await make("Kept")];
    const id = await make("Chapter", "open", field("partOf", twin));
    await mergeRecords(admin, kept, twin);
    expect(await shown(admin, kept)).toEqual(["Has the parts Chapter"]);
    expect((await harvested(id)).partOf).toEqual([kept]);
  });
});
