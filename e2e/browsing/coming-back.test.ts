import { load } from "cheerio";
import { beforeAll, describe, expect, test } from "vitest";
import { EXPORT_FORMATS } from "../../server/formats/export-formats.ts";
import { useTab } from "../testing/browser.ts";
import { eventually } from "../testing/recto.ts";
import { needing, useRecto } from "../testing/suites.ts";

const server = useRecto({ RECTO_MEILISEARCH: "off" });
const AWKWARD = `Tides & <b>mud</b> ]]> "у моря"`;

let member;
beforeAll(async () => {
  await server.collection("open");
  await server.collection("closed", false);
  member = await server.person("MEMBER");
});

async function feedAt(path, token = null) {
  const $ = load(await (await server.fetch(path, {}, token)).text(), { xml: true });
  const entries = [...$("entry")].map((entry) =>
    Object.fromEntries([...$(entry).children()].map((part) => [part.name, $(part).text() || part.attribs])),
  );
  const [id, title, updated] = ["id", "title", "updated"].map((name) => $(`feed > ${name}`).text());
  return { id, title, updated, entries, next: $("feed > link[rel=next]").attr("href") };
}
const titlesAt = async (path, token?) => (await feedAt(path, token)).entries.map(({ title }) => title);

describe("a feed", () => {
  test("has the newest additions first, with users' text as text, and no reader is counted", async () => {
    await server.collection("shore");
    await server.create("shore", { title: ["Earlier"], date: ["2020"] });
    const values = { title: [AWKWARD], abstract: [AWKWARD], subject: [AWKWARD], creator: ["Quill, Ada"] };
    const id = await server.create("shore", { ...values, date: ["1990"] });
    const headers = { "user-agent": "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0" };
    const response = await server.fetch("/collections/shore/feed.atom", { headers }, null);
    expect(response.headers.get("content-type")).toBe("application/atom+xml; charset=utf-8");
    const { entries } = await feedAt("/collections/shore/feed.atom");
    expect(entries).toMatchObject([
      {
        id: expect.stringMatching(/^urn:uuid:[\da-f]{8}(?:-[\da-f]{4}){3}-[\da-f]{12}$/),
        title: AWKWARD,
        summary: AWKWARD,
        category: { term: AWKWARD },
        author: "Quill, Ada",
        link: { href: `${server.url}/records/${id}` },
      },
      { title: "Earlier" },
    ]);
    expect((await feedAt("/feed.atom?collection=shore&sort=newest")).entries).toEqual(entries);
    expect(await titlesAt("/feed.atom?collection=shore&year=2000..")).toEqual(["Earlier"]);
    expect((await feedAt(`/feed.atom?${new URLSearchParams({ q: AWKWARD })}`)).title).toBe(`${AWKWARD} · Recto`);
    await server.ask("{ usage { months { month } } }");
    expect(await server.ask(`{ record(id: "${id}") { usage { views } } }`)).toEqual({ usage: { views: 0 } });
  });

  test("is what a visitor sees, whoever asks, and a closed collection answers as a missing one", async () => {
    await server.create("open", { title: ["Kelp for all"] });
    await server.create("closed", { title: ["Kelp for members"] });
    await server.edit(await server.create("open", { title: ["Kelp in doubt"] }), {}, "state: NEEDS_REVIEW");
    async function answerFor(path, slug, token) {
      const response = await server.fetch(path.replace("SLUG", slug), {}, token);
      return [response.status, (await response.text()).replaceAll(slug, "SLUG").replace(/urn:uuid:[\w-]+/, "")];
    }
    for (const token of [null, member.token, server.token]) {
      expect(await titlesAt("/feed.atom?q=kelp", token)).toEqual(["Kelp for all"]);
      for (const [path, status] of [
        ["/collections/SLUG/feed.atom", 404],
        ["/feed.atom?collection=SLUG", 200],
      ]) {
        const [, missing] = await answerFor(path, "absent", token);
        expect(await answerFor(path, "closed", token)).toEqual([status, missing]);
      }
    }
  });

  test("keeps its ids, is dated by what the public sees, and answers 304 until that changes", async () => {
    await server.ask(
      'mutation { createField(name: "Shelf", input: { label: "Shelf", type: TEXT, public: false }) { __typename } }',
    );
    await server.settled();
    const older = await server.create("open", { title: ["Dunes, part one"] });
    const id = await server.create("open", { title: ["Dunes, part two"] });
    const path = "/feed.atom?q=dunes";
    const tagNow = async () => (await server.fetch(path, {}, null)).headers.get("etag");
    const statusFor = async (tag) => (await server.fetch(path, { headers: { "if-none-match": tag } }, null)).status;
    const before = await feedAt(path);
    const tag = await tagNow();
    // Dates are in whole seconds.
    await eventually(async () => Date.now() >= Date.parse(before.updated) + 1000);
    await server.edit(id, { Shelf: ["Cellar"] });
    expect(await statusFor(tag)).toBe(304);

    await server.edit(id, { title: ["Dunes, revised"] });
    expect(await statusFor(tag)).toBe(200);
    const after = await feedAt("/feed.atom?view=table&q=dunes");
    expect(after.id).toBe(before.id);
    expect(after.entries).toEqual([
      { ...before.entries[0], title: "Dunes, revised", updated: after.updated },
      before.entries[1],
    ]);
    expect(Date.parse(after.updated)).toBeGreaterThan(Date.parse(before.updated));

    const withBoth = await tagNow();
    await server.edit(older, {}, "state: WITHDRAWN");
    expect([await statusFor(withBoth), await titlesAt(path)]).toEqual([200, ["Dunes, revised"]]);
  });

  test("leads on to older entries", async () => {
    await server.collection("many");
    const works = Array.from({ length: 51 }, (_, at) => `@book{k${at}, title = {Volume ${at}}, year = 1990}`);
    await server.import("many", { "many.bib": works.join("\n") });
    const first = await feedAt("/collections/many/feed.atom");
    const second = await feedAt(first.next.slice(server.url.length));
    expect([first.entries.length, second.entries.length, second.id, second.next]).toEqual([50, 1, first.id, undefined]);
    expect(new Set([...first.entries, ...second.entries].map(({ id }) => id)).size).toBe(51);
    expect((await server.fetch("/feed.atom?page=0", {}, null)).status).toBe(400);
  });

  test("is linked from its page, for people and for feed readers", async () => {
    for (const [page, feeds] of [
      ["/collections/open", ["/collections/open/feed.atom"]],
      ["/search?q=nothing+yet&view=table", ["/feed.atom?q=nothing+yet"]],
      ["/collections/closed", []],
    ]) {
      const $ = load(await (await server.fetch(page, { headers: { cookie: member.cookie } }, null)).text());
      for (const links of ["head link[rel=alternate]", "main a"])
        expect([...$(`${links}[type="application/atom+xml"]`)].map(({ attribs }) => attribs.href)).toEqual(feeds);
    }
  });
});

test("a list and a saved search are exported in every format, for their owner alone, and are in a backup", async () => {
  const mine = (query) => server.ask(query, {}, member.token);
  const exported = (path, token = member.token) => server.fetch(`/export/${path}`, {}, token);
  const { id } = await mine('mutation { createList(name: "Made-up reading") { id } }');
  expect(await (await exported(`jsonl?list=${id}`)).text()).toBe("");
  const kept = await server.create("closed", { title: ["Samphire"] });
  const gone = await server.create("closed", { title: ["Samphire, withdrawn"] });
  await mine(`mutation { addToList(id: "${id}", recordIds: ["${kept}", "${gone}"]) { added } }`);
  await server.edit(gone, {}, "state: WITHDRAWN");
  const { parameters } = await mine(
    'mutation { saveSearch(name: "Made-up query", parameters: "q=samphire") { parameters } }',
  );
  for (const [format, { isWorkbook }] of Object.entries(EXPORT_FORMATS)) {
    // A workbook is a zip, which holds the time of its making.
    const comparable = (text) => (isWorkbook ? text.slice(0, 2) : text);
    const alone = comparable(await (await exported(`${format}?id=${kept}`)).text());
    for (const which of [`list=${id}`, parameters]) {
      const response = await exported(`${format}?${which}`);
      expect([response.status, comparable(await response.text())]).toEqual([200, alone]);
    }
  }
  const other = await server.person("ADMIN", "other@example.org");
  expect((await exported(`csv?list=${id}`, other.token)).status).toBe(404);
  expect((await exported(`csv?list=${id}`, null)).status).toBe(401);
  expect((await exported(`csv?list=${id}&q=tides`)).status).toBe(400);
  expect(await (await server.fetch("/backup")).text()).toMatch(/Made-up reading[^]*"recordId"[^]*Made-up query/);
});

needing(["chromium"], "in a browser", () => {
  const tab = useTab(server);
  const { press, see } = tab;
  const follow = (name) => tab.page.getByRole("link", { name, exact: true }).first().click();
  /** A button does nothing until the page's script has come. */
  const open = (path) => tab.page.goto(path, { waitUntil: "networkidle" });
  async function name(text) {
    await tab.page.getByRole("dialog").getByRole("textbox").fill(text);
    await tab.page.keyboard.press("Enter");
  }

  test("a list is made on a record's page, filled from ticked hits, thinned, renamed and deleted", async () => {
    const { page } = tab;
    const id = await server.create("open", { title: ["Gulls of the Sound"] });
    await server.create("open", { title: ["Gulls inland"] });
    await open(`/records/${id}`);
    await press("Add to a list");
    await name("Birds <b>");
    await see("On this list");

    await open("/search?q=gulls");
    for (const tick of await page.getByLabel(/^Select/).all()) await tick.check();
    await press("Add to a list");
    await press("Add to Birds <b>");
    await see("Added 1 record to “Birds <b>”. It had 1 already.");
    await follow("Birds <b>");
    await page.waitForURL(/\/lists\//);
    await press("Remove Gulls inland");
    await see(/^1 record$/);
    // The button keeps the focus, and has become Undo.
    await page.getByRole("button", { name: /^Undo/, disabled: false }).waitFor();
    await page.keyboard.press("Enter");
    await see(/^2 records$/);

    await press(/^Rename/);
    await name("Seabirds");
    await page.getByRole("heading", { name: "Seabirds", exact: true }).waitFor();
    await press(/^Delete/);
    await see("Choose “Add to a list” on a record's page, or tick some hits of a search");
    expect(new URL(page.url()).pathname).toBe("/lists");
  });

  test("a saved search finds what has come since", async () => {
    await open("/search?q=terns&collection=open");
    await press("Save this search");
    await name("Watch for terns");
    await see("Saved as");
    await server.create("open", { title: ["Terns at last"] });
    await tab.page.getByRole("dialog").getByRole("link", { name: "My lists" }).click();
    await follow("Watch for terns");
    await see("at last");
    expect(new URL(tab.page.url()).search).toBe("?collection=open&q=terns");
  });
});
