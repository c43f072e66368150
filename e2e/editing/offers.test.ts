import { beforeAll, expect, test } from "vitest";
import { seriousFaults, useTab } from "../testing/browser.ts";
import { madeUpValue, olderReading, restartAsOlder } from "../testing/made-up/older-reader.ts";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { eventually } from "../testing/recto.ts";
import { restoreAfterwards } from "../testing/restoring.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
const RIVAL = { code: "rival", text: "Words from page two" };
const offered = {
  publisher: [madeUpValue("Perhaps Press", { doubts: [RIVAL] })],
  subject: [madeUpValue("Perhaps tides"), madeUpValue("Perhaps moss")],
};
let ids;

const ask = (id, fields, token?) => server.ask(`{ record(id: "${id}") { ${fields} } }`, {}, token);

beforeAll(async () => {
  await server.collection("reports");
  const items = await server.import(
    "reports",
    await filesOf([...reports(1, { style: "memo" }), ...reports(1, { style: "thesis" })]),
  );
  ids = Object.values(items).map(({ recordId }) => recordId);
  await restartAsOlder(server, (name) => ({
    ...olderReading(name),
    values: { title: [madeUpValue(`Misread ${name}`, { doubts: [RIVAL] })], date: [madeUpValue("1990")] },
    offered,
    alternatives: { ...offered, publisher: [...offered.publisher, madeUpValue("Perhaps Another Press")] },
    confidences: { title: 0.62, publisher: 0.3, abstract: 0.98 },
    doubts: [{ ...RIVAL, about: "title" }],
  }));
}, 400_000);

test("every field has a confidence, and an empty one its offer", async () => {
  const record = await ask(
    ids[0],
    "doubts generalDoubts fields { name confidence } emptyFields { name confidence offered { text page doubts } }",
  );
  expect(record).toMatchObject({
    doubts: [expect.stringMatching(/^The title: .*Words from page two/)],
    generalDoubts: [],
    fields: [
      { name: "title", confidence: 0.62 },
      { name: "date", confidence: 0.4 },
    ],
  });
  expect(record.emptyFields).toEqual(
    expect.arrayContaining([
      {
        name: "publisher",
        confidence: 0.3,
        offered: [{ text: "Perhaps Press", page: 1, doubts: [expect.stringContaining(RIVAL.text)] }],
      },
      { name: "abstract", confidence: 0.98, offered: [] },
      { name: "rights", confidence: null, offered: [] },
    ]),
  );
});

test("a visitor has a value's doubts only while its files are open", async () => {
  await restoreAfterwards(server);
  const doubts = async (token?) =>
    (await ask(ids[0], "fields { values { doubts } }", token)).fields[0].values[0].doubts;
  await server.edit(ids[0], {}, "state: APPROVED");
  expect(await doubts(null)).toHaveLength(1);
  await server.edit(ids[0], {}, "filesPublic: false");
  expect([await doubts(null), (await doubts()).length]).toEqual([[], 1]);
});

test("confirming a record publishes none of its offers", async () => {
  await restoreAfterwards(server);
  await server.edit(ids[0], {}, "confirm: true");
  await server.settled();
  const paths = [
    "/oai?verb=ListRecords&metadataPrefix=oai_dc",
    "/export/csv",
    "/export/jsonl",
    "/export/mods",
    `/records/${ids[0]}`,
  ];
  for (const path of paths) {
    const text = await (await server.fetch(path, {}, null)).text();
    expect([text.includes("Misread"), text.includes("Perhaps")], path).toEqual([true, false]);
  }
  expect(await server.ask('{ search(query: "perhaps") { total } }')).toEqual({ total: 0 });
  expect(await ask(ids[0], "publisher emptyFields { name }", null)).toEqual({ publisher: null, emptyFields: [] });
  expect((await ask(ids[0], "fields { confidence }")).fields[0]).toEqual({ confidence: 1 });
});

needing(["chromium"], "in the browser", () => {
  const tab = useTab(server);

  test("an admin requires a field, takes offers, and has the library read again", async () => {
    await restoreAfterwards(server);
    const { page, press } = tab;
    const faults = [];
    const field = (fieldName) => page.locator(`textarea[name=${fieldName}]`);
    /** Waits for some text, and then checks the view that has it. */
    async function see(text) {
      await page.getByText(text).first().waitFor();
      for (const fault of await seriousFaults(page)) faults.push(`${text}: ${fault}`);
    }

    await page.goto("/admin/collections");
    await page.locator("summary").click();
    await page.getByRole("checkbox", { name: "Publisher" }).check();
    await press("Save");
    await see("Its records follow");
    await server.settled();

    await page.goto(`/work/records/${ids[1]}`, { waitUntil: "networkidle" });
    await see("It has no publisher, which its collection requires.");
    await press("Show it on page 1");
    await page.locator(".sheet rect.offered").waitFor();
    await see("62% sure");
    await page.keyboard.press("Alt+1");
    await press("Take it for Subjects");
    expect([await field("publisher").inputValue(), await field("subject").inputValue()]).toEqual([
      "Perhaps Press",
      "Perhaps tides\nPerhaps moss",
    ]);
    await press("Save");
    await see("Verified");
    const taken = await ask(ids[1], "generalDoubts fields { name values { text page } }");
    expect(taken.generalDoubts).toEqual([]);
    expect(taken.fields).toContainEqual({ name: "publisher", values: [{ text: "Perhaps Press", page: 1 }] });

    const isMisread = async () => (await ask(ids[1], "title")).title.startsWith("Misread");
    await page.goto("/admin/rereading");
    await press("Preview on a sample");
    await see("In a sample of 2");
    expect(await isMisread()).toBe(true);
    await press("Read 2 documents again");
    await see("Finished: 2 of 2 documents read");
    expect([await isMisread(), (await ask(ids[1], "publisher")).publisher]).toEqual([false, "Perhaps Press"]);
    await press("Undo");
    await see("An older reader read 2 documents");
    await eventually(isMisread);
    expect(faults).toEqual([]);
  });
});
