import { beforeAll, expect, test, vi } from "vitest";
import { useLibrary } from "../../../../e2e/testing/library.ts";
import { reports } from "../../../../e2e/testing/made-up/reports.ts";
import { eventually } from "../../../../e2e/testing/recto.ts";
import { onOneDatabase } from "../../../../e2e/testing/suites.ts";
import { setTitlePage } from "../../classes/decisions/arranging.ts";
import { createCollection, getCollection } from "../../collections/collections.ts";
import { updateCollection } from "../../collections/settings.ts";
import { startImport } from "../../intake/imports/imports.ts";
import { addFile } from "../../intake/imports/uploads.ts";
import { decideRecords } from "../bulk/bulk.ts";
import { applyOperation } from "../bulk/operations.ts";
import { applyBulkStep } from "../bulk/step.ts";
import { createRecord } from "../create.ts";
import { editRecord } from "../edit.ts";
import { conflictSince } from "../history/conflict.ts";
import { undoChangeSet } from "../history/undo.ts";
import { textsOf, valuesOf } from "../model/draft.ts";

const field = (name, text) => [{ name, values: [{ text }] }];

onOneDatabase([], "the order of decisions", (environment) => {
  const admin = useLibrary(environment);
  const db = () => admin.library.db;
  const settled = () => eventually(async () => Object.keys(await admin.library.queue.unfinished()).length === 0);
  const create = async () => (await createRecord(admin, "shelf", field("title", "Tides"))).id;
  const rows = (ids) => Promise.all(ids.map((id) => db().record.findUniqueOrThrow({ where: { id } })));
  const states = async (ids) => (await rows(ids)).map(({ state }) => state);
  const dates = async (ids) => (await rows(ids)).map((row) => textsOf(valuesOf(row), "date")[0]);
  const setDate = (ids, date) => applyOperation(admin, ids, { kind: "set", field: "date", values: [date] });
  const latest = () => db().changeSet.findFirstOrThrow({ orderBy: { id: "desc" } });
  const undo = ({ id }) => undoChangeSet(admin, id).then(settled);

  /** Does something while a bulk change waits in the queue, as it does behind others or after a crash. */
  async function whileQueued(begin, meanwhile) {
    await settled();
    const { queue } = admin.library;
    const insert = queue.insert.bind(queue);
    const late = vi
      .spyOn(queue, "insert")
      .mockImplementation((tx, name, jobs) => insert(tx, name, jobs, { startAfter: 3600 }));
    const { id } = await begin().finally(() => late.mockRestore());
    await meanwhile();
    await db().$executeRaw`UPDATE pgboss.job SET start_after = now()`;
    await settled();
    return db().changeSet.findUniqueOrThrow({ where: { id } });
  }

  beforeAll(() => createCollection(admin, { slug: "shelf", name: "Shelf", public: true }));

  test("a withdrawal stands against an approval in bulk that was asked for before it", async () => {
    const ids = [await create(), await create(), await create()];
    await editRecord(admin, { id: ids[0], state: "NEEDS_REVIEW" });
    await editRecord(admin, { id: ids[1], state: "NEEDS_REVIEW" });
    await editRecord(admin, { id: ids[2], state: "WITHDRAWN" });
    const approval = await whileQueued(
      () => decideRecords(admin, ids, "APPROVED"),
      async () => {
        await editRecord(admin, { id: ids[0], fields: field("date", "1990") });
        // The second of these changes nothing, and is a decision all the same.
        for (const id of ids.slice(1)) await editRecord(admin, { id, state: "WITHDRAWN" });
      },
    );
    expect([await states(ids), approval.skipped]).toEqual([["APPROVED", "WITHDRAWN", "WITHDRAWN"], 2]);
  });

  test("an edit stands against an earlier bulk change of its field", async () => {
    const ids = [await create(), await create()];
    const set = await whileQueued(
      () => setDate(ids, "1901"),
      () => editRecord(admin, { id: ids[1], fields: field("date", "1902") }),
    );
    expect([await dates(ids), set.skipped]).toEqual([["1901", "1902"], 1]);
  });

  test("bulk changes take effect in their order, whichever job runs first", async () => {
    const ids = [await create()];
    await editRecord(admin, { id: ids[0], state: "NEEDS_REVIEW", fields: field("date", "1900") });
    await whileQueued(
      () => decideRecords(admin, ids, "APPROVED").then(() => setDate(ids, "1901")),
      async () => {
        const { id } = await decideRecords(admin, ids, "WITHDRAWN");
        await applyBulkStep(admin.library, {
          changeSetId: id,
          batch: 0,
          ids,
          act: { act: "decide", state: "WITHDRAWN" },
        });
        expect(await states(ids)).toEqual(["NEEDS_REVIEW"]);
        // This is the date that it has, but not the one that it will have by then.
        await setDate(ids, "1900");
      },
    );
    expect([await states(ids), await dates(ids)]).toEqual([["WITHDRAWN"], ["1900"]]);
  });

  test("an undo leaves what was decided again since, even the same way, and undos can follow each other", async () => {
    const ids = [await create(), await create()];
    const withdrawal = await decideRecords(admin, ids, "WITHDRAWN");
    await settled();
    const later = [];
    for (const state of ["NEEDS_REVIEW", "WITHDRAWN"]) {
      await editRecord(admin, { id: ids[1], state });
      later.unshift(await latest());
    }
    await undo(withdrawal);
    expect(await states(ids)).toEqual(["APPROVED", "WITHDRAWN"]);
    for (const changeSet of [...later, withdrawal]) await undo(changeSet);
    expect(await states(ids)).toEqual(["APPROVED", "APPROVED"]);
  });

  test("a second undo says that it is undone already, even on a double click, until the undo is undone", async () => {
    const ids = [await create(), await create()];
    const withdrawal = await decideRecords(admin, ids, "WITHDRAWN");
    await settled();
    const clicks = await Promise.allSettled([undo(withdrawal), undo(withdrawal)]);
    expect(clicks.map(({ status }) => status).toSorted()).toEqual(["fulfilled", "rejected"]);
    const first = await latest();
    await editRecord(admin, { id: ids[0], fields: field("date", "1990") });
    await expect(undo(withdrawal)).rejects.toThrow("That change has been undone already.");

    await undo(first);
    expect(await states(ids)).toEqual(["WITHDRAWN", "WITHDRAWN"]);
    await undo(withdrawal);
    expect(await states(ids)).toEqual(["APPROVED", "APPROVED"]);
  });

  test("an undo puts a collection's settings back, except those changed since, and is for admins", async () => {
    await createCollection(admin, { slug: "changing", name: "Changing", threshold: 0.9 });
    const { id } = await createRecord(admin, "changing", field("title", "Moss"));
    await updateCollection(admin, "changing", { public: true, threshold: 0.5, requiredFields: ["date"] });
    const change = await latest();
    await updateCollection(admin, "changing", { threshold: 0.7 });
    await settled();
    await expect(undoChangeSet({ ...admin, role: "CATALOGUER" }, change.id)).rejects.toThrow(/admin role/);
    await undo(change);
    expect(await getCollection(admin, "changing")).toMatchObject({ public: false, threshold: 0.7, requiredFields: [] });
    expect(await db().publication.findUnique({ where: { recordId: id } })).toMatchObject({ entry: null });
    await expect(undo(change)).rejects.toThrow(/nothing to undo/);
    await updateCollection(admin, "changing", { public: true });
    await expect(undo(change), "after the same was decided anew").rejects.toThrow(/nothing to undo/);
  });

  test("a title page that is chosen while another is being read is the one that stays", async () => {
    const [report] = reports(1, { pages: 4 });
    const { id: importId } = await startImport(admin, "shelf");
    const [{ documentId }] = await addFile(admin, { importId, path: report.name, bytes: [await report.pdf()] });
    await settled();
    const { storage } = admin.library;
    const { localFile } = storage;
    const opening = vi.spyOn(storage, "localFile").mockImplementationOnce(async (key) => {
      await setTitlePage(admin, { documentId }, 3);
      return localFile(key);
    });
    await setTitlePage(admin, { documentId }, 2);
    await settled();
    opening.mockRestore();
    expect(await db().document.findUnique({ where: { id: documentId } })).toMatchObject({ titlePage: 3 });
  });

  test("a refused edit tells only what was done since the record came to its collection", async () => {
    await createCollection(admin, { slug: "annex", name: "Annex" });
    const id = await create();
    await setDate([id], "1998").then(settled);
    await applyOperation(admin, [id], { kind: "move", collection: "annex" }).then(settled);
    await applyOperation(admin, [id], { kind: "set", field: "publisher", values: ["Gannet Press"] }).then(settled);
    const { message } = await conflictSince(db(), id, 1);
    expect(message).toMatch(/opened it\. It was moved from another collection\. [^.]+ changed its publisher\. Look/);
  });
});
