import { beforeAll, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { restoreAfterEach } from "../testing/restoring.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

needing(["chromium"], "deciding about classes in the browser", () => {
  const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
  const tab = useTab(server);
  const { press, see } = tab;
  const bulletins = reports(5, { style: "bulletin" });
  const memos = reports(2, { style: "memo", seed: 20 });
  const [thesis] = reports(1, { style: "thesis", seed: 30 });
  let items, bulletin, memo;

  const idOf = ({ name }) => items[name].recordId;
  const ask = (report, fields) => server.ask(`{ record(id: "${idOf(report)}") { ${fields} } }`);
  const classOf = async (report) => {
    await server.settled();
    return (await ask(report, "class { id }")).class?.id;
  };
  const undoInHistory = async (summary) => {
    await tab.page.goto("/work/history");
    await tab.page.getByRole("row", { name: summary }).first().getByRole("button", { name: "Undo" }).click();
    await tab.page.getByRole("status").getByText("Undone:").waitFor();
  };

  beforeAll(async () => {
    await server.collection("shelf");
    items = await server.import("shelf", await filesOf([...bulletins, ...memos, thesis]));
    [bulletin, memo] = [await classOf(bulletins[0]), await classOf(memos[0])];
  });

  restoreAfterEach(server);

  test("a one-off is given a class on its record's page, and that is undone there", async () => {
    await tab.page.goto(`/work/records/${idOf(thesis)}`);
    await tab.page.getByText("Give it a class").click();
    await tab.page.getByLabel("Move its document to").selectOption(memo);
    await press(/^Move$/);
    await tab.page.getByRole("link", { name: "Its class" }).waitFor();
    expect(await classOf(thesis)).toBe(memo);
    await tab.page
      .locator("details", { hasText: "Move its document to" })
      .getByRole("button", { name: "Undo" })
      .click();
    await see("Give it a class");
    expect(await classOf(thesis)).toBeUndefined();
  });

  test("a split and a merge are undone in History", async () => {
    await tab.page.goto(`/work/classes/${bulletin}`);
    await tab.page.getByLabel(`Select ${(await ask(bulletins[4], "title")).title}`).check();
    await tab.page.getByLabel("Move 1 ticked document to").selectOption("new");
    await press(/^Move$/);
    await tab.page.waitForURL((url) => !url.pathname.includes(bulletin));
    await see(`Split ${bulletins[4].name} off the class`);
    await tab.page.getByLabel("Take in the documents of").selectOption(memo);
    await press(/^Merge$/);
    await see("Merged the class");
    expect(await classOf(memos[0])).toBe(await classOf(bulletins[4]));
    await undoInHistory(/Merged the class/);
    await undoInHistory(/Split .* off the class/);
    expect([await classOf(memos[0]), await classOf(bulletins[4])]).toEqual([memo, bulletin]);
  });

  test("the message after a correction counts what changed, and leads to it", async () => {
    await tab.page.goto(`/work/records/${idOf(bulletins[0])}`, { waitUntil: "networkidle" });
    const { title, creators, date, identifiers, publisher } = bulletins[0].truth;
    const typed = { title, creator: creators.join("\n"), date, identifier: identifiers[0], publisher };
    for (const [name, text] of Object.entries(typed)) await tab.page.locator(`textarea[name=${name}]`).fill(text);
    await press(/^Approve/);
    await see(/Saved, and its class has learned from it\..* Values changed in \d records?\./);
    await tab.page.getByRole("link", { name: "See what changed" }).click();
    await tab.page.getByRole("heading", { name: /again with version 1 of its template/ }).waitFor();
    expect(await tab.page.locator("tbody ins, tbody del").count()).toBeGreaterThan(0);
  });

  test("it says so when a person's template keeps the learned one out of use, or the template is off", async () => {
    await server.edit(idOf(bulletins[0]), { title: [bulletins[0].truth.title] }, "confirm: true");
    await server.settled();
    const xml = "<structdef><type><constant>report</constant></type></structdef>";
    await server.ask(`mutation { saveTemplate(classId: "${bulletin}", xml: "${xml}") { id } }`);
    await server.settled();
    await tab.page.goto(`/work/records/${idOf(bulletins[1])}`, { waitUntil: "networkidle" });
    await press(/^Approve/);
    await see("(version 3) is not in use, because a template that a person wrote is live.");

    await tab.page.goto(`/work/classes/${bulletin}/template`);
    await press("Switch the template off");
    await see("because the class’s template is switched off.");
    expect((await ask(bulletins[0], "class { taught }")).class.taught).toBe(false);
    await press("Undo");
    await see("because a template that a person wrote is live.");
    await press("Make live");
    await see("Made version 3 the live template");
    await tab.page.getByText("is not in use").waitFor({ state: "detached" });
  });
});
