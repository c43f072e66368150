import { readdirSync, rmSync } from "node:fs";
import { AxeBuilder } from "@axe-core/playwright";
import { beforeAll, describe, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { longReport, scanOf } from "../testing/made-up/readable.ts";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { eventually } from "../testing/recto.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

needing(["chromium"], "a record's files in the browser", () => {
  const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
  const tab = useTab(server);
  const text = (name) => ({ name, mimeType: "text/plain", buffer: Buffer.from(`The text of ${name}`) });
  const row = (name) => tab.page.getByRole("listitem", { name });
  const inRow = (name, button) => row(name).getByRole("button", { name: button, exact: true });
  const filesIn = async (id) =>
    (await server.ask(`{ record(id: "${id}") { files { id name label access main } } }`)).files;
  const until = (id, names) => eventually(async () => (await filesIn(id)).map(({ name }) => name).join() === names);
  beforeAll(() => server.collection("shelf"));

  test("adds, labels, orders, replaces and removes, and the record's page follows", async () => {
    const [work, appendix] = reports(2, { pages: 2 });
    const { recordId: id } = (await server.import("shelf", await filesOf([work])))[work.name];
    await server.edit(id, {}, "state: APPROVED");
    const { page } = tab;
    await page.goto(`/work/records/${id}`);
    const pdf = { name: "appendix.pdf", mimeType: "application/pdf", buffer: Buffer.from(await appendix.pdf()) };
    await page.getByLabel("Add files").setInputFiles([pdf, text("notes.txt")]);
    await row("notes.txt").waitFor();
    await page.getByLabel("Access of new files").selectOption("Embargoed");
    await page.getByLabel("Opens on").fill("2999-06-30");
    await page.getByLabel("Add files").setInputFiles(text("interviews.txt"));
    await tab.see("Embargoed until 30 June 2999");

    await inRow("appendix.pdf", "Label and access").click();
    await row("appendix.pdf").getByLabel("Label").fill("Appendix <b>A</b>");
    await page.keyboard.press("Enter");
    await tab.see("Appendix <b>A</b>");
    await inRow("notes.txt", "Up").click();
    await until(id, `${work.name},notes.txt,appendix.pdf,interviews.txt`);
    await page.locator("li:nth-child(2)[aria-label='notes.txt']").waitFor();
    await row("interviews.txt").getByLabel("Replace").setInputFiles(text("second.txt"));
    await row("second.txt").getByText("Embargoed until").waitFor();

    // The second click falls on the next file's button.
    await inRow("notes.txt", "Remove").dblclick();
    await page.getByRole("region", { name: "Files" }).getByRole("button", { name: "Undo" }).click();
    await row("notes.txt").waitFor();
    await until(id, `${work.name},notes.txt,appendix.pdf,second.txt`);

    await page.context().clearCookies();
    await page.goto(`/records/${id}`);
    await page.getByRole("link", { name: "Show its pages" }).last().click();
    await page.locator(`img[src*="${(await filesIn(id))[2].id}/pages/1"]`).waitFor();
    expect(await page.content()).not.toContain("second.txt");
  });

  test("does not bring back an access that another tab has changed", async () => {
    const id = await server.create("shelf", { title: ["Moss"] });
    await tab.page.goto(`/work/records/${id}`);
    await tab.page.getByLabel("Add files").setInputFiles(text("moss.txt"));
    await inRow("moss.txt", "Label and access").click();
    await row("moss.txt").getByLabel("Label").fill("Field notes");
    await server.ask(
      `mutation { editFile(recordId: "${id}", id: "${(await filesIn(id))[0].id}", access: MEMBERS) { id } }`,
    );
    await row("moss.txt").locator(".badge", { hasText: "Signed-in only" }).waitFor();
    await tab.press("Save the file");
    await tab.page.getByRole("link", { name: "Field notes" }).waitFor();
    expect(await filesIn(id)).toMatchObject([{ label: "Field notes", access: "MEMBERS", main: true }]);
  });

  describe("the reader", () => {
    let report, scan;
    const count = (text) => tab.page.locator("search").getByText(text, { exact: true }).waitFor();
    const textOn = (page) => tab.page.locator(`.page[data-page-number="${page}"] .textLayer`);
    const markIsInSight = () =>
      tab.page.waitForFunction(() => {
        const mark = document.querySelector("mark.current")?.getBoundingClientRect();
        const pages = document.querySelector(".pages")?.getBoundingClientRect();
        return mark && mark.top > pages.top && mark.bottom < pages.bottom && mark.right < pages.right;
      });
    async function opened(name, bytes) {
      const { recordId } = (await server.import("shelf", { [name]: bytes }))[name];
      await server.edit(recordId, {}, "state: APPROVED");
      return { id: recordId, file: (await filesIn(recordId))[0].id, address: `/records/${recordId}/read` };
    }
    beforeAll(async () => {
      report = await opened("survey.pdf", await longReport());
      const lines = ["A Made-up Count of Birds", "By Ada Quill", "First the gulls", "The cormorants nest by the wall"];
      scan = await opened("count.tif", await scanOf(lines));
      await server.settled({ background: true });
    });

    test("opens on a phone at a marked phrase, from a part of the file, and runs none of its scripts", async () => {
      const { page } = tab;
      const ranges = [];
      const dialogs = [];
      page.on("dialog", (dialog) => dialogs.push(dialog.message()));
      page.on("response", (one) => one.url().includes(`/files/${report.file}`) && ranges.push(one));
      await page.setViewportSize({ width: 360, height: 480 });
      await page.goto(`${report.address}?page=8&mark=the+use+of+nets`);
      await count("2 of 3");
      await markIsInSight();
      expect(await page.locator('.page[data-page-number="8"] mark').count()).toBe(2);
      await textOn(8).getByText("Page 8 tells").waitFor();
      expect(new Set(ranges.map((one) => `${one.status()} ${one.url().split("/").at(-1)}`))).toEqual(
        new Set(["206 pages.pdf"]),
      );
      const loaded = ranges.reduce((sum, one) => sum + Number(one.headers()["content-length"]), 0);
      expect(loaded).toBeLessThan(Number(ranges[0].headers()["content-range"].split("/")[1]));
      expect(dialogs).toEqual([]);
      expect((await new AxeBuilder({ page }).setLegacyMode().analyze()).violations.map(({ id }) => id)).toEqual([]);
    });

    test("is reached from the record, goes by keyboard, and keeps its place in its address", async () => {
      const { page } = tab;
      const loaded = [];
      page.on("request", (request) => loaded.push(request.url()));
      await page.goto(`/records/${report.id}?page=4&mark=the+use+of+nets`);
      await page.locator(".sheet rect.found").nth(1).waitFor();
      expect([await page.locator(".sheet rect.found").count(), loaded.join().includes("/pdfjs/")]).toEqual([2, false]);
      await page.getByRole("link", { name: "Read from page 4" }).click();
      await count("1 of 3");
      await page.keyboard.press("ControlOrMeta+f");
      await page.keyboard.type("keepers who li");
      await page.waitForURL(/find=keepers\+who\+li$/);
      await count("1 of 3");
      await page.keyboard.press("Shift+Enter");
      await count("3 of 3");
      await markIsInSight();
      await tab.press("Contents");
      await tab.press("Chapter 6");
      await page.waitForURL(/page=6/);
      await page.getByRole("textbox", { name: "Page" }).fill("10");
      await page.keyboard.press("Enter");
      await page.waitForURL(/page=10/);
      await page.reload();
      await textOn(10).getByText("Page 10 tells").waitFor();
      await count("3 matches");
      await page.goBack();
      await page.getByRole("link", { name: "Read from page 4" }).waitFor();
    });

    test("finds and selects a scan's words, also where their boxes were never stored", async () => {
      const { page } = tab;
      const { sha256 } = await server.ask(`{ document(id: "${scan.file}") { sha256 } }`);
      const [stored] = readdirSync(server.data, { recursive: true }).filter((path) =>
        path.endsWith(`${sha256}/page-4-words.json.gz`),
      );
      for (const isStored of [true, false]) {
        if (!isStored) rmSync(server.path(stored));
        await page.goto(`${scan.address}?find=cormorants`);
        await count("1 of 1");
        await markIsInSight();
        await page.getByAltText("Page 4").evaluate((image) => image.decode());
        await textOn(4).getByText("cormorants").waitFor();
        const mark = await page.locator("mark.current").boundingBox();
        await page.mouse.dblclick(mark.x + mark.width / 2, mark.y + mark.height / 2);
        expect(await page.evaluate(() => getSelection().toString().trim())).toBe("cormorants");
      }
    });

    test("a picture or a range that fails says so, and can be tried again", async () => {
      const { page } = tab;
      await page.route("**/pages/1?*", (route) => route.abort(), { times: 1 });
      await page.goto(`/records/${report.id}`);
      await tab.see("Page 1 could not be drawn.");
      await tab.press("Try again");
      await page.getByAltText("Page 1").evaluate((image) => image.decode());
      expect(await page.getByText("could not be drawn").count()).toBe(0);

      await page.goto(report.address);
      await textOn(1).getByText("Made-up Survey").waitFor();
      await page.route("**/pages.pdf", (route) => route.abort());
      await page.getByRole("textbox", { name: "Page" }).fill("9");
      await page.keyboard.press("Enter");
      await tab.see("The library cannot be reached.");
      await page.unroute("**/pages.pdf");
      await tab.press("Try again");
      await textOn(9).getByText("Page 9 tells").waitFor();
    });

    test("counts as no download, and is as closed as its file", async () => {
      const id = await server.create("shelf", { title: ["Moss of the Sound"] });
      const body = await reports(1, { seed: 7, pages: 1 })[0].pdf();
      const { id: file } = await (
        await server.fetch(`/records/${id}/files?name=moss.pdf`, { method: "POST", body })
      ).json();
      const headers = {
        "user-agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0",
        range: "bytes=0-99",
      };
      const statuses = () =>
        Promise.all(
          [`/records/${id}/read?file=${file}`, `/files/${file}/pages.pdf`].map(async (path) => {
            const response = await server.fetch(path, { headers }, null);
            await response.arrayBuffer();
            return response.status;
          }),
        );
      expect(await statuses()).toEqual([200, 206]);
      await (await server.fetch(`/records/${id}`, { headers }, null)).text();
      // Asking for the report writes the counts that are still in memory.
      await server.ask("{ usage { months { month } } }");
      expect((await server.ask(`{ record(id: "${id}") { usage { views downloads } } }`)).usage).toEqual({
        views: 1,
        downloads: 0,
      });
      await server.ask(`mutation { editFile(recordId: "${id}", id: "${file}", access: MEMBERS) { id } }`);
      expect(await statuses()).toEqual([404, 404]);
    });
  });
});
