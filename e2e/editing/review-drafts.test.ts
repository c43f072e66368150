import { beforeAll, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { eventually } from "../testing/recto.ts";
import { restoreAfterEach } from "../testing/restoring.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

const PATIENCE = { timeout: 60_000 };

needing(["chromium"], "pages that are left, and pages that are left open", () => {
  const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
  const tab = useTab(server);
  const { press, see } = tab;
  let ids, importId, classId;

  const field = (name) => tab.page.locator(`textarea[name=${name}]`);
  const holds = (name, text) => expect.poll(() => field(name).inputValue(), PATIENCE).toBe(text);
  const record = (id) => server.ask(`{ record(id: "${id}") { title state publisher } }`);
  const decideAll = async (state) => {
    await server.ask(`mutation { decideRecords(selection: { ids: ${JSON.stringify(ids)} }, state: ${state}) { id } }`);
    await server.settled();
  };
  async function leave() {
    await tab.page.getByRole("link", { name: "Names", exact: true }).click();
    await tab.page.waitForURL("/work/names");
  }

  beforeAll(async () => {
    await server.collection("memos");
    importId = await server.upload("memos", await filesOf(reports(3, { style: "memo" })));
    await server.settled();
    ids = (await server.ask("{ records { nodes { id } } }")).nodes.map(({ id }) => id);
    [{ id: classId }] = (await server.ask("{ classes { nodes { id } } }")).nodes;
    await decideAll("NEEDS_REVIEW");
  }, 400_000);

  restoreAfterEach(server);

  test("the queue comes back to what was typed, after a link and after a reload, until it is discarded", async () => {
    await tab.page.goto("/work/review");
    await press("Skip");
    const title = await field("title").inputValue();
    await field("title").fill("Typed and left");
    await leave();
    await tab.page.goBack();
    await holds("title", "Typed and left");
    await tab.page.reload();
    await holds("title", "Typed and left");
    await press("Discard it");
    await expect.poll(() => field("title").inputValue(), PATIENCE).toBe(title);
  });

  test("a new record's values survive a reload", async () => {
    await tab.page.goto("/work/records/new", { waitUntil: "networkidle" });
    await field("title").fill("Half typed");
    await tab.page.reload();
    await expect.poll(() => field("title").inputValue(), PATIENCE).toBe("Half typed");
  });

  test("a save that fails after its page was left is told, and what was typed is kept", async () => {
    await tab.page.goto("/work/review");
    await field("title").fill("Typed before the line dropped");
    const { request } = await tab.hold("editRecord");
    await tab.page.keyboard.press("ControlOrMeta+Enter");
    await leave();
    await (await request).abort();
    await see(/was not saved. The library cannot be reached/);
    await tab.page.getByRole("link", { name: "Go back to it" }).click();
    await holds("title", "Typed before the line dropped");
    await see("cannot be reached");
  });

  test("so is one whose answer was cut off by loading another page, and so is any other change", async () => {
    await tab.page.goto(`/work/records/${ids[0]}`);
    await field("title").fill("Typed before the page went");
    const saving = await tab.hold("editRecord");
    await press(/^Save$/);
    await saving.request;
    await tab.page.goto("/search");
    await tab.page.getByRole("link", { name: "Go back to it" }).click();
    await holds("title", "Typed before the page went");
    await press("Discard it");

    const withdrawing = await tab.hold("DecideRecord");
    await press("Withdraw");
    await leave();
    await (await withdrawing.request).abort();
    await see("Your last change was not saved");
  });

  test.each([
    ["template", () => `/work/classes/${classId}/template`, "<!-- Kept -->"],
    ["ontology", () => "/work/ontologies/car-ads", "-- Kept"],
  ])("an edit of a %s survives a link, a reload and a failed save", async (_, path, remark) => {
    await tab.page.goto(path());
    await tab.page.locator(".cm-content").click();
    await tab.page.keyboard.press("ControlOrMeta+Home");
    await tab.page.keyboard.press("End");
    await tab.page.keyboard.insertText(`\n${remark}`);
    await leave();
    await tab.page.goBack();
    await see(remark);
    await tab.page.reload();
    await see(remark);
    const { request } = await tab.hold("mutation Save");
    await press(/^Save/);
    await leave();
    await (await request).abort();
    await tab.page.getByRole("link", { name: "Go back to it" }).click();
    await see("not saved yet");
    await press(/^Save/);
    await tab.page.getByText("not saved yet").waitFor({ state: "detached" });
    await tab.page.reload();
    await see(remark);
  });

  test("a newer reading is told, waits to be asked for, and leaves what was typed", async () => {
    await server.settled();
    await tab.page.goto(`/work/classes/${classId}`);
    await field("title").fill("Typed meanwhile");
    const publisher = await field("publisher").inputValue();
    const xml = '<structdef name="x"><publisher><constant>Made-up Press</constant></publisher></structdef>';
    await server.ask(`mutation($xml: String!) { saveTemplate(classId: "${classId}", xml: $xml) { id } }`, { xml });
    await see(/A newer reading[^]*Publisher is now: Made-up Press/);
    await holds("publisher", publisher);
    await press("Show the new values");
    await holds("publisher", "Made-up Press");
    await holds("title", "Typed meanwhile");
    await tab.page.goto(`/work/classes/${classId}/template`);
    await tab.page.getByRole("columnheader", { name: "Publisher" }).waitFor();
  });

  test("an undone value leaves the editor, and a kept edit still meets a colleague's", async () => {
    const { title } = await record(ids[1]);
    await tab.page.goto(`/work/records/${ids[1]}`);
    await field("title").fill("Soon undone");
    await press(/^Save$/);
    await see("Saved");
    await field("title").click();
    await tab.page
      .getByRole("row", { name: /Edited/ })
      .getByRole("button", { name: "Undo" })
      .click();
    await holds("title", title);

    await field("title").fill("Mine");
    await leave();
    await server.edit(ids[1], { title: ["Theirs"] });
    await tab.page.goBack();
    await see(/This record has changed[^]*Title is now: Theirs/);
    await press(/^Save$/);
    await see("was changed while you had it open");
    await holds("title", "Mine");
    expect((await record(ids[1])).title).toBe("Theirs");
  });

  test("a record's own page and an import's follow the review", async () => {
    await tab.page.goto(`/records/${ids[2]}`);
    await server.edit(ids[2], { title: ["Changed elsewhere"] });
    await tab.page.getByRole("heading", { level: 1, name: "Changed elsewhere" }).waitFor();
    await tab.page.goto(`/work/imports/${importId}`);
    await see("In review 3");
    await decideAll("APPROVED");
    await see("Catalogued 3");
    expect(await tab.page.getByText("In review").count()).toBe(0);
  });

  test("files that someone has just closed are not opened by a click that was meant to close them", async () => {
    await tab.page.clock.install();
    await tab.page.goto(`/work/records/${ids[0]}`);
    await see("Close its files");
    await tab.page.clock.pauseAt(Date.now() + 60_000);
    await server.edit(ids[0], {}, "filesPublic: false");
    const opening = tab.page.getByRole("button", { name: "Open its files" });
    await eventually(() => tab.page.clock.runFor(300).then(() => opening.isVisible()));
    expect(await opening.isDisabled()).toBe(true);
    await tab.page.clock.resume();
    await opening.click();
    await see("Close its files");
  });

  test("an approval that is undone comes back to the open queue", async () => {
    await decideAll("APPROVED");
    await server.edit(ids[2], {}, "state: NEEDS_REVIEW");
    await tab.page.goto("/work/review");
    await press("Approve and go on");
    await see("Nothing needs review");
    await server.edit(ids[2], {}, "state: NEEDS_REVIEW");
    await see("1 record to review");
  });

  test("accuracy is charted only from ten records, with every label", { timeout: 400_000 }, async () => {
    // With a person's template live, no record is left out as an example.
    await server.ask(
      `mutation { saveTemplate(classId: "${classId}", xml: "<structdef><type><constant>report</constant></type></structdef>") { id } }`,
    );
    await server.edit(ids[0], {}, "confirm: true");
    await server.settled();
    await tab.page.setViewportSize({ width: 380, height: 800 });
    await tab.page.goto("/work");
    await see(/Too few records to tell yet: Title \(\d\)/);
    expect(await tab.page.locator(".recharts-bar").count()).toBe(0);

    const items = await server.import("memos", await filesOf(reports(10, { style: "memo", seed: 30, pages: 1 })));
    for (const { recordId } of Object.values(items)) await server.edit(recordId, {}, "confirm: true");
    await server.settled();
    const { fields } = await server.ask("{ evaluation { fields { records } } }");
    const charted = fields.filter(({ records }) => records >= 10).length;
    expect(charted).toBeGreaterThanOrEqual(4);
    await tab.page.reload();
    await eventually(async () => (await tab.page.locator("svg text", { hasText: /\(\d+\)/ }).count()) === charted);
  });
});
