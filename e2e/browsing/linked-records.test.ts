import { expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
const orcid = "0000-0002-1825-0097";

async function create(values) {
  const fields = Object.entries(values).map(([name, value]) => ({
    name,
    values: [typeof value === "string" ? { text: value } : value],
  }));
  const query = `mutation($fields: [FieldInput!]!) { createRecord(collection: "theses", fields: $fields) { id } }`;
  return (await server.ask(query, { fields })).id;
}

needing(["chromium"], "a reader", () => {
  const tab = useTab(server);

  test("goes from a work to the one that replaces it, and on to its advisor's works", async () => {
    await server.collection("theses");
    const draft = await create({
      title: "Tides, a Draft",
      creator: { text: "Quill, Ada", agent: { kind: "PERSON", orcid } },
    });
    await create({
      title: "Tides",
      creator: { text: "Acme Hydro", agent: { kind: "BODY" } },
      contributor: { text: "Quill, A.", role: "advisor" },
      alternative: { text: "Les marées", language: "French" },
      identifier: "10.1000/a#b",
      licence: "CC BY 4.0",
      replaces: draft,
    });
    const { page } = tab;
    const link = (name) => page.getByRole("link", { name, exact: true }).first();
    await page.goto(`/records/${draft}`);
    await tab.see("Replaced by");
    await link("Tides").click();
    await tab.see("(advisor)");
    expect(await link("10.1000/a#b").getAttribute("href")).toBe("https://doi.org/10.1000/a%23b");
    expect(await link("CC BY 4.0").getAttribute("href")).toBe("https://creativecommons.org/licenses/by/4.0/");
    expect(await page.locator("[lang=fr]").textContent()).toBe("Les marées");

    await link("Quill, A.").click();
    await tab.see("2 works, some under Quill, A.");
    expect(await page.locator("main :is(h1, h2)").allTextContents()).toEqual(["Quill, Ada", "Author", "Advisor"]);
    await tab.see(`https://orcid.org/${orcid}`);
    expect((await page.goto("/by?name=Nobody"))!.status()).toBe(404);
  });
});
