import { beforeAll, expect, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { makeOlder, olderReading } from "../../../e2e/testing/made-up/older-reader.ts";
import { reports } from "../../../e2e/testing/made-up/reports.ts";
import { eventually } from "../../../e2e/testing/recto.ts";
import { restoreAfterEach } from "../../../e2e/testing/restoring.ts";
import { onOneDatabase } from "../../../e2e/testing/suites.ts";
import { LAYOUT_VERSION, READER_VERSION, SIGNATURE_VERSION } from "../../../extraction/versions.ts";
import { BACKGROUND_JOBS } from "../../queue/jobs.ts";
import { derivedKey } from "../../storage/derived.ts";
import { originalKey } from "../../storage/originals.ts";
import { moveDocuments, setTitlePage } from "../classes/decisions/arranging.ts";
import { saveTemplate } from "../classes/templates/templates.ts";
import { createCollection } from "../collections/collections.ts";
import { deleteCollection, listDeletedCollections, purgeCollection } from "../collections/deletion.ts";
import { updateCollection } from "../collections/settings.ts";
import { layoutOf, storedLayoutJsonOf } from "../documents/layouts.ts";
import { getPageWords } from "../documents/text-layer.ts";
import { startImport } from "../intake/imports/imports.ts";
import { addFile } from "../intake/imports/uploads.ts";
import { editRecord } from "../records/edit.ts";
import { undoChangeSet } from "../records/history/undo.ts";
import { allTexts, extractionOf, valuesOf } from "../records/model/draft.ts";
import { countOutdated } from "./outdated.ts";
import { previewRereading } from "./preview.ts";
import { failuresOf, findRereading, startRereading } from "./rereadings.ts";

onOneDatabase([], "reading again", (environment) => {
  const admin = useLibrary(environment);
  const db = () => admin.library.db;
  const bulletins = reports(10, { style: "bulletin" });
  const [memo, stamped] = [...reports(1, { style: "memo" }), ...reports(1, { style: "survey", stamp: "CONFIDENTIAL" })];

  const settled = () =>
    eventually(
      async () => Object.keys(await admin.library.queue.unfinished()).every((name) => BACKGROUND_JOBS.includes(name)),
      110_000,
    );
  async function bring(slug, made) {
    const { id: importId } = await startImport(admin, slug);
    for (const { name, pdf } of made) await addFile(admin, { importId, path: name, bytes: [await pdf()] });
    await settled();
  }
  async function reread(slug?) {
    const { id } = await startRereading(admin, slug);
    await settled();
    return findRereading(admin, id);
  }
  async function undo({ id }) {
    const begun = await undoChangeSet(admin, id);
    await settled();
    return db().changeSet.findUniqueOrThrow({ where: { id: begun.id } });
  }
  const documentOf = ({ name }) => db().document.findFirstOrThrow({ where: { name }, include: { entry: true } });
  async function recordOf({ name }) {
    const row = await db().record.findFirstOrThrow({ where: { sources: { some: { document: { name } } } } });
    return { ...row, ...allTexts(valuesOf(row)) };
  }
  const isMisread = async (report) => (await recordOf(report)).title?.[0] === `Misread ${report.name}`;
  /** All that an undo must bring back. */
  const catalogue = () =>
    db().record.findMany({
      omit: { version: true, updatedAt: true },
      include: { sources: true },
      orderBy: { id: "asc" },
    });
  async function everything() {
    const documents = await db().document.findMany({
      omit: { textPages: true },
      include: { entry: true },
      orderBy: { id: "asc" },
    });
    return {
      documents,
      layouts: await Promise.all(documents.map((document) => storedLayoutJsonOf(admin.library, document))),
      records: await db().record.findMany({ include: { sources: true }, orderBy: { id: "asc" } }),
      changeSets: await db().changeSet.count(),
    };
  }

  beforeAll(async () => {
    // Whatever the present reader's confidence is, it reaches this threshold, and the older reader's does not.
    for (const slug of ["bulletins", "others"]) await createCollection(admin, { slug, name: slug, threshold: 0.124 });
    await bring("bulletins", bulletins);
    await bring("others", [memo]);
    expect(await countOutdated(admin, undefined)).toBe(0);
    expect(await startRereading(admin, undefined)).toBeNull();
    // Covers make a layout again if it is lost, which some of these tests would take for their own doing.
    await eventually(async () => Object.keys(await admin.library.queue.unfinished()).length === 0, 170_000);
    await makeOlder(admin.library);
  });
  restoreAfterEach(admin);

  test("a preview shows fields and states, and changes nothing, not even a lost layout", async () => {
    await admin.library.storage.remove(derivedKey(await documentOf(memo), "layout.json.gz"));
    const before = await everything();
    const { sampled, examples, failures } = await previewRereading(admin, undefined, 50);
    expect([sampled, examples.length, failures]).toEqual([11, 11, []]);
    expect(await everything()).toEqual(before);
    expect((await previewRereading(admin, "bulletins", 3)).sampled).toBe(3);

    await reread();
    for (const { record, changes } of examples) {
      const now = await db().record.findUniqueOrThrow({ where: { id: record.id } });
      const texts = { ...allTexts(valuesOf(now)), state: [now.state] };
      expect(changes).toContainEqual(
        expect.objectContaining({ field: "coverage", before: ["Misread coverage"], after: [] }),
      );
      for (const { field, after } of changes) expect(texts[field] ?? [], field).toEqual(after);
    }
    expect(examples.flatMap(({ changes }) => changes)).toContainEqual({
      field: "state",
      before: ["NEEDS_REVIEW"],
      after: ["ACCEPTED"],
    });
  });

  test("a sample of no documents or of too many, and an unknown collection, are refused", async () => {
    for (const size of [0, 51]) await expect(previewRereading(admin, undefined, size)).rejects.toThrow("from 1 to 50");
    await expect(startRereading(admin, "attic")).rejects.toThrow('no such collection as "attic"');
  });

  test("one collection is read in one change set, with new layouts and signatures", async () => {
    const changeSets = await db().changeSet.count();
    expect([await countOutdated(admin, undefined), await countOutdated(admin, "bulletins")]).toEqual([11, 10]);
    const run = await reread("bulletins");
    expect(run).toMatchObject({ total: 10, read: 10, stopped: false, changeSet: { pendingBatches: [] } });
    expect(await db().changeSet.count()).toBe(changeSets + 1);
    expect(await db().change.count({ where: { changeSetId: run.id } })).toBe(10);
    expect([await isMisread(bulletins[0]), await isMisread(memo), await countOutdated(admin, undefined)]).toEqual([
      false,
      true,
      1,
    ]);

    const document = await documentOf(bulletins[0]);
    const source = await db().source.findFirstOrThrow({ where: { documentId: document.id } });
    expect([
      (await layoutOf(admin.library, document)).version,
      document.entry.signature.version,
      extractionOf(source).version,
    ]).toEqual([LAYOUT_VERSION, SIGNATURE_VERSION, READER_VERSION]);
    expect(await db().classKey.count({ where: { documentId: document.id } })).toBe(document.entry.keys.length);
  });

  test("an undo brings back the readings too, so that no later change brings the undone values back", async () => {
    const before = await catalogue();
    const run = await reread();
    const after = await catalogue();
    const undone = await undo(run);
    expect(await catalogue()).toEqual(before);
    expect(await countOutdated(admin, undefined)).toBe(11);

    await updateCollection(admin, "bulletins", { public: true });
    await settled();
    expect(await catalogue()).toEqual(before);
    await expect(undo(run), "a second time").rejects.toThrow(/undone already/);

    await undo(undone);
    expect(await catalogue()).toEqual(after);
    expect(await countOutdated(admin, undefined)).toBe(0);
  });

  test("an undo reaches a record of which only the confidence had changed", async () => {
    await reread("others");
    const { extraction } = await db().source.findFirstOrThrow({ where: { documentId: (await documentOf(memo)).id } });
    await makeOlder(admin.library, (name) =>
      name === memo.name ? { ...extraction, version: undefined, confidence: 0.125 } : olderReading(name),
    );
    const run = await reread("others");
    expect(await db().change.count({ where: { changeSetId: run.id } })).toBe(0);
    await undo(run);
    expect((await recordOf(memo)).confidence).toBe(0.125);
  });

  test("an original that cannot be read is counted and named, and the next run tries it again", async () => {
    const [{ storage }, damaged] = [admin.library, bulletins[2]];
    const key = originalKey(await documentOf(damaged));
    const bytes = await storage.get(key);
    await storage.put(key, Buffer.from("rot"));
    const named = [{ document: { name: damaged.name }, failure: expect.stringContaining("not a PDF") }];
    expect((await previewRereading(admin, undefined, 50)).failures).toMatchObject(named);
    const run = await reread();
    expect(run).toMatchObject({ total: 11, read: 10, _count: { failures: 1 } });
    expect(await failuresOf(admin, run.id, { limit: 10 })).toMatchObject(named);
    expect([await isMisread(damaged), (await documentOf(damaged)).state]).toEqual([true, "CATALOGUED"]);

    await storage.put(key, bytes);
    expect(await reread()).toMatchObject({ total: 1, read: 1 });
  });

  test("neither a lost layout nor a newcomer that founds a class reads an older record again", async () => {
    const document = await documentOf(memo);
    const { version } = await recordOf(memo);
    await admin.library.storage.remove(derivedKey(document, "layout.json.gz"));
    expect(await getPageWords(admin, document.id, 1)).not.toEqual([]);
    await bring("others", reports(1, { style: "memo", seed: 1 }));
    expect(document.classId).toBeNull();
    expect(await recordOf(memo)).toMatchObject({
      version,
      classId: expect.any(String),
      title: [`Misread ${memo.name}`],
    });
  });

  test("a stamp that only the present reader finds closes the files, no undo opens them, and a deletion takes the kept readings", async () => {
    await createCollection(admin, { slug: "stamped", name: "Stamped", threshold: 0 });
    await bring("stamped", [stamped]);
    const { id } = await recordOf(stamped);
    await db().record.update({ where: { id }, data: { restriction: null, filesPublic: true } });
    await makeOlder(admin.library);
    expect((await recordOf(stamped)).state).toBe("ACCEPTED");
    await undo(await reread("stamped"));
    expect(await recordOf(stamped)).toMatchObject({
      title: [`Misread ${stamped.name}`],
      state: "NEEDS_REVIEW",
      filesPublic: false,
      codedDoubts: [{ code: "restricted", text: expect.stringContaining("CONFIDENTIAL") }],
    });

    const sourceId = (await db().source.findFirstOrThrow({ where: { document: { name: stamped.name } } })).id;
    // Making it older, reading it again and the undo have each replaced one.
    expect(await db().replacedReading.count({ where: { sourceId } })).toBe(3);
    await deleteCollection(admin, "stamped");
    await purgeCollection(admin, (await listDeletedCollections(admin))[0].id);
    await settled();
    expect(await db().replacedReading.count({ where: { sourceId } })).toBe(0);
  });

  test("a class's template is used, and an undo skips what a newer template has read since", async () => {
    await bring("others", reports(1, { style: "memo", seed: 1 }));
    const { classId } = await documentOf(memo);
    const constant = (text) => `<structdef name="x"><publisher><constant>${text}</constant></publisher></structdef>`;
    await saveTemplate(admin, classId, constant("First Press"));
    await settled();
    await makeOlder(admin.library);
    const run = await reread();
    expect((await recordOf(memo)).publisher).toEqual(["First Press"]);
    await saveTemplate(admin, classId, constant("Second Press"));
    await settled();
    expect(await undo(run)).toMatchObject({ skipped: 2 });
    expect([(await recordOf(memo)).publisher, await isMisread(bulletins[0])]).toEqual([["Second Press"], true]);
  });

  test("a chosen title page stays, as does a class that a person chose, and newcomers still find theirs", async () => {
    const [stray, member] = [await documentOf(bulletins[0]), await documentOf(bulletins[1])];
    await moveDocuments(admin, [stray.id], "none");
    await setTitlePage(admin, { classId: member.classId }, 2);
    await settled();
    expect(await isMisread(bulletins[1]), "a new title page is a reason to read it").toBe(false);
    await makeOlder(admin.library);
    await reread();
    expect(await documentOf(bulletins[0])).toMatchObject({ classId: null, pinned: true, titlePage: 1 });
    const now = await documentOf(bulletins[1]);
    expect(now).toMatchObject({ classId: member.classId, titlePage: 2, titlePageChosen: true });
    expect(await layoutOf(admin.library, now)).toMatchObject({ version: LAYOUT_VERSION, titlePage: 2 });
    expect(now.entry.signature).toEqual({ ...member.entry.signature, version: SIGNATURE_VERSION });
  });

  test("what people verified or decided stays, through the reading and its undo", async () => {
    const edits = [
      {
        fields: [
          { name: "title", values: [{ text: "Typed" }] },
          { name: "date", values: [] },
        ],
      },
      { state: "WITHDRAWN" },
      { state: "NEEDS_REVIEW" },
      { state: "APPROVED", filesPublic: false },
    ];
    const expected = [
      { title: ["Typed"], verified: ["date", "title"] },
      { state: "WITHDRAWN" },
      { state: "NEEDS_REVIEW", held: true },
      { state: "APPROVED", filesPublic: false },
    ];
    // The first is in no class, so its correction teaches nothing.
    await moveDocuments(admin, [(await documentOf(bulletins[0])).id], "none");
    await settled();
    await makeOlder(admin.library);
    const edited = bulletins.slice(0, edits.length);
    for (const [at, report] of edited.entries())
      await editRecord(admin, { id: (await recordOf(report)).id, ...edits[at] });
    const run = await reread();
    const records = await Promise.all(edited.map(recordOf));
    expect(records).toMatchObject(expected);
    expect([records[0].date, ...records.map(({ coverage }) => coverage)].filter(Boolean)).toEqual([]);

    await editRecord(admin, { id: records[0].id, fields: [{ name: "subject", values: [{ text: "Typed since" }] }] });
    await undo(run);
    expected[0] = { title: ["Typed"], subject: ["Typed since"], coverage: ["Misread coverage"] };
    expect(await Promise.all(edited.map(recordOf))).toMatchObject(expected);
  });
});
