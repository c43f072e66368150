import { beforeAll, expect, onTestFinished, test, vi } from "vitest";
import { useLibrary } from "../../../../e2e/testing/library.ts";
import { reports } from "../../../../e2e/testing/made-up/reports.ts";
import "../../../../e2e/testing/suites.ts";
import { restoreAfterEach } from "../../../../e2e/testing/restoring.ts";
import { useQuickDatabase } from "../../../../e2e/testing/suites.ts";
import { editRecord } from "../../records/edit.ts";
import { changesIn, listChangeSets } from "../../records/history/history.ts";
import { setConstant } from "../constants.ts";
import { moveDocuments, setTitlePage } from "../decisions/arranging.ts";
import { saveTemplate, switchTemplate, useTemplate } from "../templates/templates.ts";
import { visibleObjections } from "../templates/versions.ts";
import { Shelf } from "../testing/shelf.ts";
import { keptOutOf, lessonOf } from "./lessons.ts";

const admin = useLibrary(useQuickDatabase());
const shelf = new Shelf(admin);
const bulletins = reports(6, { style: "bulletin" });
const memos = reports(5, { style: "memo", seed: 20 });
const surveys = reports(5, { style: "survey", seed: 40 });
const theses = reports(4, { style: "thesis", seed: 60 });
const keptOut = async (report) => keptOutOf(admin, await shelf.classOf(report));

/** Gives the requests that the learner gets during this test. With `instead`, it comes to the template that that gives. */
function watchLearner(instead?) {
  const { pool } = admin.library;
  const [run, requests] = [pool.run.bind(pool), []];
  const spy = vi.spyOn(pool, "run").mockImplementation(async (task, input, ...more) => {
    if (task === "learnAndTry") requests.push(input);
    if (task !== "learnAndTry" || !instead) return run(task, input, ...more);
    const xml = instead();
    return { xml, problems: [], ...(await run("tryTemplate", { ...input, template: xml })) };
  });
  onTestFinished(() => spy.mockRestore());
  return requests;
}

beforeAll(() => shelf.bring([...bulletins, ...memos, ...surveys, ...theses]));

restoreAfterEach(admin);

test("a version that misreads its example is kept out of use, and says where", async () => {
  const before = await shelf.record(memos[1]);
  watchLearner(() => "<structdef><title><begin>last(any)</begin></title></structdef>");
  await shelf.correct(memos[0]);
  const { cause, version } = await keptOut(memos[0]);
  expect([cause, version.objections]).toMatchObject([
    "misreads",
    [{ file: memos[0].name, field: "title", verified: [memos[0].truth.title] }],
  ]);
  expect([await shelf.liveFor(memos[0]), await shelf.record(memos[1])]).toEqual([null, before]);

  // A member is not told what it misread in a record that has been withdrawn.
  const { id } = await shelf.record(memos[0]);
  const shownTo = async (role) => (await visibleObjections({ ...admin, role }, version)).length;
  await editRecord(admin, { id, state: "WITHDRAWN" });
  expect([await shownTo("MEMBER"), await shownTo("CATALOGUER")]).toEqual([0, 1]);
  await editRecord(admin, { id, state: "APPROVED" });
  expect(await shownTo("MEMBER")).toBe(1);
});

test("a date that is not printed, and a title taken from elsewhere, do not stop a class from learning", async () => {
  await shelf.edit(memos[1], { date: ["1887-02"], title: [memos[1].truth.publisher] });
  for (const memo of memos.slice(2, 4)) await shelf.correct(memo);
  expect(await keptOut(memos[0])).toBeNull();
  expect((await shelf.liveFor(memos[0])).problems).toContainEqual(expect.stringMatching(/1887-02.* not on the pages/));
  expect((await shelf.record(memos[4])).texts).toMatchObject({
    title: [memos[4].truth.title],
    date: [memos[4].truth.date],
  });
});

test("a lesson counts what it sent back and changed, and a person's template keeps the learned one out", async () => {
  const { id } = await shelf.classOf(surveys[0]);
  const accepted = () => shelf.db.record.count({ where: { classId: id, state: "ACCEPTED" } });
  for (const survey of surveys.slice(0, 3)) await shelf.correct(survey);
  expect(await accepted()).toBe(2);
  const xml = `<structdef><publisher><constant>Quill Press</constant></publisher>
    <title><begin>first(any)</begin></title></structdef>`;
  await shelf.after(saveTemplate(admin, id, xml));
  const lesson = lessonOf(await shelf.classOf(surveys[0]));
  const changes = await changesIn(admin, lesson.changeSetIds[0], { offset: 0, limit: 50 });
  expect(lesson).toMatchObject({ accepted: 0, sentBack: 2, changed: changes.length });
  expect(await accepted()).toBe(0);
  await shelf.correct(surveys[3]);
  expect(await keptOut(surveys[0])).toMatchObject({ cause: "hand-written", version: { learned: true } });
});

test("a template that is switched off reads nothing, and what is learned meanwhile waits for the switch", async () => {
  const untaught = await shelf.record(bulletins[5]);
  await shelf.correct(bulletins[0]);
  await shelf.after(switchTemplate(admin, untaught.classId, false));
  await shelf.correct(bulletins[1]);
  const { texts, confidence, state } = untaught;
  expect(await shelf.record(bulletins[5])).toMatchObject({ texts, confidence, state });
  expect([await shelf.liveFor(bulletins[5]), (await keptOut(bulletins[5])).cause]).toEqual([null, "off"]);
  await shelf.after(switchTemplate(admin, untaught.classId, true));
  const live = await shelf.liveFor(bulletins[5]);
  expect([live.exampleIds.length, (await shelf.document(bulletins[5])).templateId]).toEqual([2, live.id]);
});

test("both halves of a split keep what was learned, and go on learning from the other's examples", async () => {
  for (const bulletin of bulletins.slice(0, 2)) await shelf.correct(bulletin);
  const leaving = bulletins.slice(3);
  const [{ xml, exampleIds }, before] = [await shelf.liveFor(bulletins[0]), await shelf.record(leaving[0])];
  const split = await shelf.decided(moveDocuments(admin, await shelf.documentIds(leaving), "new"));
  expect(await shelf.record(leaving[0])).toMatchObject({ classId: split.classId, texts: before.texts });
  expect((await shelf.liveFor(bulletins[0])).xml).toBe(xml);
  await shelf.correct(leaving[0]);
  expect((await shelf.liveFor(leaving[0])).exampleIds.sort()).toEqual([...exampleIds, before.id].sort());
});

test("a new title page learns again, from that page", async () => {
  await shelf.correct(theses[0]);
  const requests = watchLearner();
  const setting = await shelf.decided(setTitlePage(admin, { classId: (await shelf.classOf(theses[0])).id }, 2));
  await shelf.undo(setting);
  expect(requests.map(({ examples }) => examples[0].layout.titlePage)).toEqual([2, 1]);
});

test("rules that a person went back from stay out of use, however their record grows", async () => {
  await shelf.correct(theses[0]);
  const first = await shelf.liveFor(theses[0]);
  let reviews = 0;
  watchLearner(() => `<structdef name="${++reviews}"><lacks>coverage</lacks></structdef>`);
  await shelf.edit(theses[1], { subject: ["Moss"] });
  expect((await shelf.liveFor(theses[0])).xml).toContain("coverage");
  await shelf.after(useTemplate(admin, first.id));
  await shelf.edit(theses[2], { subject: ["Ferns"] });
  expect([(await shelf.liveFor(theses[0])).id, (await keptOut(theses[0])).cause]).toEqual([first.id, "another-chosen"]);
});

test("a reading that has changed nothing yet is not listed in history", async () => {
  const { id: classId } = await shelf.classOf(theses[0]);
  const before = await listChangeSets(admin, { limit: 5 });
  await shelf.db.changeSet.create({ data: { summary: "Read the class again", actor: "Recto", classId } });
  expect(await listChangeSets(admin, { limit: 5 })).toEqual(before);
});

test("a constant is listed in history even while it changes no record", async () => {
  const { id: classId } = await shelf.db.class.create({ data: { name: "Without members" } });
  const { id } = await setConstant(admin, { classId, field: "rights", value: "Open" });
  expect(await listChangeSets(admin, { limit: 1 })).toContainEqual(expect.objectContaining({ id }));
});

test("the learner gets at most 12 examples, and 12 members that nobody has corrected", async () => {
  const notes = reports(27, { style: "observatory", seed: 80, pages: 1 });
  await shelf.bring(notes);
  const requests = watchLearner();
  const [corrected, others] = [notes.slice(0, 14), notes.slice(14)];
  await Promise.all(corrected.map((note) => shelf.edit(note, { title: [note.truth.title] })));
  const { learnedFrom, members } = requests.at(-1);
  const shown = others.filter(({ truth }) => JSON.stringify(members).includes(truth.identifiers[0]));
  const { exampleIds } = await shelf.liveFor(notes[0]);
  expect([learnedFrom, exampleIds.length, members.length, shown.length]).toEqual([12, 12, 12, 12]);
});
