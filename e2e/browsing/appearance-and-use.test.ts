import { cpSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { beforeAll, describe, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { PASSWORD, Recto } from "../testing/recto.ts";
import { restoreAfterEach, restoreAfterwards } from "../testing/restoring.ts";
import { onOneDatabase, useRecto } from "../testing/suites.ts";

const BROWSER = "Mozilla/5.0 (X11; Linux x86_64; rv:140.0) Gecko/20100101 Firefox/140.0";
const LOGO =
  '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><script>alert(1)</script><circle cx="4" cy="4" r="4"/></svg>';

onOneDatabase(["chromium"], "a library of an organisation", (environment) => {
  const server = useRecto(Object.assign(environment, { RECTO_MEILISEARCH: "off", RECTO_PROXIES: "1" }));
  const addFile = async (recordId, body) =>
    (await (await server.fetch(`/records/${recordId}/files?name=data.bin`, { method: "POST", body })).json()).id;
  let readers = 0;
  /** By a reader who has not been here yet, unless it says who. Addresses are from the range for examples. */
  async function open(path, headers = {}, { method = "GET", on = server } = {}) {
    const who = { "user-agent": BROWSER, "x-forwarded-for": `192.0.2.${++readers}` };
    const response = await on.fetch(path, { method, headers: { ...who, ...headers } }, null);
    await response.arrayBuffer();
    return response.status;
  }
  async function viewOnceAndDownloadTwice(record, file) {
    for (const path of [`/records/${record}`, `/files/${file}`, `/files/${file}`]) await open(path);
  }
  beforeAll(async () => {
    await server.collection("shelf");
    await server.collection("attic");
    await server.collection("closed", false);
  });

  describe("counts of use", () => {
    let record, file;
    async function usageOf(id) {
      const { months } = await server.ask("{ usage { months { month } } }");
      expect(months).toHaveLength(12);
      return Object.values((await server.ask(`{ record(id: "${id}") { usage { views downloads } } }`)).usage);
    }
    const sheet = async (by) => parse(await (await server.fetch(`/usage.csv?by=${by}`)).text());
    beforeAll(async () => {
      record = await server.create("shelf", { title: ["=1+1; «Tides»"] });
      file = await addFile(record, "Made-up readings");
    });

    restoreAfterEach(server);

    test("people count once, and robots, prefetches and later parts not at all", async () => {
      const same = { "x-forwarded-for": "192.0.2.250" };
      for (const path of [`/records/${record}`, `/files/${file}`]) {
        await Promise.all([open(path, same), open(path, same)]);
        await open(path, { "user-agent": "Mozilla/5.0 (compatible; Googlebot/2.1)" });
        await open(path, { "user-agent": "" });
        await open(path, { "sec-purpose": "prefetch" });
        await open(path, {}, { method: "HEAD" });
      }
      expect(await open(`/files/${file}`, { range: "bytes=5-" })).toBe(206);
      expect(await usageOf(record)).toEqual([1, 1]);
      await open(`/files/${file}`, { range: "bytes=0-4" });
      expect(await usageOf(record)).toEqual([1, 2]);
    });

    test("a refusal is no use, and a file of two records counts for the one that the reader came from", async () => {
      await viewOnceAndDownloadTwice(record, file);
      const [closed, second] = [
        await server.create("closed", { title: ["Closed"] }),
        await server.create("shelf", { title: ["Second"] }),
      ];
      expect(await open(`/records/${closed}`)).toBe(404);
      await addFile(second, "Made-up readings");
      await open(`/files/${file}`, { referer: `${server.url}/records/${second}` });
      expect([await usageOf(closed), await usageOf(second), await usageOf(record)]).toEqual([
        [0, 0],
        [0, 1],
        [1, 2],
      ]);

      const { history } = await server.ask(
        `mutation { mergeRecords(keep: "${record}", other: "${second}") { history { changeSet { id } } } }`,
      );
      expect(await usageOf(record)).toEqual([1, 3]);
      expect((await sheet("record")).slice(1)).toEqual([
        [record, "'=1+1; «Tides»", `${server.url}/records/${record}`, "1", "3"],
      ]);
      await server.ask(`mutation { undo(id: "${history[0].changeSet.id}") { id } }`);
      expect([await usageOf(second), await usageOf(record)]).toEqual([
        [0, 1],
        [1, 2],
      ]);
    });

    test("a move names its collections, and leaves past use where it was", async () => {
      await viewOnceAndDownloadTwice(record, file);
      const move = `selection: { ids: ["${record}"] }, operation: { kind: MOVE, collection: "attic" }`;
      const named = "changes { field shownBefore shownAfter }";
      const changes = [{ field: "collectionId", shownBefore: ["shelf"], shownAfter: ["attic"] }];
      expect(await server.ask(`{ previewOperation(${move}) { examples { ${named} } } }`)).toEqual({
        examples: [{ changes }],
      });
      await server.ask(`mutation { applyOperation(${move}) { id } }`);
      await server.settled();
      expect((await server.ask(`{ record(id: "${record}") { history { ${named} } } }`)).history[0]).toEqual({
        changes,
      });
      await open(`/files/${file}`);
      expect(await usageOf(record)).toEqual([1, 3]);
      expect(await sheet("collection")).toEqual([
        ["collection", "collection name", "views", "downloads"],
        ["shelf", "shelf", "1", "2"],
        ["attic", "attic", "0", "1"],
      ]);
    });

    test("two servers count a double click once, and one that stops writes what it has", async ({ skip }) => {
      if (!environment.DATABASE_URL) skip();
      const second = new Recto(environment);
      cpSync(server.path("files"), second.path("files"), { recursive: true });
      await second.start();
      try {
        const same = { "x-forwarded-for": "192.0.2.251" };
        await Promise.all([server, second].map((on) => open(`/files/${file}`, same, { on })));
        await open(`/files/${file}`, {}, { on: second });
      } finally {
        await second.stop();
      }
      expect(await usageOf(record)).toEqual([0, 2]);
    });
  });

  describe("in a browser", () => {
    const tab = useTab(server);
    const { press, see } = tab;

    test("an admin gives it a face, and is told of another's change", async () => {
      await restoreAfterwards(server);
      const id = await server.create("shelf", { title: ["Read by one"] });
      await viewOnceAndDownloadTwice(id, await addFile(id, "Made-up notes"));
      // Asking for the report writes the counts that are still in memory.
      await server.ask("{ usage { months { month } } }");
      const { page } = tab;
      await page.goto("/admin/appearance");
      await page.getByLabel("Accent colour").fill("#1a5fb4");
      await page
        .getByLabel("Choose a logo")
        .setInputFiles({ name: "logo.svg", mimeType: "image/svg+xml", buffer: Buffer.from(LOGO) });
      await page.getByLabel("Home text").fill("**Mine** <b>");
      await page.locator(".scheme.dark .logo").waitFor();
      await server.ask('mutation { updateAppearance(homeText: "Theirs") { version } }');
      await press("Save");
      await see(/has changed since you began/);
      await see("Theirs");
      await press("Save");
      await see(/^Saved\.$/);

      await page.getByRole("link", { name: "Write the About page" }).click();
      await page.getByLabel(/^Text/).fill("Founded by made-up people.");
      await server.ask('mutation { saveOwnPage(slug: "about", title: "About", text: "Theirs") { slug } }');
      await press(/Publish|Save/);
      await see(/Save again to put yours/);
      await press("Save");
      await page.getByRole("article").getByText("Founded by made-up people.").waitFor();

      await page.locator(".masthead .name").click();
      await see("Mine <b>");
      expect(
        await page.getByRole("button", { name: "Search" }).evaluate((one) => getComputedStyle(one).borderColor),
      ).toBe("rgb(26, 95, 180)");
      const logo = await server.fetch((await page.locator(".masthead .logo").getAttribute("src"))!, {}, null);
      const archive = await (await server.fetch("/backup")).text();
      expect(logo.headers.get("content-type")).toBe("image/png");
      expect(archive.includes(Buffer.from(await logo.arrayBuffer()).toString("hex"))).toBe(true);
      expect([archive.includes("UsageCount"), (archive + server.output).includes("192.0.2.")]).toEqual([true, false]);

      await page.goto("/admin/usage");
      await see("1 view and 2 downloads");
    });

    test("what was said of one save does not stand beside the failure of the next", async () => {
      const id = await server.create("shelf", { title: ["Moss"] });
      for (const address of ["/admin/exchange", `/work/records/${id}`]) {
        await tab.page.goto(address);
        const box = tab.page.locator("[name=email], textarea[name=title]");
        await box.fill("one@example.org");
        await press(/^Save$/);
        await see(/^Saved\./);
        await box.fill("two@example.org");
        const { request } = await tab.hold("mutation");
        await press(/^Save$/);
        await (await request).abort();
        await see(/cannot be reached/);
        expect(await tab.page.getByText(/^Saved\./).count()).toBe(0);
      }
    });

    test("keeping two records apart, and withdrawing all of a search, can be undone", async () => {
      const { page } = tab;
      for (let twin = 0; twin < 2; twin++) await server.create("shelf", { title: ["Lichens of the Sound"] });
      await page.goto("/work/duplicates");
      await press("These are different works");
      await see("Pairs that were called different works");
      await press("Undo");
      await see("These are different works");

      await page.goto("/search?q=lichens#change");
      await page.getByLabel("The whole search").check();
      await press("Withdraw");
      await see("Nothing found");
      await press("Undo");
      await page.getByRole("link", { name: "Lichens of the Sound" }).first().waitFor();
      expect(await page.getByLabel("The whole search").isChecked()).toBe(false);
    });

    test("a collection is deleted by its name, and anything else is answered", async () => {
      const { page } = tab;
      await server.ask('mutation { createCollection(slug: "old", input: { name: "Old papers" }) { slug } }');
      await page.goto("/admin/collections");
      await page.getByText("Old papers").click();
      for (const [typed, answer] of [
        ["papers", "Nothing was deleted"],
        ["Old papers", "Deleted collections"],
      ]) {
        page.removeAllListeners("dialog").on("dialog", (dialog) => dialog.accept(typed));
        await press("Delete the collection");
        await see(answer);
      }
    });

    test("a link to something closed leads there after signing in, and tells nothing before", async () => {
      const { page } = tab;
      const id = await server.create("closed", { title: ["Salaries"] });
      const file = await addFile(id, "Made-up salaries");
      const gone = await server.person("MEMBER", "gone@example.org");
      await server.ask(`mutation { updatePerson(id: "${gone.id}", disabled: true) { id } }`);
      expect(await (await server.signIn("gone@example.org", "not the password")).text()).not.toMatch(/disabled/i);
      await page.context().clearCookies();
      const told = new Set();
      for (const path of ["/records/NONE", "/files/NONE", `/files/${file}`, `/records/${id}?mark=pay`]) {
        const status = (await page.goto(path))!.status();
        const link = await page.getByRole("main").getByRole("link", { name: "sign in" }).getAttribute("href");
        expect(link).toBe(`/sign-in?${new URLSearchParams({ next: path })}`);
        told.add(`${status} ${await page.getByRole("main").innerText()}`);
      }
      expect(told.size).toBe(1);
      await page.getByRole("navigation").getByRole("link", { name: "Sign in" }).click();
      await page.getByLabel("Password").fill(PASSWORD);
      for (const [email, answer] of [
        ["gone@example.org", "Your account has been disabled."],
        ["admin@example.org", "Salaries"],
      ]) {
        await page.getByLabel("E-mail").fill(email);
        await press("Sign in");
        await see(answer);
      }
    });
  });
});
