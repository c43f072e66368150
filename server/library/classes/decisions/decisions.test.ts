import { beforeAll, expect, test } from "vitest";
import { useLibrary } from "../../../../e2e/testing/library.ts";
import { reports } from "../../../../e2e/testing/made-up/reports.ts";
import { restoreAfterEach } from "../../../../e2e/testing/restoring.ts";
import { onOneDatabase } from "../../../../e2e/testing/suites.ts";
import { listChangeSets } from "../../records/history/history.ts";
import { undoChangeSet } from "../../records/history/undo.ts";
import { findClass } from "../classes.ts";
import { saveTemplate, switchTemplate, useTemplate } from "../templates/templates.ts";
import { Shelf } from "../testing/shelf.ts";
import { mergeClasses, moveDocuments, renameClass, setTitlePage } from "./arranging.ts";
import { decisionOf } from "./decide.ts";

const stating = (press) => `<structdef><publisher><constant>${press}</constant></publisher></structdef>`;

onOneDatabase([], "class decisions", (environment) => {
  const admin = useLibrary(environment);
  const shelf = new Shelf(admin);
  const bulletins = reports(4, { style: "bulletin" });
  const memos = reports(2, { style: "memo", seed: 20 });
  const [thesis] = reports(1, { style: "thesis", seed: 30 });
  const move = async (made, to) => shelf.decided(moveDocuments(admin, await shelf.documentIds(made), to));
  const publisher = async () => (await shelf.record(bulletins[3])).texts.publisher;
  const pages = async (made) => (await Promise.all(made.map((one) => shelf.document(one)))).map((one) => one.titlePage);
  let bulletin, memo;

  beforeAll(async () => {
    await shelf.bring([...bulletins, ...memos, thesis]);
    [bulletin, memo] = await shelf.classIds([bulletins[0], memos[0]]);
  });

  restoreAfterEach(admin);

  test("a renaming is in history, and its undoing can be undone", async () => {
    const { name } = await findClass(admin, memo);
    const renaming = await shelf.decided(renameClass(admin, memo, "Memos"));
    expect((await listChangeSets(admin, { limit: 1 }))[0]).toMatchObject({
      summary: `Renamed the class “${name}” to “Memos”`,
      actor: admin.name,
    });
    const undo = await shelf.undo(renaming);
    expect(await findClass(admin, memo)).toMatchObject({ name, named: false });
    await expect(shelf.undo(renaming)).rejects.toThrow(/undone already/);
    await shelf.undo(undo);
    expect(await findClass(admin, memo)).toMatchObject({ name: "Memos", named: true });
  });

  test("decisions are undone from the last to the first, and one that changes nothing is not listed", async () => {
    const { name } = await findClass(admin, memo);
    const first = await shelf.decided(renameClass(admin, memo, "First"));
    const second = await shelf.decided(renameClass(admin, memo, "Second"));
    expect((await shelf.decided(renameClass(admin, memo, "Second"))).id).toBe(second.id);
    await expect(shelf.undo(first)).rejects.toThrow(/changed again since/);
    await shelf.undo(second);
    await shelf.undo(first);
    expect((await findClass(admin, memo)).name).toBe(name);
  });

  test("no two classes get one name, by a split, by a person or by an undo", async () => {
    const { name } = await findClass(admin, bulletin);
    const split = await move(bulletins.slice(2), "new");
    expect((await findClass(admin, split.classId)).name).toMatch(new RegExp(`^${name}, like “`));
    await expect(renameClass(admin, split.classId, name.toUpperCase())).rejects.toThrow(/Another class is called/);
    const renaming = await shelf.decided(renameClass(admin, bulletin, "Bulletins"));
    const taking = await shelf.decided(renameClass(admin, split.classId, name));
    await shelf.undo(renaming);
    expect((await findClass(admin, bulletin)).name).toBe(`${name} (2)`);
    for (const decision of [taking, split]) await shelf.undo(decision);
  });

  test("a cataloguer cannot undo one", async () => {
    const { id } = await shelf.decided(renameClass(admin, memo, "Memoranda"));
    await expect(undoChangeSet({ ...admin, role: "CATALOGUER" }, id)).rejects.toThrow(/admin role/);
  });

  test("a document with no class is given one and read with its template, until that is undone", async () => {
    const { texts } = await shelf.record(thesis);
    const saving = await shelf.decided(saveTemplate(admin, memo, stating("Memo Press")));
    const moving = await move([thesis], { classId: memo });
    expect(await shelf.record(thesis)).toMatchObject({ classId: memo, texts: { publisher: ["Memo Press"] } });
    await shelf.undo(moving);
    expect(await shelf.record(thesis)).toMatchObject({ classId: null, texts });
    expect((await shelf.document(thesis)).pinned).toBe(false);
    await shelf.undo(saving);
    expect(await shelf.liveFor(memos[0])).toBeNull();
  });

  test("undoing a move skips a document that was moved again, and counts it", async () => {
    const first = await move(bulletins.slice(0, 2), { classId: memo });
    const second = await move([bulletins[0]], "none");
    expect(await shelf.undo(first)).toMatchObject({ skipped: 1 });
    expect(await shelf.classIds(bulletins.slice(0, 2))).toEqual([null, bulletin]);
    await shelf.undo(second);
    await shelf.undo(first);
    expect(await shelf.classIds(bulletins.slice(0, 2))).toEqual([bulletin, bulletin]);
  });

  test("a merge is undone, but not while its class is merged into a third", async () => {
    const founding = await move([thesis], "new");
    const merging = await shelf.decided(mergeClasses(admin, bulletin, memo));
    expect(await shelf.classIds(memos)).toEqual([bulletin, bulletin]);
    const later = await shelf.decided(mergeClasses(admin, founding.classId, bulletin));
    expect((await findClass(admin, memo)).id).toBe(founding.classId);
    await expect(shelf.undo(merging)).rejects.toThrow(/later change first/);
    for (const decision of [later, merging, founding]) await shelf.undo(decision);
    expect(await shelf.classIds([...memos, bulletins[0], thesis])).toEqual([memo, memo, bulletin, null]);
    expect((await findClass(admin, memo)).id).toBe(memo);
  });

  test("undoing a split brings back those that joined the new class by themselves, and its id redirects", async () => {
    const split = await move(memos, "new");
    const newcomers = reports(1, { style: "memo", seed: 25 });
    await shelf.bring(newcomers);
    const all = [...memos, ...newcomers];
    expect(await shelf.classIds(all)).toEqual(all.map(() => split.classId));
    const undo = await shelf.undo(split);
    expect(await shelf.classIds(all)).toEqual(all.map(() => memo));
    expect((await findClass(admin, split.classId)).id).toBe(memo);
    const redo = await shelf.undo(undo);
    expect(await shelf.classIds(all)).toEqual(all.map(() => split.classId));
    await shelf.undo(redo);
  });

  test("the new class outlasts the undoing of its split if a person has put another document in it", async () => {
    const split = await move([bulletins[0]], "new");
    const moving = await move([thesis], { classId: split.classId });
    expect(decisionOf(await shelf.undo(split)).skipped).toEqual(["mergedIntoId"]);
    expect(await shelf.classIds([bulletins[0], thesis])).toEqual([bulletin, split.classId]);
    await shelf.undo(moving);
  });

  test("a class's title page is undone, for later members too, but not for one that has its own since", async () => {
    const setting = await shelf.decided(setTitlePage(admin, { classId: bulletin }, 2));
    const newcomers = reports(1, { style: "bulletin", seed: 10 });
    await shelf.bring(newcomers);
    const all = [...bulletins, ...newcomers];
    expect(await pages(all)).toEqual([2, 2, 2, 2, 2]);
    const [documentId] = await shelf.documentIds(bulletins);
    const single = await shelf.decided(setTitlePage(admin, { documentId }, 1));
    expect(await shelf.undo(setting)).toMatchObject({ skipped: 1 });
    expect(await pages(all)).toEqual([1, 1, 1, 1, 1]);
    for (const one of all)
      expect(await shelf.record(one)).toMatchObject({ classId: bulletin, texts: { title: [one.truth.title] } });
    expect((await findClass(admin, bulletin)).titlePage).toBeNull();
    await shelf.undo(single);
    await shelf.undo(setting);
    expect(await shelf.document(bulletins[0])).toMatchObject({ titlePage: 1, titlePageChosen: false });
  });

  test("saving a template and making one live are undone, with what they read", async () => {
    const before = await publisher();
    const first = await shelf.decided(saveTemplate(admin, bulletin, stating("First Press")));
    const { id } = await shelf.liveFor(bulletins[0]);
    const second = await shelf.decided(saveTemplate(admin, bulletin, stating("Second Press")));
    const back = await shelf.decided(useTemplate(admin, id));
    const seen = [await publisher()];
    for (const decision of [back, second, first]) seen.push(await shelf.undo(decision).then(publisher));
    expect(seen).toEqual([["First Press"], ["Second Press"], ["First Press"], before]);
  });

  test("undoing a saved template leaves it off if it was switched off since, and says so", async () => {
    const saving = await shelf.decided(saveTemplate(admin, bulletin, stating("Third Press")));
    const switching = await shelf.decided(switchTemplate(admin, bulletin, false));
    expect(decisionOf(await shelf.undo(saving)).skipped).toEqual(["off"]);
    await shelf.undo(switching);
    expect(await findClass(admin, bulletin)).toMatchObject({ templateOff: false, templateId: null });
  });

  test("what was learned behind a person's template goes live when that is undone", async () => {
    const saving = await shelf.decided(saveTemplate(admin, bulletin, stating("Fourth Press")));
    await shelf.correct(bulletins[0]);
    expect((await shelf.liveFor(bulletins[0])).learned).toBe(false);
    await shelf.undo(saving);
    expect((await shelf.liveFor(bulletins[0])).exampleIds).toEqual([(await shelf.record(bulletins[0])).id]);
  });
});
