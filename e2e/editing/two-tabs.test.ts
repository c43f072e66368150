import type { Page } from "playwright-core";
import { beforeAll, beforeEach, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { restoreAfterEach } from "../testing/restoring.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

needing(["chromium"], "a page that was left open", () => {
  const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
  const tab = useTab(server);
  const { see } = tab;
  const questions: string[] = [];
  let page: Page;
  const press = (name) => page.getByRole("button", { name, exact: true }).first().click();

  beforeAll(() => server.collection("shelf"));
  beforeEach(() => {
    page = tab.page;
    page.removeAllListeners("dialog").on("dialog", (dialog) => {
      questions.push(dialog.message());
      return dialog.accept("shelf");
    });
  });
  restoreAfterEach(server);

  test("shows which twin is public, and can undo their merge", async () => {
    const ids = [
      await server.create("shelf", { title: ["Tides of the Sound"] }),
      await server.create("shelf", { title: ["Tides of the Sound"] }),
    ];
    await server.edit(ids[0], {}, "state: NEEDS_REVIEW");
    await page.goto("/work/duplicates");
    await see("Not public");
    await press("Merge into this one");
    await see("None were found");
    expect(questions.at(-1)).toMatch(/will be public in shelf/);
    await press("Undo");
    await see("Not public");
    expect(await server.ask(`{ record(id: "${ids[1]}") { id } }`, {}, null)).toEqual({ id: ids[1] });
  });

  test("does not override a withdrawal by a second Ctrl+Enter", async () => {
    const id = await server.create("shelf", { title: ["Moss"] });
    await page.goto(`/work/records/${id}`);
    await page.locator("textarea[name=title]").fill("Mosses");
    await server.edit(id, {}, "state: WITHDRAWN");
    await page.keyboard.press("ControlOrMeta+Enter");
    await see(/It has been withdrawn/);
    await page.keyboard.press("ControlOrMeta+Enter");
    await press("Save");
    await see("Saved.");
    expect(await server.ask(`{ record(id: "${id}") { title state } }`)).toEqual({
      title: "Mosses",
      state: "WITHDRAWN",
    });
  });

  test("does not publish a collection again that has been made private", async () => {
    await page.goto("/admin/collections");
    await page.locator("summary").click();
    await page.getByLabel("Description").fill("Typed here");
    await server.ask('mutation { updateCollection(slug: "shelf", input: { public: false }) { slug } }');
    await press("Save");
    await see(/made it private/);
    await press("Save");
    await see(/^Saved/);
    expect(await server.ask('{ collection(slug: "shelf") { public description } }')).toEqual({
      public: false,
      description: "Typed here",
    });
  });

  test("counts the withdrawn among what a deletion takes, and restores it", async () => {
    for (const title of ["Tides", "Reeds"]) await server.create("shelf", { title: [title] });
    await server.edit(await server.create("shelf", { title: ["Moss"] }), {}, "state: WITHDRAWN");
    await page.goto("/admin/collections");
    await page.locator("summary").click();
    await press("Delete the collection");
    await see("Deleted collections");
    expect(questions.at(-1)).toMatch(/^This deletes 3 records \(1 withdrawn\)/);
    await press("Restore");
    await page.locator("summary").waitFor();
    await server.settled();
    expect(await server.ask('{ collection(slug: "shelf") { recordCount } }')).toEqual({ recordCount: 2 });
  });

  test("does not overwrite an ontology unawares", async () => {
    await page.goto("/work/ontologies/car-ads");
    await page.locator(".cm-content").first().click();
    await page.keyboard.press("ControlOrMeta+Home");
    await page.keyboard.insertText("-- Mine\n");
    const { source } = await server.ask('{ ontology(name: "car-ads") { source } }');
    await server.ask('mutation($source: String!) { saveOntology(name: "car-ads", source: $source) { version } }', {
      source: `-- Theirs\n${source}`,
    });
    await press("Save");
    await see(/It adds “-- Theirs”/);
    await press("Save");
    await see("Version 2");
  });
});
