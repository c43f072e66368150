import { afterEach, beforeAll, expect, test, vi } from "vitest";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { eventually } from "../../../e2e/testing/recto.ts";
import { onOneDatabase } from "../../../e2e/testing/suites.ts";
import { makeReport } from "../../../samples/reports.ts";
import { isWhole } from "../../storage/originals.ts";
import { createCollection } from "../collections/collections.ts";
import { deleteCollection, purgeCollection, restoreCollection } from "../collections/deletion.ts";
import { sweepStorage } from "../collections/sweep.ts";
import { visitor } from "../core/caller.ts";
import { findDocument } from "../documents/documents.ts";
import { findPublication } from "../exchange/publications.ts";
import { recordsOfItems, startImport } from "../intake/imports/imports.ts";
import { addFile } from "../intake/imports/uploads.ts";
import { createRecord } from "../records/create.ts";
import { editRecord } from "../records/edit.ts";
import { historyOf } from "../records/history/history.ts";
import { undoChangeSet } from "../records/history/undo.ts";
import { findRecord } from "../records/read.ts";
import { search } from "../search/search.ts";
import { addRecordFile } from "./add.ts";
import { today } from "./closure.ts";
import { editFile, removeFile } from "./edit.ts";
import { liftEmbargoes } from "./embargoes.ts";

onOneDatabase([], "files over time", (environment) => {
  const admin = useLibrary(environment);
  const db = () => admin.library.db;
  const settled = () => eventually(async () => Object.keys(await admin.library.queue.unfinished()).length === 0);
  const collection = async (slug) => (await createCollection(admin, { slug, name: slug, public: true })).id;
  const make = async (slug = "open") =>
    (await createRecord(admin, slug, [{ name: "title", values: [{ text: "A work" }] }])).id;
  const add = async (recordId, name, options = {}) =>
    (await addRecordFile(admin, { recordId, name, bytes: [Buffer.from(name)], ...options })).id;
  const isOpen = async (id) => (await findDocument(visitor(admin.library), id)) !== null;
  const published = (id) => findPublication(admin.library, id);
  const backdate = (recordId, more = {}) =>
    db().publication.update({ where: { recordId }, data: { datestamp: new Date(0), ...more } });
  const travel = (moment) => vi.useFakeTimers({ toFake: ["Date"], now: new Date(moment) });
  async function sweep() {
    await db().discardedOriginal.updateMany({ data: { since: new Date(0) } });
    await sweepStorage(admin.library);
  }
  beforeAll(() => collection("open").then(() => {}));
  afterEach(() => void vi.useRealTimers());

  test("an embargo ends on its day, and moves the datestamp however late that is noticed", async () => {
    const recordId = await make();
    const id = await add(recordId, "wallaby.txt", { until: "2999-03-01", label: "Notes" });
    const found = async () => (await search(visitor(admin.library), { query: "wallaby", offset: 0, limit: 1 })).total;
    expect((await published(recordId)).entry).toMatchObject({
      files: [],
      closed: { access: "embargoed", since: today(), until: "2999-03-01" },
    });
    await backdate(recordId);
    await settled();

    travel("2999-02-28T23:59:59Z");
    await liftEmbargoes(admin.library);
    expect([await isOpen(id), await found(), (await published(recordId)).datestamp]).toEqual([false, 0, new Date(0)]);
    travel("2999-03-01T00:00:00Z");
    expect(await isOpen(id)).toBe(true);

    travel("2999-04-10T12:00:00Z");
    await liftEmbargoes(admin.library);
    const { entry, datestamp } = await published(recordId);
    expect([entry.files, entry.closed]).toEqual([[{ id, mediaType: "text/plain", label: "Notes" }], undefined]);
    expect([await found(), datestamp > new Date(0)]).toEqual([1, true]);
    expect(
      await db().fileStanding.count({ where: { recordId, OR: [{ closed: true }, { until: { not: null } }] } }),
    ).toBe(0);
  });

  test("its end opens nothing in a record whose files are closed", async () => {
    const recordId = await make();
    const id = await add(recordId, "closed.txt", { until: "2999-03-01" });
    await editRecord(admin, { id: recordId, filesPublic: false });
    await settled();
    travel("2999-03-02");
    await liftEmbargoes(admin.library);
    expect([await isOpen(id), (await published(recordId)).entry.closed]).toEqual([false, { access: "members" }]);
  });

  test("the datestamp moves only for what harvesters see", async () => {
    const recordId = await make();
    await add(recordId, "main.txt");
    await backdate(recordId, { hash: "as an upgrade left it" });
    const id = await add(recordId, "internal.txt", { access: "MEMBERS" });
    await editFile(admin, { recordId, id, label: "For the committee" });
    expect((await published(recordId)).datestamp).toEqual(new Date(0));
    await editFile(admin, { recordId, id, access: "OPEN" });
    expect((await published(recordId)).datestamp).not.toEqual(new Date(0));
  });

  test("an undo leaves alone a later decision on the same file", async () => {
    const recordId = await make();
    const id = await add(recordId, "twice.txt");
    await editFile(admin, { recordId, id, access: "MEMBERS" });
    const [{ changeSetId }] = await historyOf(admin, recordId);
    await editFile(admin, { recordId, id, access: "MEMBERS" });
    await undoChangeSet(admin, changeSetId);
    await settled();
    expect(await isOpen(id)).toBe(false);
  });

  test("they go and come back with their collection, and leave storage with their last record", async () => {
    const collectionId = await collection("going");
    const [recordId, staying] = [await make("going"), await make()];
    const ids = [await add(recordId, "own.txt"), await add(recordId, "removed.txt"), await add(recordId, "shared.txt")];
    await add(staying, "shared.txt");
    await removeFile(admin, { recordId, id: ids[1] });
    const documents = await db().document.findMany({ where: { id: { in: ids } }, orderBy: { name: "asc" } });
    const stored = () => Promise.all(documents.map((document) => isWhole(admin.library.storage, document)));

    await deleteCollection(admin, "going");
    await settled();
    await sweep();
    expect([await isOpen(ids[0]), await findDocument(admin, ids[0]), await stored()]).toEqual([
      false,
      null,
      [true, true, true],
    ]);
    await restoreCollection(admin, collectionId);
    await settled();
    expect(await Promise.all(ids.map(isOpen))).toEqual([true, false, true]);

    await deleteCollection(admin, "going");
    await purgeCollection(admin, collectionId);
    await settled();
    await sweep();
    expect([await stored(), await isOpen(ids[2])]).toEqual([[false, false, true], true]);
  });

  test("a PDF that outlasts its imported record as an added file can be imported again", async () => {
    const collectionId = await collection("imports");
    const bytes = [await makeReport({ seed: 1, pages: 2 }).pdf()];
    async function imported(slug) {
      const [{ id }] = await addFile(admin, { importId: (await startImport(admin, slug)).id, path: "a.pdf", bytes });
      await settled();
      return (await recordsOfItems(admin, [id]))[0];
    }
    const [first, holder] = [await imported("imports"), await make()];
    const [own, id] = [await add(holder, "holder.txt"), await add(holder, "a.pdf", { bytes })];
    await editRecord(admin, { id: first, filesPublic: false });
    expect([await isOpen(own), await isOpen(id)]).toEqual([true, false]);

    await deleteCollection(admin, "imports");
    await purgeCollection(admin, collectionId);
    await settled();
    expect(await findRecord(admin, await imported("open"))).toMatchObject({ filesPublic: false });
  });

  test("the bytes of a refused file are swept, unless a record has them", async () => {
    await sweep();
    const recordId = await make();
    const id = await add(recordId, "kept.txt");
    await expect(add(recordId, "kept.txt")).rejects.toThrow("already");
    await expect(add(recordId, "refused.txt", { replaces: "none" })).rejects.toThrow("no such file");
    const refused = await db().discardedOriginal.findMany();
    await sweep();
    const { sha256 } = await findDocument(admin, id);
    expect(refused).toHaveLength(2);
    for (const one of refused) expect(await isWhole(admin.library.storage, one)).toBe(one.sha256 === sha256);
  });
});
