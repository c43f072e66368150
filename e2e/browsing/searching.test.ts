import { beforeAll, expect, test } from "vitest";
import { sampleReports } from "../../samples/reports.ts";
import { useTab } from "../testing/browser.ts";
import { filesOf } from "../testing/made-up/reports.ts";
import { eventually } from "../testing/recto.ts";
import { restoreAfterwards } from "../testing/restoring.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

needing(["meilisearch"], "searching", () => {
  const server = useRecto(useQuickDatabase());
  const search = (query, token?) =>
    server.ask(
      `query($query: String) { search(query: $query, withFacets: true) { total limited hits { record { id } passage { page text } }
        facets { name values { value count } } } }`,
      { query },
      token,
    );
  const found = async (query, token?) => (await search(query, token)).hits.map(({ record }) => record.id);
  const MARKUP = '</script><img src=x onerror="alert(1)"> Tides';
  const id: Record<string, string> = {};

  beforeAll(async () => {
    await server.collection("open");
    await server.collection("closed", false);
    const made = {
      own: {
        title: ["Lichens of the Uplands"],
        creator: ["Ångwall, Zoë"],
        date: ["2004"],
        identifier: ["UP-TR-04/17"],
      },
      early: { title: ["Mosses"], creator: ["Ångwall, Zoë"], date: ["1999"], identifier: ["UP-TR-04/18"] },
      citing: { title: ["A Reply to Zoë Ångwall"], creator: ["Brindle, Tam"], date: ["2005"] },
      markup: { title: [MARKUP], creator: ["Abbet, Ren"] },
    };
    for (const [name, values] of Object.entries(made)) id[name] = await server.create("open", values);
    id.secret = await server.create("closed", { title: ["Lichens in Secret"], creator: ["Hidden, Person"] });
    await server.import("closed", await filesOf(sampleReports().slice(0, 2)));
    await server.settled({ background: true });
  });

  test("typos and missing accents are forgiven", async () => {
    expect(await found("lichans uplands")).toEqual([id.own]);
    expect((await found("angwall zoe")).sort()).toEqual([id.own, id.early, id.citing].sort());
  });

  test.each(["UP-TR-04/17", "up tr 04 17", "UPTR0417"])(
    "the report number %s finds its record alone",
    async (query) => {
      expect(await found(query)).toEqual([id.own]);
    },
  );

  test("a fielded query finds a person's work, not work about them", async () => {
    expect(await found('creator:"Zoe Angwall" year:>=2003')).toEqual([id.own]);
  });

  test.each(['"lichens', "lichens year:soon", "lichens AND (", 'creator:"\\" OR 1=1'])(
    "%s is no error",
    async (query) => {
      expect((await search(query)).limited).toBe(false);
    },
  );

  test("a hit in the full text brings its passage and page, but not to a visitor", async () => {
    const { document } = (
      await server.ask('{ records(collection: "closed") { nodes { document { id } } } }')
    ).nodes.find((node) => node.document);
    const words = await server.ask(`{ words(documentId: "${document.id}", page: 3) { text } }`);
    const phrase = `"${words
      .slice(12, 17)
      .map(({ text }) => text)
      .join(" ")}"`;
    expect((await search(phrase)).hits[0].passage.page).toBeGreaterThan(1);
    expect(await found(phrase, null)).toEqual([]);
  });

  test("a phrase is found in the full text only in its own order, however it is punctuated", async () => {
    expect(await found('"left as gaps and nothing"')).toHaveLength(2);
    expect(await found('"gaps in the record were left"')).toHaveLength(2);
    expect(await found('"left were record the in gaps"')).toEqual([]);
  });

  test("not a word of a closed file shows to a visitor who finds its record", async () => {
    const [{ recordId }] = Object.values(await server.import("open", await filesOf(sampleReports().slice(2, 3))));
    await server.edit(recordId, { title: ["Volunteer"] }, "state: APPROVED, filesPublic: false");
    await server.settled({ background: true });
    const query = '{ search(query: "volunteer") { hits { words passage { page } } } }';
    expect((await server.ask(query)).hits[0].words).toEqual(["Volunteer", "volunteers"]);
    expect((await server.ask(query, {}, null)).hits).toEqual([{ words: ["Volunteer"], passage: null }]);
    await server.edit(recordId, {}, "state: WITHDRAWN");
    await server.settled();
  });

  test("creators are browsed in the order of a dictionary", async () => {
    const { nodes } = await server.ask("{ browse(index: CREATOR) { nodes { text count } } }", {}, null);
    expect(nodes).toEqual([
      { text: "Abbet, Ren", count: 1 },
      { text: "Ångwall, Zoë", count: 2 },
      { text: "Brindle, Tam", count: 1 },
    ]);
  });

  test("records are sorted by title, and by arrival", async () => {
    const sorted = async (sort) =>
      (
        await server.ask(
          `{ search(query: "collection:open", sort: "${sort}") { limited hits { record { id title } } } }`,
        )
      ).hits.map(({ record }) => record);
    const plain = (title) =>
      title
        .replace(/^(?:the|an?) /i, "")
        .replace(/\W+/g, " ")
        .trim()
        .toLowerCase();
    const titles = (await sorted("title")).map(({ title }) => plain(title));
    const ids = (await sorted("added")).map((record) => record.id);
    expect([titles.length, titles, ids]).toEqual([4, titles.toSorted(), ids.toSorted().toReversed()]);
  });

  test("markup in a title stays text, in the page and in its JSON-LD", async () => {
    for (const path of [`/records/${id.markup}`, "/search?q=tides", "/"]) {
      const response = await server.fetch(path, {}, null);
      const html = await response.text();
      expect(html).toContain("Tides");
      expect(html).not.toContain("<img src=x");
      expect(response.headers.get("content-security-policy")).toMatch(/script-src[^;]*nonce/);
    }
  });

  test("a public page carries the tags that scholarly crawlers read", async () => {
    const html = await (await server.fetch(`/records/${id.own}`, {}, null)).text();
    for (const tag of ['"citation_title" content="Lichens of the Uplands"', '"DC.creator"', "application/ld+json"])
      expect(html).toContain(tag);
  });

  test("nothing private or withdrawn shows to a visitor, even before the index catches up", async () => {
    await server.edit(id.citing, {}, "state: WITHDRAWN");
    const seen = [JSON.stringify(await search("", null))];
    for (const path of ["/", "/search", "/sitemaps/1.xml", "/browse/creators", "/export/jsonl"]) {
      seen.push(await (await server.fetch(path, {}, null)).text());
      expect(seen.at(-1), path).toMatch(new RegExp(`${id.own}|Ångwall`));
    }
    for (const hidden of [id.citing, id.secret, "Brindle", "Hidden, Person"]) expect(seen.join()).not.toContain(hidden);
    expect((await search("", null)).total).toBe(3);
    expect((await server.fetch(`/records/${id.secret}`, {}, null)).status).toBe(404);
    await server.edit(id.citing, {}, "state: APPROVED");
    await server.settled();
  });

  test("a collection for named people is in nobody else's hits, facets or passages, even before the index catches up", async () => {
    await restoreAfterwards(server);
    const { id: personId, token } = await server.person("MEMBER");
    const allow = (grants) =>
      server.ask(`mutation { setAccess(slug: "closed", input: { audience: NAMED, grants: [${grants}] }) { slug } }`);
    const [{ document }] = (
      await server.ask('{ records(collection: "closed", first: 1) { nodes { document { id } } } }')
    ).nodes;
    const words = await server.ask(`{ words(documentId: "${document.id}", page: 2) { text } }`);
    const inText = words.map(({ text }) => text).find((text) => /^[a-z]{9,}$/.test(text));
    await allow(`{ personId: "${personId}", right: READER }`);
    expect(await found("lichens", token)).toContain(id.secret);
    expect((await search(inText, token)).hits[0].passage).not.toBeNull();
    await allow("");
    const move = `applyOperation(selection: { ids: ["${id.markup}"] }, operation: { kind: MOVE, collection: "closed" })`;
    const change = await server.ask(`mutation { ${move} { id } }`);
    await eventually(async () => (await server.ask(`{ changeSet(id: "${change.id}") { done } }`)).done);
    const all = await search("", token);
    expect(all).toMatchObject({ total: 3, limited: false });
    expect(JSON.stringify(all)).not.toMatch(/Hidden|Abbet|closed/);
    expect(await search(inText, token)).toMatchObject({ total: 0, facets: [] });
  });

  test("search goes on while Meilisearch is down, and the index catches up by itself", async () => {
    process.kill(server.processes().find(({ command }) => command.includes("meilisearch"))!.pid, "SIGKILL");
    const late = await server.create("open", { title: ["Liverworts"] });
    expect(await found("mosses")).toEqual([id.early]);
    await eventually(async () => (await found("liverwarts")).includes(late));
    await server.edit(late, {}, "state: WITHDRAWN");
    await server.settled();
  });

  needing(["chromium"], "the search page", () => {
    const tab = useTab(server);
    const box = () => tab.page.getByLabel("Search", { exact: true });
    const link = (name) => tab.page.getByRole("link", { name }).first();
    const open = (parameters) => tab.page.goto(`/search?${parameters}`, { waitUntil: "networkidle" });
    const shown = async () => [await box().inputValue(), new URL(tab.page.url()).search];
    const focused = () => tab.page.evaluate(() => document.activeElement!.id || document.activeElement!.textContent);

    beforeAll(async () => {
      await server.collection("birds", false);
      await server.ask('mutation { setAccess(slug: "birds", input: { audience: NAMED, grants: [] }) { slug } }');
      for (let at = 1; at <= 23; at++)
        await server.create("birds", {
          title: [`The flight of the petrel ${at}`],
          subject: [at <= 3 ? "Storms" : "Calms"],
          funder: [at === 1 ? "Skua Trust" : "Auk Fund"],
        });
      await server.settled();
      await eventually(async () => !(await search("petrel")).limited);
    });

    test("Back and Forward pass each search and filter once, and the box follows", async () => {
      const { page, see } = tab;
      await open("");
      // The first letters' search is overtaken by the next ones'.
      await page.route(/q=pe&/, () => {});
      const overtaken = page.waitForRequest(/q=pe&/);
      await box().fill("pe");
      await overtaken;
      await box().pressSequentially("trel");
      await see(/^23 records/);
      await page.waitForURL("/search?q=petrel");
      await link(/^Storms/).click();
      await see(/^3 records/);
      await box().fill("skua");
      await see(/^1 record/);
      for (const step of [
        ["petrel", "?q=petrel&subject=Storms"],
        ["petrel", "?q=petrel"],
      ]) {
        await page.goBack();
        await expect.poll(shown, { timeout: 30_000 }).toEqual(step);
      }
      await page.goBack();
      await expect.poll(shown, { timeout: 30_000 }).toEqual(["", ""]);
      await page.goForward();
      await see(/^23 records/);
      await link(/^Search$/).click();
      await expect.poll(shown, { timeout: 30_000 }).toEqual(["", ""]);
    });

    test("Search by field adds to the words in the box, and reaches any field", async () => {
      const { page, see } = tab;
      await open("q=petrel");
      await page.getByText("Search by field", { exact: true }).click();
      await page.getByLabel("Another field").selectOption("funder");
      await page.getByLabel("Its value").fill("Skua Trust");
      await page.keyboard.press("Enter");
      await see(/^1 record/);
      expect(await box().inputValue()).toBe('petrel funder:"Skua Trust"');
    });

    test("an address with more than a search in it still gives the search, and says what was left out", async () => {
      await open("q=petrel&ref=slack&colour=red&sort=size&year=&page=9");
      const text = await tab.page.getByRole("region", { name: "Results" }).innerText();
      for (const part of ["23 records", "“colour=red”", "“sort=size”", "no page 9", "Page 2 of 2"])
        expect(text).toContain(part);
      expect(text).not.toMatch(/Nothing found|slack/);
    });

    test("a phrase is marked whole, and its words nowhere else", async () => {
      await open('q="of the petrel"');
      expect(await tab.page.locator(".hit").first().locator("mark").allInnerTexts()).toEqual(["of the petrel"]);
    });

    test("the filters come before the hits, and Next takes the focus to the results", async () => {
      const { page, see } = tab;
      await open("q=petrel");
      await box().focus();
      for (let presses = 0; presses < 3; presses++) await page.keyboard.press("Tab");
      expect(await focused()).toBe("Skip to the results");
      await page.keyboard.press("Enter");
      expect(await focused()).toBe("results");
      await link("Next").press("Enter");
      await see("Page 2 of 2");
      expect(await focused()).toBe("results");
    });

    test("an entry of an index leads to the records of all the spellings that it counts", async () => {
      for (const publisher of ["Société du Fou", "SOCIETE DU FOU."])
        await server.create("birds", { title: ["Boobies"], publisher: [publisher] });
      await eventually(async () => (await found("boobies")).length === 2);
      await tab.page.goto("/browse/publishers");
      await link(/du fou/i).click();
      await tab.see(/^\d+ records?/);
      expect(await tab.page.locator(".hit").count()).toBe(2);
    });

    test("a browser without scripts is sent the filters", async () => {
      const html = await (await server.fetch("/search?q=mosses", { headers: { accept: "text/html" } }, null)).text();
      expect(html).toContain('href="/search?q=mosses&amp;collection=open"');
    });

    test("ticks last through pages and views, and a change reaches them alone", async () => {
      const { page, press, see } = tab;
      const withdraw = page.getByRole("button", { name: "Withdraw" });
      await open("q=petrel&sort=added#change");
      await page.getByLabel("The whole search").check();
      await page.getByLabel(/^Select .* 23$/).check();
      await link("Next").click();
      await see("Only the 1 ticked record (1 not on this page)");
      await page.getByLabel(/^Select .* 1$/).check();
      await link("Table").click();
      await see(/^2 ticked records$/);

      await link(/^Storms/).click();
      await see("Only ticked records: there are none");
      expect(await withdraw.isDisabled()).toBe(true);
      await page.goBack();
      await see("Only the 2 ticked records");

      await page.locator("textarea[name=values]").fill("Gannet Press");
      await press("Preview");
      await press("Change 2 records");
      await see("Tick the same 2 records again");
      expect(await withdraw.isDisabled()).toBe(true);
      await eventually(async () => (await found("publisher:gannet")).length === 2);
    });

    test("a decision on a whole search is refused once the search has grown", async () => {
      await server.create("birds", { title: ["Fulmars"] });
      await eventually(async () => (await found("fulmars")).length === 1);
      await open("q=fulmars#change");
      await tab.page.getByLabel("The whole search").check();
      await server.create("birds", { title: ["More fulmars"] });
      await eventually(async () => (await found("fulmars")).length === 2);
      await tab.press("Withdraw");
      await tab.see("This search now finds 2 records, so nothing was changed");
      expect(await found("fulmars")).toHaveLength(2);
    });
  });
});
