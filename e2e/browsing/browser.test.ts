import type { Page, Route } from "playwright-core";
import { beforeAll, beforeEach, expect, onTestFinished, test } from "vitest";
import { launchBrowser, seriousFaults, useTab } from "../testing/browser.ts";
import { filesOf, reports, saved } from "../testing/made-up/reports.ts";
import { eventually, PASSWORD } from "../testing/recto.ts";
import { restoreAfterEach } from "../testing/restoring.ts";
import { needing, useQuickDatabase, useRecto } from "../testing/suites.ts";

const made = reports(8, { style: "bulletin" });
let page: Page;

const press = (name) =>
  page
    .getByRole("button", { name, exact: typeof name === "string" })
    .first()
    .click();
const see = (text) => page.getByText(text).first().waitFor();
const field = (name) => page.locator(`textarea[name=${name}]`);
const typeCode = async (text) => {
  await page.locator(".cm-content").first().click();
  await page.keyboard.press("ControlOrMeta+a");
  await page.keyboard.insertText(text);
};

const recordsOf = async (server) =>
  (await server.ask("{ records { nodes { id title creators publisher state } } }")).nodes;

/** The first three records, each with its right values. */
async function corrections(server) {
  const { nodes } = await server.ask("{ records { nodes { id document { name } } } }");
  return nodes.slice(0, 3).map(({ id, document }) => {
    const { title, creators, date, identifiers, publisher } = made.find(({ name }) => name === document.name).truth;
    return {
      id,
      values: { title: [title], creator: creators, date: [date], identifier: [identifiers[0]], publisher: [publisher] },
    };
  });
}

needing(["chromium", "meilisearch"], "a librarian's first hour in the browser", () => {
  const server = useRecto();

  test("set-up, an upload and three corrections by keyboard, and most of the rest are accepted, all of them right", async () => {
    const browser = await launchBrowser();
    onTestFinished(() => browser.close());
    const errors = [];
    page = await browser.newPage({ baseURL: server.url });
    page.setDefaultTimeout(110_000);
    page.on("dialog", (dialog) => dialog.accept()).on("pageerror", (error) => errors.push(error.message));
    await page.goto(
      /http\S+setup\S+/.exec(await eventually(async () => server.output.includes("setup") && server.output))![0],
      { waitUntil: "networkidle" },
    );
    const answers = {
      libraryName: "Made-up Library",
      name: "Made-up person",
      email: "admin@example.org",
      password: PASSWORD,
    };
    for (const [name, value] of Object.entries(answers)) await page.locator(`input[name=${name}]`).fill(value);
    await page.getByLabel("Domain name").fill("https://example.org");
    await press("Create the library");
    await see("The domain name must look like");
    await page.getByLabel("Domain name").clear();
    await press("Create the library");
    await see("Load the samples");
    await page.goto("/work/imports");
    await page.getByLabel("Name of a new collection").fill("Bulletins");
    await press("Create a collection");
    await page.getByLabel("Choose files").setInputFiles(saved({ ...(await filesOf(made)), "empty.pdf": "" }));
    await see("All 9 files accounted for");
    await see(/is empty/);
    await server.settled();

    for (const { id, values } of await corrections(server)) {
      await page.goto(`/work/records/${id}`, { waitUntil: "networkidle" });
      for (const [name, texts] of Object.entries(values)) await field(name).fill(texts.join("\n"));
      await page.keyboard.press("ControlOrMeta+Enter");
      await eventually(async () => (await server.ask(`{ record(id: "${id}") { state } }`)).state === "APPROVED");
    }
    await server.settled();
    const now = await recordsOf(server);
    expect(now.map(({ title }) => title).sort()).toEqual(made.map(({ truth }) => truth.title).sort());
    const accepted = now.filter(({ state }) => state === "ACCEPTED");
    expect(accepted.length).toBeGreaterThanOrEqual(5);
    for (const { id, title } of accepted) {
      const { truth } = made.find((one) => one.truth.title === title)!;
      const { fields } = await server.ask(`{ record(id: "${id}") { fields { name values { text } } } }`);
      const textsOf = (wanted) => fields.find(({ name }) => name === wanted).values.map(({ text }) => text);
      expect(["creator", "date", "identifier"].map(textsOf)).toEqual([truth.creators, [truth.date], truth.identifiers]);
    }
    expect(errors).toEqual([]);
  });
});

needing(["chromium", "meilisearch"], "a librarian's day in the browser", () => {
  const server = useRecto(useQuickDatabase());
  const tab = useTab(server);
  const records = () => recordsOf(server);
  let classId, recordId;

  beforeAll(async () => {
    await server.collection("bulletins", false);
    await server.import("bulletins", { ...(await filesOf(made)), "empty.pdf": "" });
    for (const { id, values } of await corrections(server)) await server.edit(id, values, "confirm: true");
    await server.settled();
    [{ id: classId }] = (await server.ask("{ classes { nodes { id } } }")).nodes;
    recordId = (await records()).find(({ state }) => state === "ACCEPTED").id;
  });
  beforeEach(() => {
    page = tab.page;
  });
  restoreAfterEach(server);

  test("a misspelt search, Back, and the record with its title page", async () => {
    const { title } = made[4].truth;
    await page.goto("/search", { waitUntil: "networkidle" });
    await page.getByLabel("Search", { exact: true }).pressSequentially(title.replace(/(\w{4})\w(\w{2})/, "$1x$2"));
    await see(/^1 record/);
    await page.getByRole("link", { name: title }).first().click();
    await page.getByRole("heading", { level: 1, name: title }).waitFor();
    await page.waitForFunction(() => [...document.images].some((image) => image.naturalWidth > 600));
    await page.goBack();
    await see(/^1 record/);
  });

  test("dragging over words fills a field, and a save that conflicts keeps what was typed", async () => {
    await page.goto(`/work/records/${recordId}`, { waitUntil: "networkidle" });
    const { fields, title } = await server.ask(
      `{ record(id: "${recordId}") { title fields { name values { box { x y width height } } } } }`,
    );
    const { box } = fields.find(({ name }) => name === "title").values[0];
    await field("title").fill("");
    const sheet = (await page.locator(".sheet img").first().boundingBox())!;
    await page.mouse.move(sheet.x + (box.x + 0.005) * sheet.width, sheet.y + (box.y + 0.005) * sheet.height);
    await page.mouse.down();
    await page.mouse.move(
      sheet.x + (box.x + box.width) * sheet.width,
      sheet.y + (box.y + box.height - 0.005) * sheet.height,
      { steps: 4 },
    );
    await page.mouse.up();
    await expect.poll(() => field("title").inputValue(), { timeout: 10_000 }).toBe(title);

    await field("title").fill("Typed here");
    await server.edit(recordId, { subject: ["Typed elsewhere"] });
    await press("Save");
    await see(/was changed while you had it open/);
    expect(await field("title").inputValue()).toBe("Typed here");
  });

  test("review moves on at once, and comes back with what was typed to a record that could not be saved", async () => {
    await server.collection("doubtful", false);
    for (const title of ["First doubtful", "Second doubtful"])
      await server.edit(await server.create("doubtful", { title: [title] }), {}, "state: NEEDS_REVIEW");
    await page.goto("/work/review?collection=doubtful");
    const first = await field("title").inputValue();
    await field("title").fill("Typed before the line dropped");
    let drop: (route: Route) => void;
    const dropped = new Promise<Route>((resolve) => (drop = resolve));
    await page.route("**/graphql", (route) =>
      route.request().postData()!.includes("editRecord") ? drop(route) : route.continue(),
    );
    await page.evaluate(() => scrollTo({ top: 100 }));
    await page.keyboard.press("ControlOrMeta+Enter");
    await expect.poll(() => field("title").inputValue()).toMatch(first.startsWith("First") ? /^Second/ : /^First/);
    expect(await page.evaluate(() => scrollY)).toBe(0);
    await (await dropped).abort();
    await page.unroute("**/graphql");
    await page.getByRole("alert").getByText(/\w/).first().waitFor();
    expect(await field("title").inputValue()).toBe("Typed before the line dropped");
    await page.keyboard.press("ControlOrMeta+Enter");
    await see("1 record to review");
  });

  test("a template is edited, with its errors shown, and rolled back", async () => {
    const renamed = async () => (await records()).filter(({ publisher }) => publisher === "Made-up Press").length;
    await page.goto(`/work/classes/${classId}/template`);
    await typeCode('<structdef name="x"><title><begin>largset</begin></title></structdef>');
    await see(/largest/);
    await typeCode('<structdef name="x"><publisher><constant>Made-up Press</constant></publisher></structdef>');
    await press("Save and read the class again");
    await eventually(async () => (await renamed()) === 5);
    await press("Make live");
    await eventually(async () => (await renamed()) === 0);
  });

  test("an ontology is tried on a page, edited and saved", async () => {
    await page.goto("/work/ontologies/car-ads");
    await page
      .getByLabel(/Paste a page/)
      .fill(
        "<p>1998 Honda Accord, $4,500. 555-0101<hr>2001 Ford Taurus, $5,200. 555-0102<hr>1994 Saab 900, $900. 555-0103",
      );
    await see(/3 records/);
    const { source, version } = await server.ask('{ ontology(name: "car-ads") { source version } }');
    await typeCode(`-- Edited\n${source}`);
    await press("Save");
    await eventually(async () => (await server.ask('{ ontology(name: "car-ads") { version } }')).version > version);
  });

  test("a bulk edit is previewed, applied and undone", async () => {
    const before = await records();
    // On a slow line, the click comes before the page's scripts.
    let release: () => void;
    const released = new Promise<void>((resolve) => (release = resolve));
    await page.route("**/_next/**/*.js", (route) => released.then(() => route.continue()));
    await page.goto("/search", { waitUntil: "commit" });
    await page.getByText("Change many records").click();
    release!();
    await page.unrouteAll({ behavior: "wait" });
    const apply = page.getByRole("button", { name: "Change 8 records" });
    const tick = page.getByLabel(/^Select/).first();
    await page.getByLabel("The whole search").check();
    await page.locator("textarea[name=values]").fill("Bulk Pres");
    await press("Preview");
    await apply.waitFor();
    // A preview goes when the records or the change are no longer those that it shows.
    await tick.check();
    await apply.waitFor({ state: "detached" });
    await tick.uncheck();
    await page.getByLabel("The whole search").check();
    await apply.waitFor();
    await page.locator("textarea[name=values]").fill("Bulk Press");
    await apply.waitFor({ state: "detached" });
    await press("Preview");
    await press("Change 8 records");
    await eventually(async () => (await records()).every(({ publisher }) => publisher === "Bulk Press"));
    await press("Undo");
    await expect.poll(records, { timeout: 30_000 }).toEqual(before);
  });

  test("no view has a serious fault of accessibility, or spills sideways", { timeout: 400_000 }, async () => {
    const paths = `/ /search /search?view=covers /browse/creators /collections/bulletins /records/${recordId} /explorer /account /lists /work
      /work/imports /work/records/${recordId} /work/classes /work/classes/${classId} /work/classes/${classId}/sample
      /work/classes/${classId}/template /work/ontologies/car-ads /work/names /work/spreadsheets /work/history /admin/people /admin/exchange
      /admin/rereading`;
    const faults = [];
    for (const path of paths.split(/\s+/)) {
      expect((await page.goto(path, { waitUntil: "networkidle" }))!.status(), path).toBe(200);
      for (const [colorScheme, width] of [
        ["light", 1280],
        ["dark", 380],
      ]) {
        await page.emulateMedia({ colorScheme });
        await page.setViewportSize({ width, height: 800 });
        await page.evaluate(async () => {
          await new Promise((resolve) => requestAnimationFrame(() => requestAnimationFrame(resolve)));
          for (const one of document.getAnimations()) if (one instanceof CSSTransition) one.finish();
        });
        const view = `${path}, ${colorScheme}, ${width} wide:`;
        for (const fault of await seriousFaults(page)) faults.push(`${view} ${fault}`);
        if (await page.evaluate(() => document.documentElement.scrollWidth > innerWidth)) faults.push(`${view} spills`);
      }
    }
    expect(faults).toEqual([]);
  });

  /** By way of a page that only admins may read. */
  async function signInAs(role) {
    await server.person(role);
    await page.context().clearCookies();
    expect((await page.goto(`/records/${recordId}`))!.status()).toBe(404);
    await page.goto("/admin/people", { waitUntil: "networkidle" });
    await page.getByLabel("E-mail").fill(`${role.toLowerCase()}@example.org`);
    await page.getByLabel("Password").fill(PASSWORD);
    await press("Sign in");
    await page.waitForURL("/admin/people");
    expect(await page.getByText("admin@example.org").count()).toBe(0);
  }

  test("a cataloguer edits and approves a class by sample, and is offered nothing of an admin's", async () => {
    await signInAs("CATALOGUER");
    await page.goto(`/work/records/${recordId}`);
    await field("publisher").fill("A Cataloguer's Press");
    await press("Save");
    await eventually(async () => (await records()).some(({ publisher }) => publisher === "A Cataloguer's Press"));
    expect(await page.getByText("The title page is another page").count()).toBe(0);
    await server.settled();
    await page.goto(`/work/classes/${classId}/sample`);
    await see(/drawn at random/);
    // A key that is held down judges one record.
    for (let repeats = 0; repeats < 3; repeats++) await page.keyboard.down("w");
    await page.keyboard.up("w");
    await see(/^1 of \d checked, 1 wrong/);
    expect(await page.getByRole("link", { name: /^(?:Template|Admin)/ }).count()).toBe(0);
    await press("Approve the rest of the class");
    await see("Approved with its class");
    expect((await records()).map(({ state }) => state).filter((state) => state !== "APPROVED")).toEqual([
      "NEEDS_REVIEW",
    ]);
  });

  test("a member signs in, reads, and is offered no editing", async () => {
    await signInAs("MEMBER");
    await page.goto(`/records/${recordId}`);
    await see("Open the original");
    expect(await page.getByRole("link", { name: "Edit" }).count()).toBe(0);
  });
});
