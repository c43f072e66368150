import { beforeAll, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { eventually } from "../testing/recto.ts";
import { startSite } from "../testing/services.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

/** Made up. */
const TEAS = [
  ["Harbour Mist", "4.50", "Assam"],
  ["Reed Smoke", "12.00", "Fujian"],
  ["Dune Gold", "7.25", "Yunnan"],
  ["Salt Meadow", "3.10", "Kandy"],
  ["North Light", "9.90", "Uji"],
  ["Quiet Quay", "5.75", "Nilgiri"],
];

/** It asks another host for something in every way that a page can. */
const shop = (other) => `<!doctype html><title>A shop</title>
  <link rel="stylesheet" href="${other}/a.css"><link rel="preconnect" href="${other}"><base href="${other}/">
  <meta http-equiv="refresh" content="0;url=${other}/refresh"><script src="${other}/a.js"></script>
  <style>@import "${other}/b.css"; @font-face { font-family: f; src: url(${other}/f.woff) } body { font-family: f; background: url(${other}/a.png) }</style>
  <body background="${other}/b.png" onload="fetch('${other}/onload')"><script>document.body.append("A script ran")</script>
  <img src="${other}/c.png"><iframe src="${other}/frame"></iframe><video poster="${other}/d.png"></video><object data="${other}/o"></object>
  <h1 style="background: url(${other}/e.png)">Our leaves</h1>
  ${TEAS.map(
    ([name, price, origin], at) =>
      `<div class="tea"><h3><a href="${other}/${at}" ping="${other}/ping">${name}</a></h3><b>$${price}</b><p>Picked in ${origin} by hand</p></div>`,
  ).join("")}`;

needing(["chromium"], "teaching a listing by pointing", () => {
  const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));
  const tab = useTab(server);
  const records = async () =>
    (await server.ask("{ records(first: 50) { nodes { id title fields { name values { text } } } } }")).nodes;
  let importId;
  let connections = 0;

  beforeAll(async () => {
    const other = await startSite((_, response) => response.end());
    other.server.on("connection", () => connections++);
    await server.collection("teas");
    importId = await server.upload("teas", { "teas.html": shop(other.url) });
    await server.settled();
    return other.stop;
  });

  test("a page that fits nothing is taught by mouse and by keyboard, asks no other host for anything, and is corrected", async () => {
    const { page, press, see } = tab;
    const frame = page.frameLocator("iframe");
    const addField = async (name) => {
      await page.getByLabel("Another field").fill(name);
      await page.keyboard.press("Enter");
    };
    await page.goto(`/work/imports/${importId}`);
    await page.getByRole("link", { name: "Teach it by pointing" }).click();
    await page.getByRole("combobox", { name: /Find a value/ }).waitFor();
    for (const [name] of TEAS.slice(0, 2)) await frame.getByText(name).click();
    await addField("Price");
    for (const [, price] of TEAS.slice(1, 3)) await frame.getByText(price).click();
    await addField("Origin");
    for (const [, , origin] of TEAS.slice(0, 2)) {
      await page.getByRole("combobox", { name: /Find a value/ }).fill(origin);
      await page.keyboard.press("ArrowDown");
      await page.keyboard.press("Enter");
    }
    await page.reload();
    await page.getByRole("cell", { name: "Nilgiri", exact: true }).waitFor();
    expect(await frame.locator("[data-look=kept]").count()).toBeGreaterThanOrEqual(TEAS.length);
    expect(await frame.getByText("A script ran").count()).toBe(0);

    await press("Save, and read the page");
    await see("Kept 6");
    const textOf = (record, field) => record.fields.find(({ name }) => name === field).values[0].text;
    expect(
      new Set((await records()).map((one) => [one.title, Number(textOf(one, "Price")), textOf(one, "Origin")])),
    ).toEqual(new Set(TEAS.map(([name, price, origin]) => [name, Number(price), origin])));
    await page.getByRole("link", { name: "Its import" }).click();
    await see("6 records, read as teas.");
    expect(connections).toBe(0);

    // A record has one box for its title, refuses what is no price, and offers its correction as a lesson.
    const { id } = (await records()).find(({ title }) => title === "Dune Gold");
    await page.goto(`/work/records/${id}`);
    await page.getByLabel("Price").fill("cheap");
    await see("“Price” takes an amount of money");
    await page.getByLabel("Price").fill("$7.25");
    await page.getByRole("textbox", { name: /^Title/ }).fill("Dune");
    await press(/^Save$/);
    await eventually(async () => (await records()).some(({ title }) => title === "Dune"));
    await page.getByRole("link", { name: "See it on its page" }).click();
    await page.frameLocator("iframe").locator("[data-look=chosen]", { hasText: "Dune Gold" }).waitFor();
    await page.getByRole("link", { name: "Preview the improved ontology" }).click();
    await see(/6 records found: 0 new/);
    expect((await server.ask('{ ontology(name: "teas") { version } }')).version).toBe(1);
  });
});
