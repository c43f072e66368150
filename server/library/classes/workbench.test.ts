import { setTimeout as sleep } from "node:timers/promises";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { newDatabase } from "../../../e2e/testing/databases.ts";
import { useLibrary } from "../../../e2e/testing/library.ts";
import { reports } from "../../../e2e/testing/made-up/reports.ts";
import { eventually } from "../../../e2e/testing/recto.ts";
import { restoreAfterEach } from "../../../e2e/testing/restoring.ts";
import { needing, useService } from "../../../e2e/testing/suites.ts";
import { BACKGROUND_JOBS } from "../../queue/jobs.ts";
import { storeOriginal } from "../../storage/originals.ts";
import { createCollection } from "../collections/collections.ts";
import { transaction } from "../core/library.ts";
import { admitPage } from "../intake/imports/admission.ts";
import { startImport } from "../intake/imports/imports.ts";
import { addFile } from "../intake/imports/uploads.ts";
import { homeOf } from "../listings/home.ts";
import { readPage } from "../listings/read-page.ts";
import { storeListing } from "../listings/store.ts";
import { approveClass, approveImport, beginBulkChange } from "../records/bulk/bulk.ts";
import { applyOperation } from "../records/bulk/operations.ts";
import { createRecord } from "../records/create.ts";
import { editRecord } from "../records/edit.ts";
import { undoChangeSet } from "../records/history/undo.ts";
import { allTexts, valuesOf } from "../records/model/draft.ts";
import { withTexts } from "../records/model/operate.ts";
import { generalDoubts, reviewQueue } from "../records/review.ts";
import { catalogueSources } from "../records/store/sources.ts";
import { writeRecords } from "../records/store/write.ts";
import { addSpreadsheet, applySpreadsheet, previewSpreadsheet } from "../spreadsheets/spreadsheets.ts";
import { setTitlePage } from "./decisions/arranging.ts";
import { evaluate } from "./evaluation.ts";
import { tellingRecords } from "./learning/examples.ts";
import { teachClass } from "./learning/teaching.ts";

const given = (values) =>
  Object.entries(values).map(([name, texts]) => ({ name, values: [texts].flat().map((text) => ({ text })) }));

// On PostgreSQL, since only there do transactions overlap.
needing(["initdb"], "the workbench", () => {
  const admin = useLibrary(useService(newDatabase));
  const db = () => admin.library.db;
  const settled = () =>
    eventually(async () =>
      Object.keys(await admin.library.queue.unfinished()).every((name) => BACKGROUND_JOBS.includes(name)),
    );
  const record = async (id) => {
    const row = await db().record.findUniqueOrThrow({ where: { id } });
    return { ...row, ...allTexts(valuesOf(row)) };
  };
  const states = (ids) => Promise.all(ids.map(async (id) => (await record(id)).state));
  const finished = async (begun) => {
    const { id } = await begun;
    return eventually(() => db().changeSet.findFirst({ where: { id, pendingBatches: { isEmpty: true } } }));
  };
  const undoLatest = async (recordId) => {
    const { changeSetId } = await db().change.findFirstOrThrow({ where: { recordId }, orderBy: { version: "desc" } });
    return finished(undoChangeSet(admin, changeSetId));
  };
  const create = async (values) => (await createRecord(admin, "shelf", given(values))).id;
  let collectionId;

  /** Stands for Recto reading a source, for the first time or again. */
  async function read(key, title, more = {}) {
    const value = { text: title, printed: title, origin: { rule: "made up" }, confidence: 1, doubts: [] };
    const extraction = { values: { title: [value] }, alternatives: {}, confidence: 1, doubts: [], ...more };
    const reading = { kind: "LISTING", key, extraction, home: { collectionId } };
    const changeSet = { summary: "Read", actor: "Recto" };
    return (await transaction(admin.library, (tx) => catalogueSources(tx, changeSet, [reading])))[0];
  }

  beforeAll(async () => {
    ({ id: collectionId } = await createCollection(admin, { slug: "shelf", name: "Shelf" }));
  });

  test("names are unified, text is replaced and records are moved, and each can be undone", async () => {
    const ids = [
      await create({ title: "Tides of $1", creator: ["Quill, A.", "Brindle, Tam"] }),
      await create({ title: "Moss", creator: ["Quill, A.", "Quill, Ada"] }),
    ];
    const attic = await createCollection(admin, { slug: "attic", name: "Attic" });
    const apply = (operation) => finished(applyOperation(admin, ids, operation));
    const done = [
      await apply({ kind: "unify", field: "creator", values: ["Quill, A."], with: "Quill, Ada" }),
      await apply({ kind: "replace", field: "title", find: "$1", with: "$& more" }),
      await apply({ kind: "move", collection: "attic" }),
    ];
    expect(await Promise.all(ids.map(record))).toMatchObject([
      { title: ["Tides of $& more"], creator: ["Quill, Ada", "Brindle, Tam"], collectionId: attic.id },
      { title: ["Moss"], creator: ["Quill, Ada"], collectionId: attic.id },
    ]);
    for (const { id } of done) await finished(undoChangeSet(admin, id));
    expect(await record(ids[0])).toMatchObject({
      title: ["Tides of $1"],
      creator: ["Quill, A.", "Brindle, Tam"],
      collectionId,
    });
  });

  test("a record counts as unaided until a person verifies some of it, and a withdrawn one not at all", async () => {
    const [edited, withdrawn] = [await read("unaided 1", "Dunes"), await read("unaided 2", "Reeds")];
    await read("unaided 3", "Marram");
    await editRecord(admin, { id: edited.id, fields: given({ subject: "Sand" }) });
    await editRecord(admin, { id: withdrawn.id, state: "WITHDRAWN" });
    const found = (await db().record.findMany()).filter(
      ({ state, mergedIntoId }) => state !== "WITHDRAWN" && !mergedIntoId,
    );
    const unaided = found.filter(({ state, verified }) => state === "ACCEPTED" && verified.length === 0);
    const titles = unaided.flatMap((row) => allTexts(valuesOf(row)).title);
    expect(["Dunes", "Reeds", "Marram"].filter((title) => titles.includes(title))).toEqual(["Marram"]);
    expect((await evaluate(admin, { byLine: false })).unaided).toBe(unaided.length / found.length);
  });

  test("a record that a bulk change no longer suits is skipped alone, and counted", async () => {
    const ids = [await create({ title: "Dated meanwhile", date: "1990" }), await create({ title: "Undated" })];
    const act = { act: "operate", operation: { kind: "add", field: "date", values: ["1991"] }, person: "Someone" };
    expect(await finished(beginBulkChange(admin, "Dated", ids, act))).toMatchObject({ skipped: 1 });
    expect(await Promise.all(ids.map(record))).toMatchObject([{ date: ["1990"] }, { date: ["1991"] }]);
  });

  test("rows are filled in after a re-reading, but not over what a person typed since", async () => {
    const [reread, edited] = [await read("reread", "As read"), await read("edited", "As read")];
    const rows = Object.fromEntries(
      [reread, edited].map(({ id, version }) => [id, { version, fields: { title: ["From the sheet"] } }]),
    );
    await read("reread", "As read again");
    await editRecord(admin, { id: edited.id, fields: given({ title: "Typed" }) });
    const act = { act: "fill", rows, person: "Someone" };
    expect(await finished(beginBulkChange(admin, "Filled", Object.keys(rows), act))).toMatchObject({ skipped: 1 });
    expect([(await record(reread.id)).title, (await record(edited.id)).title]).toEqual([["From the sheet"], ["Typed"]]);
  });

  test("a re-reading since the export makes no row stale, and is not taken back by it", async () => {
    const { id, version } = await read("exported", "As exported");
    await read("exported", "As read again");
    const sheet = await addSpreadsheet(admin, [
      Buffer.from(`id,version,title,date\n${id},${version},As exported,1987\n`),
    ]);
    await finished(applySpreadsheet(admin, sheet));
    expect(await record(id)).toMatchObject({ title: ["As read again"], date: ["1987"], verified: ["date"] });
  });

  test("a spreadsheet is kept overnight, and then removed", async ({ onTestFinished }) => {
    const today = vi.spyOn(Date.prototype, "getUTCDay");
    onTestFinished(() => today.mockRestore());
    const sendOn = (day) => (today.mockReturnValue(day), addSpreadsheet(admin, [Buffer.from(`id,title\nx,${day}\n`)]));
    const first = await sendOn(6);
    await sendOn(0);
    expect((await previewSpreadsheet(admin, first)).rowCount).toBe(1);
    await sendOn(1);
    today.mockReturnValue(6);
    await expect(previewSpreadsheet(admin, first)).rejects.toThrow(/no such spreadsheet/);
  });

  test("no undo takes a stamp away or opens its files", async () => {
    const { id } = await read("stamped", "Unstamped");
    await read("stamped", "Stamped", { restriction: "CONFIDENTIAL" });
    await undoLatest(id);
    const closed = { title: ["Unstamped"], restriction: "CONFIDENTIAL", filesPublic: false, state: "NEEDS_REVIEW" };
    expect(await record(id)).toMatchObject(closed);
  });

  test("undoing a record's creation withdraws it whole, and that can be undone", async () => {
    const id = await create({ title: "Made by mistake" });
    await undoLatest(id);
    expect(await record(id)).toMatchObject({ title: ["Made by mistake"], state: "WITHDRAWN" });
    await undoLatest(id);
    expect((await record(id)).state).toBe("APPROVED");
  });

  /** Gives a page's document, and the way to store its listing. */
  async function carPage(path, ads) {
    const { library } = admin;
    const bytes = Buffer.from(`<!-- ${path} --><p>${ads.map((ad, at) => `${ad}. 555-010${at}`).join("<hr>")}`);
    const listing = await readPage(library, { ontology: "car-ads" }, { url: "file:///ads", bytes }, async () => {});
    const original = await storeOriginal(library, [bytes]);
    const documentId = await transaction(library, (tx) => admitPage(tx, path, original));
    const item = { id: "", path, import: await startImport(admin, "shelf") };
    return { documentId, store: () => storeListing(library, item, [{ documentId, listing }]) };
  }
  const ADS = ["1998 Honda Accord, $4,500", "2001 Ford Taurus, $5,200", "1994 Saab 900, $900"];

  test("two saved pages of one name that two workers store at once are two listings", async () => {
    const others = ["2005 Toyota Camry, $7,100", "1987 Volvo 240, $1,300", "2003 Mazda Miata, $6,400"];
    const pages = [await carPage("index.html", ADS), await carPage("index.html", others)];
    await Promise.all(pages.map(({ store }) => store()));
    const listings = await db().listing.findMany({
      where: { address: { startsWith: "index.html" } },
      include: { sources: true },
    });
    expect(listings.map(({ sources }) => sources.length)).toEqual([3, 3]);
  });

  test.each(["ads", "https://cars.example/ads"])(
    "%s, stored by two workers at once, has each record once until undone",
    async (path) => {
      const { documentId, store } = await carPage(path, ADS);
      await Promise.all([store(), store()]);
      const ids = (await db().source.findMany({ where: { documentId } })).map(({ recordId }) => recordId);
      expect(ids).toHaveLength(3);
      await undoLatest(ids[0]);
      expect(await states(ids)).toEqual(ids.map(() => "WITHDRAWN"));
      const records = await Promise.all(ids.map((id) => record(id)));
      expect(records.flatMap(({ Make }) => Make).toSorted()).toEqual(["Ford", "Honda", "Saab"]);
    },
  );

  test("a listing that another worker makes while this one looks for its home is not made twice", async () => {
    const { id: collectionId } = await createCollection(admin, { slug: "raced", name: "Raced" });
    const interrupted = db().$extends({
      query: {
        listing: {
          async findMany({ args, query }) {
            const found = await query(args);
            await db().listing.createMany({
              data: { collectionId, address: "ads", ontology: "car-ads", readAt: new Date(), discarded: [] },
              skipDuplicates: true,
            });
            return found;
          },
        },
      },
    });
    const home = await homeOf(interrupted, { collectionId, path: "ads", listingId: null, records: [] });
    expect(home.address).toBe("ads");
  });

  test("two reviewers are given different records, until there are no others", async () => {
    const { id } = await createCollection(admin, { slug: "queue", name: "Queue" });
    for (const key of "abcd") {
      const { id: recordId } = await read(key, key, { confidence: 0.5 });
      await db().record.update({ where: { id: recordId }, data: { collectionId: id } });
    }
    const queueOf = async (userId) =>
      (await reviewQueue({ ...admin, userId }, { collection: "queue" }, 2)).map((one) => one.id);
    const [first, second] = [await queueOf("one"), await queueOf("another")];
    expect(new Set([...first, ...second]).size).toBe(4);
    expect(await queueOf("one")).toEqual(first);
    expect(await queueOf("a third")).toHaveLength(2);
  });

  test("a field's doubt is not repeated among its record's general ones, be it a code or a sentence", () => {
    const loose = { code: "listing-loose-value" };
    const values = { title: [{ doubts: [loose] }], date: [{ doubts: ["It is smudged."] }] };
    const doubts = [{ ...loose, about: "title" }, "The date: It is smudged.", { code: "listing-gone" }, "It is torn."];
    expect(generalDoubts(doubts, [{ values }])).toEqual(["It is no longer on its listing.", "It is torn."]);
  });

  describe("a class", () => {
    const made = reports(6, { style: "bulletin" });
    let ids, classId, importId;
    const bring = async (some) => {
      for (const { name, pdf } of some) await addFile(admin, { importId, path: name, bytes: [await pdf()] });
      await settled();
    };
    const taught = () => db().class.findUniqueOrThrow({ where: { id: classId } });

    beforeAll(async () => {
      ({ id: importId } = await startImport(admin, "shelf"));
      await bring(made.slice(0, 5));
      const sources = await db().source.findMany({ where: { kind: "FILE" }, orderBy: { key: "asc" } });
      ids = sources.map(({ recordId }) => recordId);
      ({ classId } = await record(ids[0]));
    });

    restoreAfterEach(admin);

    test("is taught by an edit that commits after its job has started", async () => {
      let teaching;
      await transaction(admin.library, async (tx) => {
        await writeRecords(tx, {
          ids: [ids[0]],
          changeSet: { summary: "Edited", actor: "Someone" },
          change: (draft) => withTexts(draft, "title", [made[0].truth.title], "Someone"),
        });
        // As though a job had been waiting, so that this edit added none.
        await tx.db.$executeRaw`DELETE FROM pgboss.job WHERE name = 'teach'`;
        teaching = teachClass(admin.library, classId, new AbortController().signal);
        await sleep(200);
      });
      await teaching;
      expect((await taught()).templateId).not.toBeNull();
    });

    test("keeps its corrections as examples after a bulk edit of many more", async () => {
      await editRecord(admin, { id: ids[0], fields: given({ title: made[0].truth.title }) });
      await settled();
      // Further records of one of its documents stand for a large class.
      const { documentId, extraction } = await db().source.findFirstOrThrow({ where: { recordId: ids[4] } });
      const home = { collectionId: (await createCollection(admin, { slug: "many", name: "Many" })).id };
      const copies = Array.from({ length: 45 }, (_, at) => ({
        kind: "FILE",
        key: `${at}`,
        documentId,
        extraction,
        home,
      }));
      const written = await transaction(admin.library, (tx) =>
        catalogueSources(tx, { summary: "Read", actor: "Recto" }, copies),
      );
      const many = written.map(({ id }) => id);
      await finished(applyOperation(admin, many, { kind: "set", field: "publisher", values: ["Bulk Press"] }));
      await settled();
      expect((await tellingRecords(admin.library, classId))[0].recordId).toBe(ids[0]);
      const { xml } = await db().template.findUniqueOrThrow({ where: { id: (await taught()).templateId } });
      expect(xml).toMatch(/<title/);
      expect(xml).not.toMatch(/<publisher/);
    });

    test("is approved without what was found wrong or sent to review, and so is its import", async () => {
      await editRecord(admin, { id: ids[1], state: "NEEDS_REVIEW" });
      const expected = ["APPROVED", "NEEDS_REVIEW", "NEEDS_REVIEW", "APPROVED", "APPROVED"];
      await finished(approveClass(admin, classId, [ids[2]]));
      expect(await states(ids)).toEqual(expected);
      expect(await finished(approveImport(admin, importId))).toMatchObject({ skipped: 2 });
      expect(await states(ids)).toEqual(expected);
    });

    test("keeps its members when its title page is set, and gives that page to later ones", async () => {
      expect(await setTitlePage(admin, { classId }, 2)).toBe(5);
      await settled();
      await bring(made.slice(5));
      expect(await db().document.findMany({ where: { pageCount: { not: null } } })).toMatchObject(
        made.map(() => ({ classId, titlePage: 2, state: "CATALOGUED" })),
      );
    });
  });
});
