import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { beforeAll, expect, test } from "vitest";
import { useLibrary } from "../../../../e2e/testing/library.ts";
import "../../../../e2e/testing/suites.ts";
import { restoreAfterEach } from "../../../../e2e/testing/restoring.ts";
import { useQuickDatabase } from "../../../../e2e/testing/suites.ts";
import { editRecord } from "../../records/edit.ts";
import { difference, teaches } from "../../records/model/difference.ts";
import { draftOf, valuesOf } from "../../records/model/draft.ts";
import { withUntaughtTexts } from "../../records/model/operate.ts";
import { Shelf } from "../testing/shelf.ts";

const admin = useLibrary(useQuickDatabase());
const shelf = new Shelf(admin);

/** A made-up thesis, with a foot that is too short to be sure of. */
function thesis(title, author, advisor) {
  const lines = [
    [title, 22, 150],
    [author, 14, 220],
    ["A thesis submitted in partial fulfilment\nof the requirements for the degree of\nMaster of Science", 12, 330],
    ["University of Northmere", 12, 430],
    [`Supervisor: ${advisor}`, 12, 520],
    ["NMGS 2004", 9, 700],
  ];
  async function pdf() {
    const document = new PDFDocument();
    for (const [text, size, y] of lines) document.fontSize(size).text(text, 72, y, { align: "center" });
    document.end();
    return buffer(document);
  }
  return { name: `${title}.pdf`, pdf };
}

const theses = [
  thesis("Tides of the Lower Estuary", "Ada Quill", "Nora Harris"),
  thesis("Sands of the Northern Bay", "Tam Brindle", "Peter Lund"),
  thesis("Gauges for Shallow Harbours", "Ivo Marsh", "Clara Voss"),
];
const valuesIn = async (report) => valuesOf(await shelf.record(report));
const edit = async (report, name, value) =>
  shelf.after(editRecord(admin, { id: (await shelf.record(report)).id, fields: [{ name, values: [value] }] }));

beforeAll(() => shelf.bring(theses));

restoreAfterEach(admin);

test("what was read of a value is stored with it, beside its place", async () => {
  expect(await valuesIn(theses[0])).toMatchObject({
    creator: [{ text: "Quill, Ada", agent: { kind: "person" } }],
    contributor: [{ text: "Harris, Nora", role: "advisor", origin: { page: 1, box: expect.any(Object) } }],
    degree: [{ text: "Master of Science" }],
    institution: [{ text: "University of Northmere" }],
  });
});

test("an offer that is taken by its text keeps its kind", async () => {
  expect((await valuesIn(theses[0])).source).toBeUndefined();
  await edit(theses[0], "source", { text: "NMGS 2004" });
  expect((await valuesIn(theses[0])).source).toMatchObject([{ scheme: "meeting" }]);
});

test("a correction of a role alone teaches the class, and its undo takes that back", async () => {
  await edit(theses[0], "contributor", { text: "Harris, Nora" });
  await edit(theses[0], "contributor", { text: "Harris, Nora", role: "reviewer" });
  expect((await valuesIn(theses[2])).contributor).toMatchObject([{ text: "Voss, Clara", role: "reviewer" }]);

  const draft = draftOf(await shelf.record(theses[0]));
  expect(teaches(difference(draft, withUntaughtTexts(draft, "contributor", ["Soto, Maria"], "Someone")))).toBe(false);

  await shelf.undo(
    await shelf.db.changeSet.findFirstOrThrow({ where: { summary: "Edited" }, orderBy: { id: "desc" } }),
  );
  expect((await valuesIn(theses[2])).contributor).toMatchObject([{ text: "Voss, Clara", role: "advisor" }]);
});
