import { buffer } from "node:stream/consumers";
import PDFDocument from "pdfkit";
import { beforeAll, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { eventually } from "../testing/recto.ts";
import { restoreAfterEach } from "../testing/restoring.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

/** A paper of eight pages by five made-up people, whose names have nothing but room between them. */
function spacedByline() {
  const pdf = new PDFDocument({ size: [600, 800] });
  pdf.fontSize(22).text("Tides and Mosses of the Northern Sound", 80, 100).fontSize(12);
  for (const [at, name] of ["Ada Quill", "Tam Brindle", "Ivo Marsh", "Nell Farrow", "Osric Vane"].entries())
    pdf.text(name, at === 0 ? 80 : pdf.x + 12, 160, { lineBreak: false });
  const prose = "The tide comes in twice a day, and the moss grows where it does not reach. ".repeat(12);
  pdf.text(prose, 80, 260);
  for (let page = 2; page <= 8; page++) pdf.addPage().text(prose);
  pdf.end();
  return buffer(pdf);
}

needing(["chromium"], "keys and clicks in review", () => {
  const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
  const tab = useTab(server);
  const { press, see } = tab;
  let paperId, classId;

  const field = (name) => tab.page.locator(`textarea[name=${name}]`);
  const key = (name) => tab.page.keyboard.press(name);
  const focused = () => tab.page.evaluate(() => document.activeElement!.getAttribute("name"));
  const record = (id) => server.ask(`{ record(id: "${id}") { state creators } }`);
  const waiting = (slug) => server.ask(`{ reviewCount(collection: "${slug}") }`);
  async function openQueue(slug) {
    await server.collection(slug, false);
    for (const title of ["One", "Two", "Three"])
      await server.edit(await server.create(slug, { title: [title] }), {}, "state: NEEDS_REVIEW");
    await tab.page.goto(`/work/review?collection=${slug}`);
    await see("3 records to review");
  }
  async function pointAtByline() {
    const sheet = (await tab.page.locator(".sheet img").boundingBox())!;
    await tab.page.mouse.click(sheet.x + (95 / 600) * sheet.width, sheet.y + (165 / 800) * sheet.height);
  }

  beforeAll(async () => {
    await server.collection("reports");
    const files = { ...(await filesOf(reports(4, { style: "memo" }))), "paper.pdf": await spacedByline() };
    paperId = (await server.import("reports", files))["paper.pdf"].recordId;
    [{ id: classId }] = (await server.ask("{ classes { nodes { id } } }")).nodes;
  }, 400_000);

  restoreAfterEach(server);

  test("a double click approves one record", async () => {
    await openQueue("clicked");
    await tab.page.getByRole("button", { name: "Approve and go on" }).dblclick({ delay: 50 });
    await see("2 records to review");
    await tab.page.getByRole("button", { name: "Skip" }).dblclick({ delay: 50 });
    await press("Skip");
    await see("2 records still to review");
    expect(await waiting("clicked")).toBe(2);
  });

  test("a run of keys approves one record, however long it goes on, and types nothing into the next", async () => {
    await tab.page.clock.install();
    await openQueue("pressed");
    // Time stands still until the test moves it, so a busy machine cannot stretch the pauses between the keys.
    await tab.page.clock.pauseAt(Date.now() + 60_000);
    await key("ControlOrMeta+Enter");
    await see("2 records to review");
    for (const name of ["ControlOrMeta+Enter", "Enter", "Space", "ControlOrMeta+Enter", "ControlOrMeta+Enter"]) {
      await key(name);
      await tab.page.clock.runFor(600);
    }
    await see("only just appeared");
    expect(await field("title").inputValue()).toMatch(/^(?:One|Two|Three)$/);
    expect(await waiting("pressed")).toBe(2);
    await tab.page.clock.resume();
    await tab.page.getByText("only just appeared").waitFor({ state: "detached" });
    await key("ControlOrMeta+Enter");
    await see("1 record to review");
  });

  test("the editor stays at a record with no title, and tells of an impossible date", async () => {
    await openQueue("faulty");
    await field("title").fill(" ");
    await key("ControlOrMeta+Enter");
    await see("needs a title");
    await field("date").fill("31 February 2011");
    await see("no calendar has that day");
    await field("date").fill("03/04/1998");
    await see("It will be stored as 1998.");
    expect(await waiting("faulty")).toBe(3);
  });

  test("the page box can be emptied", async () => {
    await tab.page.goto(`/work/records/${paperId}`);
    const box = tab.page.getByRole("spinbutton", { name: /^Page/ });
    await box.focus();
    for (const name of ["End", "Backspace", "7"]) await key(name);
    await tab.page.getByAltText("Page 7").waitFor();
    await key("9");
    await box.blur();
    expect(await box.inputValue()).toBe("7");
  });

  test("Tab goes from field to field, past the candidates", async () => {
    await tab.page.goto(`/work/records/${paperId}`);
    await field("title").fill("Another title");
    await see("Alt 1");
    for (const name of ["creator", "date", "identifier", "publisher", "abstract"]) {
      await key("Tab");
      expect(await focused()).toBe(name);
    }
  });

  test("Ctrl+Enter approves nothing after pointing at what is no value", async () => {
    await tab.page.goto(`/work/records/${paperId}`);
    await field("date").focus();
    const { request } = await tab.hold("houseForm");
    await pointAtByline();
    await key("ControlOrMeta+Enter");
    await (await request).continue();
    await see("holds nothing for Date");
    expect((await record(paperId)).state).not.toBe("APPROVED");
  });

  test("pointing parts names by their gaps, and Ctrl+Enter waits for them, and for the page's words", async () => {
    const { request } = await tab.hold("query Words");
    await tab.page.goto(`/work/records/${paperId}`);
    await field("creator").fill("");
    await tab.page.getByRole("link", { name: "Its page" }).focus();
    const houseForm = await tab.hold("houseForm");
    await pointAtByline();
    await key("ControlOrMeta+Enter");
    for (const held of [request, houseForm.request]) await (await held).continue();
    await see("Saved.");
    expect(await record(paperId)).toEqual({
      state: "APPROVED",
      creators: ["Quill, Ada", "Brindle, Tam", "Marsh, Ivo", "Farrow, Nell", "Vane, Osric"],
    });
  });

  test("Ctrl+Enter acts on the form that has the focus, even when a record arrives meanwhile", async () => {
    await server.ask(`mutation { approveClass(id: "${classId}") { id } }`);
    await server.settled();
    const [{ id }] = (await server.ask(`{ records(classId: "${classId}") { nodes { id } } }`)).nodes;
    await tab.page.goto(`/work/classes/${classId}`);
    await see("0 to review");
    await tab.page.getByLabel("Name", { exact: true }).fill("Made-up memos");
    await server.edit(id, {}, "state: NEEDS_REVIEW");
    await see("1 record to review");
    await see(/verified, 1 to review/);
    await key("ControlOrMeta+Enter");
    await tab.page.getByRole("heading", { name: "Made-up memos" }).waitFor();
    await tab.page.getByRole("columnheader", { name: "Publisher" }).waitFor();
    expect((await record(id)).state).toBe("NEEDS_REVIEW");
  });

  test("a sample shows abstracts, hears capitals, takes a key back, and keeps a mark with its record", async () => {
    const ids = (await server.ask(`{ records(classId: "${classId}") { nodes { id } } }`)).nodes.map(({ id }) => id);
    const nextOne = () => tab.page.getByRole("button", { name: /^Right/, disabled: false }).waitFor();
    const idOnScreen = async () => {
      const title = await tab.page.locator(".facts dd").first().innerText();
      const { nodes } = await server.ask("{ records { nodes { id title } } }");
      return nodes.find((one) => one.title === title && ids.includes(one.id)).id;
    };
    await tab.page.goto(`/work/classes/${classId}/sample`);
    await tab.page.getByRole("term").getByText("Abstract").waitFor();
    const first = await idOnScreen();
    await tab.page.getByRole("button", { name: /^Wrong/ }).dblclick({ delay: 50 });
    await see("1 of 4 checked, 1 wrong");
    await key("Backspace");
    await see("drawn at random");
    await nextOne();
    await key("Shift+R");
    await see("1 of 4 checked, 0 wrong");
    await nextOne();
    const second = await idOnScreen();
    await key("w");
    await see("2 of 4 checked, 1 wrong");

    await server.edit(first, {}, "state: WITHDRAWN");
    const drawnAgain = tab.page.waitForResponse(
      (answer) => answer.request().postData()?.includes("query Sample") ?? false,
    );
    for (const isOffline of [true, false]) await tab.page.context().setOffline(isOffline);
    await drawnAgain;
    await tab.page.reload();
    await press("Approve the rest of the class");
    await eventually(async () => (await record(second)).state === "NEEDS_REVIEW");
    await server.settled();
    for (const id of ids.filter((one) => one !== first && one !== second))
      expect((await record(id)).state).toBe("APPROVED");
  });

  test("a second click that falls on the next record's page fills no field", async () => {
    await server.collection("tapped", false);
    const items = await server.import("tapped", await filesOf(reports(2, { style: "memo", seed: 40 })));
    for (const { recordId } of Object.values(items)) await server.edit(recordId, {}, "state: NEEDS_REVIEW");
    await tab.page.clock.install();
    await tab.page.goto("/work/review?collection=tapped");
    await see("2 records to review");
    await tab.page.clock.pauseAt(Date.now() + 60_000);
    await press("Approve and go on");
    await see("1 record to review");
    const sheet = (await tab.page.locator(".sheet").boundingBox())!;
    await tab.page.mouse.move(sheet.x + 5, sheet.y + 5);
    await tab.page.mouse.down();
    await tab.page.mouse.move(sheet.x + sheet.width - 5, sheet.y + sheet.height / 2);
    await tab.page.mouse.up();
    await see("only just appeared");
    expect(await tab.page.getByRole("button", { name: "Save", exact: true }).isDisabled()).toBe(true);
  });
});
