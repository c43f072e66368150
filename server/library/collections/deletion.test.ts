import { PassThrough } from "node:stream";
import { buffer } from "node:stream/consumers";
import { expect, test } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { reports, saved } from "../../../e2e/testing/made-up/reports.ts";
import { eventually } from "../../../e2e/testing/recto.ts";
import { onOneDatabase } from "../../../e2e/testing/suites.ts";
import { checkArchive } from "../../backup/restore.ts";
import { writeBackup } from "../../backup/write.ts";
import { lockRows } from "../../database/locks.ts";
import { isWhole, storeOriginal } from "../../storage/originals.ts";
import { visitor } from "../core/caller.ts";
import { transaction } from "../core/library.ts";
import { findDocument } from "../documents/documents.ts";
import { getStatus } from "../health/status.ts";
import { recordsOfItems, startImport } from "../intake/imports/imports.ts";
import { addFile } from "../intake/imports/uploads.ts";
import { decideRecords } from "../records/bulk/bulk.ts";
import { applyOperation } from "../records/bulk/operations.ts";
import { createRecord } from "../records/create.ts";
import { editRecord } from "../records/edit.ts";
import { undoChangeSet } from "../records/history/undo.ts";
import { mergeRecords } from "../records/merging/merge.ts";
import { textsOf, valuesOf } from "../records/model/draft.ts";
import { findRecord, listRecords } from "../records/read.ts";
import { reviewQueue } from "../records/review.ts";
import { finderFor } from "../spreadsheets/finder.ts";
import { createCollection } from "./collections.ts";
import {
  deleteCollection,
  holdingsOf,
  listDeletedCollections,
  purgeCollection,
  restoreCollection,
} from "./deletion.ts";
import { startDuePurges } from "./purge.ts";
import { sweepStorage } from "./sweep.ts";

const titled = (text) => [{ name: "title", values: [{ text }] }];

onOneDatabase([], "collections and their files", (environment) => {
  const admin = useLibrary(environment);
  const db = () => admin.library.db;
  const settled = () => eventually(async () => Object.keys(await admin.library.queue.unfinished()).length === 0);
  const collection = async (slug, isPublic = true) =>
    (await createCollection(admin, { slug, name: slug, public: isPublic })).id;
  let seed = 0;
  const newFile = () => reports(1, { seed: seed++, pages: 2 })[0].pdf();
  const upload = async (slug, bytes) => {
    const { id: importId } = await startImport(admin, slug);
    return (await addFile(admin, { importId, path: "a.pdf", bytes: [bytes] }))[0];
  };
  const outcomeOf = async ({ id }) => {
    await settled();
    const item = await db().importItem.findUniqueOrThrow({ where: { id }, include: { document: true } });
    return { ...item, recordId: (await recordsOfItems(admin, [id]))[0] };
  };
  const send = async (slug, bytes) => outcomeOf(await upload(slug, bytes));
  const foundIn = async (slug) => (await listRecords(admin, { collection: slug }, { limit: 10 })).map(({ id }) => id);
  const isStored = ({ document }) => isWhole(admin.library.storage, document);
  const age = () => db().discardedOriginal.updateMany({ data: { since: new Date(0) } });
  const sweep = () => age().then(() => sweepStorage(admin.library));
  async function purge(slug, id) {
    await deleteCollection(admin, slug);
    await purgeCollection(admin, id);
    await settled();
  }

  test("a spreadsheet finds a file in the collection that still has it", async () => {
    for (const slug of ["first-try", "second-try"]) await collection(slug);
    const bytes = await newFile();
    const sendNamed = async (slug) => {
      const { id: importId } = await startImport(admin, slug);
      return outcomeOf((await addFile(admin, { importId, path: "listed.pdf", bytes: [bytes] }))[0]);
    };
    const { id } = await db().collection.findUniqueOrThrow({ where: { slug: "first-try" } });
    await sendNamed("first-try");
    await deleteCollection(admin, "first-try");
    const { recordId } = await sendNamed("second-try");
    const row = { file: "listed.pdf" };
    expect((await finderFor(admin, [row]))(row).id).toBe(recordId);
    await purgeCollection(admin, id);
    await settled();
  });

  test("a deletion leaves a file in the other collections that it was sent to, before, at once or meanwhile", async () => {
    const trial = await collection("trial");
    for (const slug of ["at-once", "real", "meanwhile"]) await collection(slug);
    const bytes = await newFile();
    const [first, atOnce] = await Promise.all([upload("trial", bytes), upload("at-once", bytes)]);
    await editRecord(admin, { id: (await outcomeOf(first)).recordId, fields: titled("Corrected"), filesPublic: false });
    const real = await send("real", bytes);
    expect(await send("real", bytes)).toMatchObject({ outcome: "DUPLICATE", recordId: real.recordId });
    const copy = await findRecord(admin, real.recordId);
    expect([textsOf(valuesOf(copy), "title"), copy.filesPublic]).toEqual([["Corrected"], false]);

    await deleteCollection(admin, "trial");
    await purgeCollection(admin, trial);
    const meanwhile = await send("meanwhile", bytes);
    await sweep();
    expect(await db().collection.count({ where: { id: trial } })).toBe(0);
    expect([await foundIn("at-once"), await foundIn("real"), await foundIn("meanwhile"), await isStored(real)]).toEqual(
      [[(await outcomeOf(atOnce)).recordId], [real.recordId], [meanwhile.recordId], true],
    );
    await expect(addFile(admin, { importId: first.importId, path: "b.pdf", bytes: [bytes] })).rejects.toThrow(
      /no such import/,
    );
  });

  test("a deletion gives a record to a file that the first release only called a duplicate", async () => {
    const [older, newer] = [await collection("older"), await collection("newer")];
    const { documentId } = await send("older", await newFile());
    const { id: importId } = await startImport(admin, "newer");
    await db().importItem.create({ data: { importId, documentId, path: "a.pdf", outcome: "DUPLICATE" } });
    await purge("older", older);
    expect(await db().record.findMany({ where: { sources: { some: { documentId } } } })).toMatchObject([
      { collectionId: newer },
    ]);
  });

  test("a file that is sent again does not bring back a record that was moved away", async () => {
    await Promise.all([collection("from"), collection("to", false)]);
    const bytes = await newFile();
    const { recordId } = await send("from", bytes);
    await applyOperation(admin, [recordId], { kind: "move", collection: "to" });
    await settled();
    expect([await send("from", bytes), await foundIn("from")]).toMatchObject([{ outcome: "DUPLICATE", recordId }, []]);
  });

  test.each([
    ["the draft", 0],
    ["the public twin", 1],
  ])("a merged record stays in its other collection, with both links and files, if %s was kept", async (_, keep) => {
    const [drafts, shown] = [await collection(`drafts-${keep}`, false), await collection(`shown-${keep}`)];
    const twins = [await send(`drafts-${keep}`, await newFile()), await send(`shown-${keep}`, await newFile())];
    const ids = twins.map(({ recordId }) => recordId);
    await editRecord(admin, { id: ids[1], state: "APPROVED" });
    await mergeRecords(admin, ids[keep], ids[1 - keep]);
    expect(await holdingsOf(admin, shown)).toMatchObject({ records: 0, shared: 1 });
    await purge(`shown-${keep}`, shown);
    await sweep();
    for (const twin of twins) {
      expect(await findRecord(admin, twin.recordId)).toMatchObject({ id: ids[keep], collectionId: drafts });
      expect([await isStored(twin), await findDocument(visitor(admin.library), twin.documentId)]).toEqual([true, null]);
    }
  });

  test("a deletion publishes no merged record, and its move can be undone once the collection is back", async () => {
    const [secret, open] = [await collection("secret", false), await collection("open")];
    const [kept, waiting] = [
      await createRecord(admin, "secret", titled("A")),
      await createRecord(admin, "open", titled("A")),
    ];
    await editRecord(admin, { id: waiting.id, state: "NEEDS_REVIEW" });
    await mergeRecords(admin, kept.id, waiting.id);
    const before = await findRecord(admin, kept.id);
    await deleteCollection(admin, "secret");
    expect(await findRecord(admin, waiting.id)).toMatchObject({
      collectionId: open,
      state: "NEEDS_REVIEW",
      filesPublic: false,
    });
    await restoreCollection(admin, secret);
    await undoChangeSet(
      admin,
      (await db().changeSet.findFirst({ where: { summary: { startsWith: "Moved out of secret" } } })).id,
    );
    await settled();
    expect(await findRecord(admin, kept.id)).toMatchObject({
      collectionId: secret,
      state: before.state,
      filesPublic: true,
    });
  });

  test("a moved record goes with its new collection, unless its file has since been sent to the old one again", async () => {
    const [, bin] = [await collection("inbox"), await collection("bin", false)];
    const files = [await newFile(), await newFile()];
    const [unwanted, wanted] = [await send("inbox", files[0]), await send("inbox", files[1])];
    await send("inbox", files[0]);
    await applyOperation(admin, [unwanted.recordId, wanted.recordId], { kind: "move", collection: "bin" });
    await settled();
    expect(await send("inbox", files[1])).toMatchObject({ outcome: "DUPLICATE" });
    expect(await holdingsOf(admin, bin)).toMatchObject({ records: 1, movedIn: 1, shared: 1 });
    const documents = await getStatus(admin).documents();
    await deleteCollection(admin, "bin");
    expect(await getStatus(admin).documents()).toBe(documents - 1);
    await purgeCollection(admin, bin);
    await settled();
    await sweep();
    expect([await foundIn("inbox"), await isStored(unwanted), await isStored(wanted)]).toEqual([
      [wanted.recordId],
      false,
      true,
    ]);
    expect(await findRecord(visitor(admin.library), wanted.recordId)).toBeNull();
  });

  test("a deletion hides a collection at once, frees its slug, and can be taken back with every record as it was", async () => {
    const id = await collection("kept");
    const { recordId, documentId } = await send("kept", await newFile());
    const [withdrawn, waiting] = [
      await createRecord(admin, "kept", titled("A")),
      await createRecord(admin, "kept", titled("B")),
    ];
    await editRecord(admin, { id: recordId, state: "APPROVED" });
    await editRecord(admin, { id: waiting.id, state: "NEEDS_REVIEW" });
    await decideRecords(admin, [withdrawn.id], "WITHDRAWN");
    await deleteCollection(admin, "kept");
    expect([await findRecord(admin, recordId), await findDocument(admin, documentId)]).toEqual([null, null]);
    expect((await reviewQueue(admin, {}, 50)).map((one) => one.id)).not.toContain(waiting.id);
    await expect(editRecord(admin, { id: recordId, state: "WITHDRAWN" })).rejects.toThrow(/no such record/);
    await settled();
    await startDuePurges(admin.library);
    await settled();
    expect(await holdingsOf(admin, id)).toEqual({ records: 3, withdrawn: 1, movedIn: 0, shared: 0, deposits: 0 });
    const [{ keptUntil, deletion, ...listed }] = await listDeletedCollections(admin);
    expect([listed.slug, Math.round((keptUntil - deletion.createdAt) / 86_400_000)]).toEqual(["kept", 30]);

    await collection("kept");
    expect(await db().publication.findUnique({ where: { recordId } })).toMatchObject({ entry: null });
    await expect(restoreCollection(admin, id)).rejects.toThrow(/under another slug/);
    await restoreCollection(admin, id, "kept-again");
    await settled();
    expect(await foundIn("kept-again")).toEqual([waiting.id, recordId]);
    expect(await findDocument(visitor(admin.library), documentId)).not.toBeNull();
    expect(await db().publication.findUnique({ where: { recordId } })).toMatchObject({
      setSpec: "kept-again",
      entry: {},
    });
  });

  test("a deleted collection goes when its days have passed, with every file, but not the links of merged records", async () => {
    const [passing] = [await collection("passing"), await collection("staying")];
    const items = [await send("passing", await newFile()), await send("passing", Buffer.from("%PDF-1.4 and no more"))];
    const [old, heir] = [
      await createRecord(admin, "passing", titled("A")),
      await createRecord(admin, "staying", titled("A")),
    ];
    await mergeRecords(admin, heir.id, old.id);
    await deleteCollection(admin, "passing");
    await db().collection.update({ where: { id: passing }, data: { keptUntil: new Date(Date.now() - 1000) } });
    await expect(restoreCollection(admin, passing)).rejects.toThrow(/removed for good/);
    await startDuePurges(admin.library);
    await settled();
    await sweep();
    expect(await Promise.all(items.map(isStored))).toEqual([false, false]);
    expect(await findRecord(visitor(admin.library), old.id)).toMatchObject({ id: heir.id });
  });

  test("a purge holds no record while it waits for a document, which a reading of that would deadlock with", async ({
    skip,
  }) => {
    skip(admin.library.connection.kind === "pglite", "PGlite has one connection, and so no deadlocks.");
    const id = await collection("contended");
    const { documentId, recordId } = await send("contended", await newFile());
    await deleteCollection(admin, "contended");
    await settled();
    await transaction(admin.library, async ({ db: reading }) => {
      await lockRows(reading, "Document", [documentId]);
      await purgeCollection(admin, id);
      const blocked = () =>
        reading.$queryRaw`SELECT 1 FROM pg_locks WHERE pg_backend_pid() = ANY(pg_blocking_pids(pid))`;
      await eventually(async () => (await blocked()).length > 0);
      const free = await reading.$queryRaw`SELECT id FROM "Record" WHERE id = ${recordId} FOR UPDATE SKIP LOCKED`;
      expect(free).toEqual([{ id: recordId }]);
    });
    await settled();
    expect(await db().document.count({ where: { id: documentId } })).toBe(0);
  });

  test("sweeping takes no original from a backup that is under way, or from an upload of the same bytes", async () => {
    const [id, bytes] = [await collection("backed-up"), await newFile()];
    const item = await send("backed-up", bytes);
    const unread = new PassThrough({ highWaterMark: 1 });
    let isCaptured = false;
    const backup = writeBackup(admin, () => ((isCaptured = true), unread));
    await eventually(async () => isCaptured);
    await purge("backed-up", id);
    await sweep();
    const [archive] = await Promise.all([buffer(unread), backup]);
    expect((await checkArchive(saved({ "backup.tar": archive })[0])).damaged).toEqual([]);
    expect(archive.includes(Buffer.from(bytes))).toBe(true);

    await storeOriginal(admin.library, [bytes]);
    await sweepStorage(admin.library);
    expect(await isStored(item)).toBe(true);
    await eventually(() => sweep().then(async () => !(await isStored(item))));
  });
});
