import { beforeAll, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

needing(["chromium", "meilisearch"], "the pages of a library's own fields", () => {
  const server = useRecto(useQuickDatabase());
  const tab = useTab(server);
  const definitionOf = async (name) =>
    (await server.ask("{ ownFields { definition { name label public facet retired } } }"))
      .map(({ definition }) => definition)
      .find((one) => one.name === name);
  let id;

  beforeAll(async () => {
    await server.collection("open");
    id = await server.create("open", {
      title: ["Tides"],
      language: ["French"],
      licence: ["CC BY 4.0"],
      Shelf: ["B12"],
    });
  });

  test("a field is added, filled in bulk and used as a facet, and an outdated form takes back no other admin's change", async () => {
    const { page, press, see } = tab;
    await page.goto("/admin/fields");
    await see("Records hold values under Shelf");
    await page.getByLabel("Label").fill("Stage 2");
    await page.getByLabel("Type").first().selectOption("List of choices");
    await page.getByLabel("Choices, one on a line").fill("Draft\nIn press");
    await page.getByLabel("A facet").check();
    await page.getByRole("button", { name: "Add the field" }).dblclick();
    await see("“Stage 2” was added.");
    expect(await page.getByRole("main").getByRole("alert").count()).toBe(0);

    await server.settled();
    await page.goto("/search");
    await page.getByText("Change many records").click();
    await page.getByLabel("The whole search").check();
    await page.locator("select[name=field]").selectOption({ label: "Stage 2" });
    await page.getByLabel("Values, one on a line").fill("in press");
    await press("Preview");
    await see("The choices of Stage 2 are Draft; In press.");
    await press("Change 1 record");
    await expect
      .poll(async () => (await server.ask('{ search(query: "has:Stage2") { total } }')).total, { timeout: 60_000 })
      .toBe(1);
    await page.goto("/search");
    await page.getByRole("link", { name: /^In press/ }).click();
    await page.getByRole("link", { name: /^Stage 2: In press/ }).waitFor();
    await see("CC BY 4.0");
    await page.getByText("Search by field").click();
    await page.getByLabel("Stage 2", { exact: true }).fill("Draft");
    await page.keyboard.press("Enter");
    await see("Nothing found");
    await page.goto(`/work/records/${id}`);
    await see("Stage 2");

    await page.goto("/admin/fields");
    await page.locator("summary", { hasText: "Stage 2" }).click();
    await page.getByLabel("Label").first().fill("Progress");
    await server.ask('mutation { updateField(name: "Stage2", input: { public: false }) { version } }');
    await press("Save");
    await see("has changed since you opened it");
    await press("Save");
    await see("Saved.");
    expect(await definitionOf("Stage2")).toMatchObject({ label: "Progress", public: false, facet: true });
    for (const path of [`/records/${id}`, "/search", "/search?view=table"]) {
      const html = await (await server.fetch(path, {}, null)).text();
      expect([html.includes("Tides"), /Stage2|Progress|In press/.test(html)], path).toEqual([true, false]);
    }
    await press("Retire it");
    await see("Bring it back");
  });
});
