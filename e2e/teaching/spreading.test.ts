import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { restartAsOlder } from "../testing/made-up/older-reader.ts";
import { filesOf, reports, saved } from "../testing/made-up/reports.ts";
import { restoreAfterEach } from "../testing/restoring.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
const made = reports(7, { style: "bulletin" });
const WRITTEN = JSON.stringify("<structdef><publisher><constant>Written Press</constant></publisher></structdef>");
let firstIds, ids, classId;

async function bring(some) {
  const items = await server.import("shelf", await filesOf(some));
  return some.map(({ name }) => items[name].recordId);
}
const record = (id) =>
  server.ask(
    `{ record(id: "${id}") { state confidence publisher creators fields { name verified values { text } } } }`,
  );
const records = (some = ids) => Promise.all(some.map(record));
const publishers = async (some) => (await records(some)).map(({ publisher }) => publisher);
const versions = async () => (await server.ask(`{ class(id: "${classId}") { templates { live xml } } }`)).templates;
const live = async () => (await versions()).find((version) => version.live)?.xml;

/** Gives the change set's id, once all that follows from it is done. */
async function change(mutation, token?) {
  const { id } = await server.ask(`mutation { ${mutation} { id } }`, {}, token);
  await server.settled();
  return id;
}
const undo = (id, token?) => change(`undo(id: "${id}")`, token);
async function undoAll(...changeSets) {
  for (const id of changeSets.toReversed()) await undo(id);
}
const operating = (some, operation) => `selection: { ids: ${JSON.stringify(some)} }, operation: { ${operation} }`;
const operate = (some, operation) => change(`applyOperation(${operating(some, operation)})`);
const setting = (value) => `classId: "${classId}", field: "publisher", value: "${value}"`;

async function edit(at, values, more = "") {
  await server.edit(ids[at], values, more);
  const { history } = await server.ask(`{ record(id: "${ids[at]}") { history { changeSet { id actor } } } }`);
  await server.settled();
  return history.find(({ changeSet }) => changeSet.actor !== "Recto").changeSet.id;
}
function correct(at) {
  const { title, creators, date, identifiers } = made[at].truth;
  return edit(at, { title: [title], creator: creators, date: [date], identifier: identifiers }, "confirm: true");
}
async function tickPublic() {
  const before = await server.ask('{ collection(slug: "shelf") { public } }');
  await server.ask(`mutation { updateCollection(slug: "shelf", input: { public: ${!before.public} }) { slug } }`);
  await server.settled();
}
const sheetOf = (some) =>
  `id,title\n${some.map((at) => `${ids[at]},${made[at].truth.title.toUpperCase()}\n`).join("")}`;
async function upload(text) {
  return (await (await server.fetch("/spreadsheets", { method: "POST", body: text })).json()).id;
}

beforeAll(async () => {
  await server.collection("shelf", false);
  firstIds = await bring(made.slice(0, 6));
  classId = (await server.ask(`{ record(id: "${firstIds[0]}") { class { id } } }`)).class.id;
});
beforeEach(() => {
  ids = [...firstIds];
});
restoreAfterEach(server);

describe("a bulk change", () => {
  test("teaches nothing, then or at a later lesson, and its values outlast the lesson", async () => {
    const before = await records(ids.slice(2));
    const bulk = [
      await operate(ids.slice(0, 2), 'kind: SET, field: "publisher", values: ["Bulk Press"]'),
      await operate(ids.slice(0, 2), 'kind: SET, field: "date", values: []'),
    ];
    expect([await versions(), await records(ids.slice(2))]).toEqual([[], before]);
    const correction = await correct(2);
    const learned = await live();
    expect(learned).toMatch(/<date/);
    expect((await publishers()).map((text) => text === "Bulk Press")).toEqual([true, true, false, false, false, false]);
    await undoAll(...bulk, correction);
    await correct(2);
    expect(await live()).toBe(learned);
  });

  test("of an example takes nothing from what that teaches", async () => {
    await correct(0);
    const before = await versions();
    await operate([ids[0]], 'kind: SET, field: "title", values: ["Printed nowhere"]');
    expect(await versions()).toEqual(before);
    await edit(1, { subject: ["Printed nowhere"] });
    expect(await live()).toMatch(/<title/);
  });

  test("is refused if the records have changed since its preview", async () => {
    const adding = operating(ids.slice(0, 2), 'kind: ADD, field: "coverage", values: ["The Sound"]');
    const preview = () => server.ask(`{ previewOperation(${adding}) { digest } }`);
    const stale = await preview();
    await operate([ids[0]], 'kind: ADD, field: "coverage", values: ["The Fens"]');
    await expect(change(`applyOperation(${adding}, digest: "${stale.digest}")`)).rejects.toThrow(/^CONFLICT.*preview/);
    await change(`applyOperation(${adding}, digest: "${(await preview()).digest}")`);
  });

  test("of one name verifies that name, and its byline is no truth", async () => {
    const [first] = (await record(ids[0])).creators;
    const added = await operate([ids[0]], 'kind: ADD, field: "creator", values: ["Moss, Ivo"]');
    const unified = await operate(ids, `kind: UNIFY, field: "creator", values: ["${first}"], with: "Quill, Ada"`);
    const { fields } = await server.ask(
      `{ record(id: "${ids[0]}") { fields { name verified partlyVerified values { text verified } } } }`,
    );
    const { values, ...field } = fields.find(({ name }) => name === "creator");
    expect(field).toMatchObject({ verified: false, partlyVerified: true });
    expect(values.filter(({ verified }) => verified).map(({ text }) => text)).toEqual(["Quill, Ada", "Moss, Ivo"]);
    expect(await server.ask("{ evaluation { records } }")).toEqual({ records: 0 });
    await correct(1);
    const amended = (await record(ids[0])).creators;
    await undoAll(added, unified);
    const others = (await record(ids[0])).creators.filter((name) => name !== first);
    expect(amended.toSorted()).toEqual(["Quill, Ada", "Moss, Ivo", ...others].toSorted());
  });
});

describe("a spreadsheet", () => {
  test("says what it will teach, and teaches", async () => {
    const id = await upload(sheetOf([0, 1]));
    expect(
      await server.ask(`{ previewSpreadsheet(id: "${id}") { lessons { class { id } rows otherRecords } } }`),
    ).toEqual({ lessons: [{ class: { id: classId }, rows: 2, otherRecords: 4 }] });
    const applied = await change(`applySpreadsheet(id: "${id}")`);
    expect(await live()).toMatch(/<title/);
    await undo(applied);
    expect(await live()).toBeUndefined();
  });

  test("can be applied without teaching, from the command line too", async () => {
    const [file] = saved({ "titles.csv": sheetOf([0, 1]) });
    expect((await server.run("update", file)).err).toMatch(/2 of the rows will teach .* 4 of its other records/);
    await server.run("update", file, "--apply", "--no-teach");
    await server.settled();
    const title = { name: "title", verified: true, values: [{ text: made[0].truth.title.toUpperCase() }] };
    expect([(await record(ids[0])).fields[0], await live()]).toEqual([title, undefined]);
  });
});

describe("undoing a correction", () => {
  test("leaves no template if it was the only one, through writes and a restart, and can be undone", async () => {
    const before = await records();
    const correction = await correct(0);
    const taught = [await live(), await records()];
    expect(await records(ids.slice(1))).not.toEqual(before.slice(1));
    const undoing = await undo(correction);
    expect([await live(), await records()]).toEqual([undefined, before]);
    const { templates } = await server.ask(`{ class(id: "${classId}") { templates { retracted } } }`);
    expect(templates[0]).toEqual({ retracted: true });
    await tickPublic();
    await server.stop();
    await server.start();
    expect([await live(), await records()]).toEqual([undefined, before]);
    await undo(undoing);
    expect([await live(), await records()]).toEqual(taught);
  });

  test("leaves the class as the other corrections alone would, in whichever order they are undone", async () => {
    const before = await records();
    const alone = await correct(1);
    const expected = [await live(), await records()];
    await undo(alone);
    const another = await edit(0, { date: [made[0].truth.date] });
    const correction = await correct(1);
    expect(await live()).not.toBe(expected[0]);
    await undo(another);
    expect([await live(), await records()]).toEqual(expected);
    await undo(await edit(2, { date: [made[2].truth.date] }));
    expect([await live(), await records()]).toEqual(expected);
    await undo(correction);
    expect([await live(), await records()]).toEqual([undefined, before]);
  });
});

test("an undone reading of a class does not come back when its records are written again", async () => {
  const before = await records();
  await change(`saveTemplate(classId: "${classId}", xml: ${WRITTEN})`);
  expect(await publishers()).toContain("Written Press");
  const [reading] = (await server.ask("{ changeSets(first: 1) { nodes { id } } }")).nodes;
  await undo(reading.id);
  await tickPublic();
  expect(await records()).toEqual(before);
});

describe("a constant", () => {
  test("changes what its preview shows and nothing else, until a cataloguer undoes it", async () => {
    const { token } = await server.person("CATALOGUER", "another@example.org");
    await operate([ids[0]], 'kind: SET, field: "publisher", values: ["Own Press"]');
    const [before, templates] = [await records(), await versions()];
    const preview = await server.ask(`{ previewConstant(${setting("Tide Press")}) { count digest } }`, {}, token);
    const set = await change(`setConstant(${setting("Tide Press")}, digest: "${preview.digest}")`, token);
    expect([preview.count, await server.ask(`{ changeSet(id: "${set}") { count } }`)]).toEqual([5, { count: 5 }]);
    expect(await publishers()).toEqual(["Own Press", ...Array(5).fill("Tide Press")]);
    const rest = ({ state, confidence, fields }) => [
      state,
      confidence,
      fields.filter(({ name }) => name !== "publisher"),
    ];
    expect([(await records()).map(rest), await versions()]).toEqual([before.map(rest), templates]);
    await undo(set, token);
    await tickPublic();
    expect(await records()).toEqual(before);
    await expect(undo(set)).rejects.toThrow(/^CONFLICT.*undone already/);
    const again = await change(`setConstant(${setting("Tide Press")})`);
    await expect(undo(set), "after the same was decided anew").rejects.toThrow(/^CONFLICT/);
    await undo(again);
  });

  test("is no lesson when a record that has it is confirmed", async () => {
    const printed = await edit(1, { publisher: [made[1].truth.publisher] });
    const set = await change(`setConstant(${setting("Tide Press")})`);
    const correction = await correct(0);
    const { templates } = await server.ask(`{ class(id: "${classId}") { templates { live xml problems } } }`);
    expect(templates.find((version) => version.live)).toMatchObject({
      xml: expect.stringMatching(/<title/),
      problems: [],
    });
    await undoAll(printed, set, correction);
    expect(await publishers()).not.toContain("Tide Press");
  });

  test("reaches newcomers and a class that is split off, and outlasts lessons and a person's template", async () => {
    await change(`setConstant(${setting("Tide Press")})`);
    ids.push(...(await bring(made.slice(6))));
    await undo(await edit(0, { title: [made[0].truth.title] }));
    const lastDecision = async () =>
      (await server.ask("{ changeSets { nodes { id actor } } }")).nodes.find(({ actor }) => actor !== "Recto").id;
    await change(`saveTemplate(classId: "${classId}", xml: ${WRITTEN})`);
    const { document } = await server.ask(`{ record(id: "${ids[6]}") { document { id } } }`);
    await change(`splitClass(documentIds: ["${document.id}"])`);
    expect(await publishers()).toEqual(Array(7).fill("Tide Press"));
    const split = await lastDecision();
    await change(`setConstant(${setting("")})`);
    expect((await publishers()).slice(5)).toEqual(["Written Press", "Tide Press"]);
    const { class: half } = await server.ask(`{ record(id: "${ids[6]}") { class { id } } }`);
    await change(`mergeClasses(keep: "${classId}", other: "${half.id}")`);
    expect(await publishers()).toEqual(Array(7).fill("Written Press"));
    await undo(await lastDecision());
    expect((await publishers())[6]).toBe("Tide Press");
    await undo(split);
    expect(await publishers()).toEqual(Array(7).fill("Written Press"));
  });

  test.each([
    ['field: "title", value: "One for all"', /^BAD_INPUT.*publisher, type/],
    [`field: "rights", value: "${"x".repeat(2001)}"`, /^BAD_INPUT.*longer than/],
    ['field: "rights"', /^CONFLICT.*no constant rights/],
    ['field: "rights", value: "Open", digest: "of another preview"', /^CONFLICT.*preview/],
  ])("is refused with its cause (%#)", async (given, cause) => {
    await expect(change(`setConstant(classId: "${classId}", ${given})`)).rejects.toThrow(cause);
  });
});

needing(["chromium"], "in the browser", () => {
  const tab = useTab(server, "CATALOGUER");

  test("a constant is previewed, set and undone, and a spreadsheet is kept from teaching", async () => {
    const { page } = tab;
    await page.goto(`/work/classes/${classId}`);
    const card = page.getByRole("region", { name: "The same for the whole class" });
    await card.getByLabel("Value").fill("Page Press");
    await card.getByRole("button", { name: "Preview" }).click();
    await card.getByText("6 records will change").waitFor();
    await card.getByRole("button", { name: "Set it for the class" }).click();
    await card.getByRole("button", { name: "Clear Publisher" }).waitFor();
    await card.getByRole("button", { name: "Undo" }).click();
    await card.getByText(/^Undone/).waitFor();
    expect(await publishers()).not.toContain("Page Press");

    // One that changes no record now would still reach those to come.
    await operate(ids, 'kind: SET, field: "rights", values: ["Their own"]');
    await change(`setConstant(classId: "${classId}", field: "rights", value: "For newcomers")`);
    await page.goto("/work/history");
    await page.getByRole("row", { name: "For newcomers" }).getByRole("button", { name: "Undo" }).click();
    await page.getByRole("row", { name: /Undone: .*For newcomers/ }).waitFor();

    await page.goto("/work/spreadsheets", { waitUntil: "networkidle" });
    await page.locator("input[type=file]").setInputFiles(saved({ "titles.csv": sheetOf([2, 3]) }));
    await page.getByText("4 other records of that class may be read again").waitFor();
    await page.getByLabel("Teach the class").uncheck();
    await page.getByRole("button", { name: "Apply the changes" }).click();
    await page.getByText("without teaching: 2 records").waitFor();
    await server.settled();
    expect(await live()).toBeUndefined();
  });
});

test("undoing a correction gives back what an older reader had read", async () => {
  await restartAsOlder(server);
  const before = await records();
  const correction = await correct(0);
  expect(await records(ids.slice(1))).not.toEqual(before.slice(1));
  await undo(correction);
  await tickPublic();
  expect(await records()).toEqual(before);
});
