import { beforeAll, expect, test } from "vitest";
import { useTab } from "./testing/browser.ts";
import { eventually } from "./testing/recto.ts";
import { filesOf, reports } from "./testing/reports.ts";
import { needing, useRecto } from "./testing/suites.ts";

needing(["chromium"], "the Files panel", () => {
  const server = useRecto({ RECTO_MEILISEARCH: "off" });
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
});
