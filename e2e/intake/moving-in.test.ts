import { mkdirSync, symlinkSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { zipSync } from "fflate";
import { beforeAll, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { missHeartbeats } from "../testing/databases.ts";
import { reports, saved } from "../testing/made-up/reports.ts";
import { eventually, newFolder } from "../testing/recto.ts";
import { onOneDatabase, useRecto } from "../testing/suites.ts";

// All the people and works here are made up.

type Files = Record<string, string | Uint8Array>;

function folderOf(files: Files): string {
  const folder = join(newFolder(), "export");
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), content);
  }
  return folder;
}

function item(number: number, values: Record<string, string>, contents: string, files: Files): Files {
  const xml = Object.entries(values).map(([name, text]) => {
    const [element, qualifier = "none"] = name.split(".");
    return `<dcvalue element="${element}" qualifier="${qualifier}">${text}</dcvalue>`;
  });
  const all = { "dublin_core.xml": `<dublin_core>${xml.join("")}</dublin_core>`, handle: `99999/${number}`, contents };
  return Object.fromEntries(Object.entries({ ...files, ...all }).map(([name, one]) => [`${number}/${name}`, one]));
}

const bib = (key: string, title: string, more = ""): string =>
  `@book{${key},\n  title = {${title}},\n  author = {Quill, Ada},\n  year = 2004,\n  ${more}\n}\n`;

onOneDatabase(["chromium"], "moving in", (environment) => {
  const server = useRecto(Object.assign(environment, { RECTO_MEILISEARCH: "off" }));
  const tab = useTab(server);
  let pdfs: Uint8Array[];
  beforeAll(async () => {
    const made = [...reports(6, { pages: 2 }), ...reports(1, { seed: 9, pages: 2, stamp: "CONFIDENTIAL" })];
    pdfs = await Promise.all(made.map((report) => report.pdf()));
  });

  async function recordsIn(collection: string, token?: null) {
    const query = `{ records(collection: "${collection}", first: 50) { nodes { id title state publisher
      files { name label main access open url } fields { name values { text } } sources { leftovers { name values } } } } }`;
    const { nodes } = await server.ask(query, {}, token);
    return nodes.toSorted((a, b) => String(a.title).localeCompare(b.title));
  }
  const titlesIn = async (collection: string, token?: null) =>
    (await recordsIn(collection, token)).map(({ title }) => title);
  async function undo(id: string) {
    await server.ask(`mutation { undoImport(id: "${id}") { id } }`);
    await server.settled();
  }
  async function bring(collection: string, files: Files, to = "") {
    const id = to || (await server.upload(collection, {}));
    const paths = Object.keys(files);
    const declare = "mutation($id: ID!, $paths: [String!]!) { declareFiles(importId: $id, paths: $paths) }";
    for (const [at, declared] of (await server.ask(declare, { id, paths })).entries()) {
      const parameters = new URLSearchParams({ import: id, name: paths[at]!, declared });
      expect(
        (await server.fetch(`/files?${parameters}`, { method: "POST", body: Buffer.from(files[paths[at]!]!) })).status,
      ).toBe(201);
    }
    await server.settled();
    return id;
  }

  test("a DSpace archive brings its files as closed as they were, and nothing private comes out", async () => {
    const folder = folderOf({
      ...item(
        1,
        { title: "Tides", "description.provenance": "Submitted by ada@example.org", "description.binding": "Cloth" },
        "data.csv\tdescription:Readings\ntext.pdf\tprimary:true\nlink.txt\nlost.pdf\n../2/thesis.pdf\nlicense.txt\tbundle:LICENSE",
        { "text.pdf": pdfs[0]!, "data.csv": "title,author\nNo,Work", "license.txt": "Granted" },
      ),
      ...item(2, { title: "Under embargo", "embargo.liftdate": "2999-01-01" }, "thesis.pdf", {
        "thesis.pdf": pdfs[1]!,
      }),
      ...item(3, { title: "Broken <" }, "secret.pdf", { "secret.pdf": pdfs[2]! }),
      ...item(4, { title: "With a stamp" }, "memo.pdf", { "memo.pdf": pdfs[6]! }),
    });
    writeFileSync(join(folder, "../outside.txt"), "Not part of it");
    symlinkSync("../../outside.txt", join(folder, "1/link.txt"));
    const flags = ["--collection", "dspace", "--public", "--approve", "--note", "dc.description.binding"];

    const dry = await server.run("import", folder, ...flags, "--dry-run");
    expect(dry.out).toContain("4 entries: 3 new, 0 known, 1 unreadable.");
    expect(dry.out).toMatch(/dc.description.provenance +1 +kept for members +"Submitted by ada@example.org"/);
    expect(await server.ask('{ collection(slug: "dspace") { slug } }')).toBeNull();

    const { out, err, status } = await server.run("import", folder, ...flags);
    expect(out).toContain(dry.out.replace("Nothing was changed.\n", ""));
    expect([status, err]).toEqual([
      1,
      expect.stringContaining("export/3/dublin_core.xml: dublin_core.xml is not well-formed"),
    ]);
    for (const name of ["lost.pdf", "export/1/link.txt", "export/3/secret.pdf"])
      expect(err).toContain(`${name}: Passed over.`);
    const [tides, embargoed, stamped, ...others] = await recordsIn("dspace");
    expect(others).toEqual([]);
    expect(tides.files).toMatchObject([
      { name: "data.csv", label: "Readings", main: false, access: "OPEN" },
      { name: "text.pdf", main: true, access: "OPEN" },
    ]);
    expect(tides.fields).toContainEqual({ name: "note", values: [{ text: "dc.description.binding: Cloth" }] });
    expect(JSON.stringify(tides.sources)).toContain("ada@example.org");
    expect([embargoed.files[0].access, stamped.files[0].access]).toEqual(["EMBARGOED", "MEMBERS"]);
    for (const { files } of [embargoed, stamped])
      expect((await server.fetch(new URL(files[0].url, server.url).pathname, {}, null)).status).toBe(404);

    const oai = await (await server.fetch("/oai?verb=ListRecords&metadataPrefix=oai_dc", {}, null)).text();
    expect(oai).toContain("<dc:title>Tides</dc:title>");
    expect(oai + JSON.stringify(await recordsIn("dspace", null))).not.toContain("ada@example.org");
    expect((await server.fetch("/handle/99999/1", {}, null)).headers.get("location")).toContain(tides.id);

    const undo = await server.run("undo-import", "--collection", "dspace");
    expect(undo.out).toContain(": 3 records.");
    expect(undo.err).toContain("is still public.");
    expect(await titlesIn("dspace")).toEqual([]);
  });

  test("a newer export updates the same records and keeps what a person typed, and each import can be undone", async () => {
    await server.collection("refs");
    const older = {
      "a.pdf": pdfs[3]!,
      "loose.pdf": pdfs[4]!,
      "old.bib": bib("q2004", "Moss", "file = {a.pdf}") + bib("r2004", "Reeds"),
    };
    const first = await bring("refs", older);
    const before = await recordsIn("refs");
    const [moss, reeds] = ["Moss", "Reeds"].map((title) => before.find((record) => record.title === title));
    expect([before.length, moss.files.length, moss.state]).toEqual([3, 1, "ACCEPTED"]);
    await server.edit(reeds.id, { publisher: ["Typed Press"] });

    const press = "publisher = {New Press}";
    const newer = bib("q2004", "Moss", press) + "@book{bad,\n  title = {Unclosed\n" + bib("r2004", "Reeds", press);
    const second = await bring("refs", { "new.bib": newer, "other.bib": bib("q2004", "Another work altogether") });
    const publishers = async () =>
      (await recordsIn("refs")).flatMap(({ id, publisher }) => ([moss.id, reeds.id].includes(id) ? [publisher] : []));
    expect(await publishers()).toEqual(["New Press", "Typed Press"]);
    const told = await server.ask(`{ import(id: "${second}") { package { written { new updated failed } }
      items(outcome: FAILED) { nodes { path entry { number line } } } } }`);
    expect(told.package.written).toEqual({ new: 1, updated: 2, failed: 1 });
    expect(told.items.nodes).toEqual([{ path: "new.bib", entry: { number: 2, line: 7 } }]);

    await undo(second);
    expect(await publishers()).toEqual([moss.publisher, "Typed Press"]);
    expect(await titlesIn("refs")).toEqual(before.map(({ title }) => title));
    await undo(first);
    expect(await titlesIn("refs")).toEqual([]);
    const again = await bring("refs", older);
    expect(
      (await server.ask(`{ import(id: "${again}") { package { preview { known } } } }`)).package.preview.known,
    ).toBe(0);
    const same = ({ id, state, files }) => ({ id, state, files });
    expect((await recordsIn("refs")).map(same)).toEqual(before.map(same));
  });

  test("an entry joins the record of a file that came before it, and finds one that comes after it", async () => {
    await server.collection("order");
    const id = await server.upload("order", { "early.pdf": pdfs[5]! });
    await server.settled();
    const [{ id: early, title }] = await recordsIn("order");
    await bring(
      "order",
      { "a.bib": bib("e1", "Early", "file = {early.pdf}") + bib("l1", "Late", "file = {late.pdf}") },
      id,
    );
    await bring("order", { "late.pdf": pdfs[2]! }, id);
    expect(await recordsIn("order")).toMatchObject([
      { id: early, title: "Early", files: [{ name: "early.pdf" }] },
      { title: "Late", files: [{ name: "late.pdf" }] },
    ]);
    expect(await server.ask(`{ import(id: "${id}") { passedOver package { preview { known } } } }`)).toEqual({
      passedOver: 0,
      package: { preview: { known: 0 } },
    });
    expect(title).not.toBe("Early");
  });

  test("an undo that comes while files are being read takes those back too", async () => {
    await server.collection("hasty");
    const loose = await Promise.all(reports(8, { seed: 40, pages: 2 }).map((report) => report.pdf()));
    const files = Object.fromEntries(loose.map((bytes, at) => [`${at}.pdf`, bytes]));
    const id = await server.upload("hasty", { "a.bib": bib("h1", "Haste"), ...files });
    const isReleased = async () =>
      (await server.ask(`{ import(id: "${id}") { items { nodes { outcome } } } }`)).items.nodes.some(
        ({ outcome }) => outcome === "PENDING",
      );
    // Not `eventually`, whose pauses grow longer than the reading takes.
    while (!(await isReleased())) await sleep(20);
    await undo(id);
    expect(await titlesIn("hasty")).toEqual([]);
    const { nodes } = await server.ask("{ changeSets(first: 1) { nodes { summary } } }");
    expect(nodes).toEqual([{ summary: "Undone: Imported from a.bib (files that were still being read)" }]);
  });

  test("a hidden entry is not published by an approval, and a table of data in a zip is no catalogue", async () => {
    await server.collection("sheet");
    const sheet = "title,author,state\nShown,Ada Quill,\nPrivate,Ada Quill,needs review\nGone,Ada Quill,withdrawn\n";
    const zip = zipSync({ "works.csv": Buffer.from(sheet), "data.csv": Buffer.from("title,depth\nPond,3\n") });
    const id = await bring("sheet", { "all.zip": zip });
    await server.ask(`mutation { approveImport(id: "${id}") { id } }`);
    await server.settled();
    expect([await titlesIn("sheet", null), await titlesIn("sheet")]).toEqual([["Shown"], ["Private", "Shown"]]);
  });

  test("a catalogue that breaks off is pending until the entries before that place have their records", async () => {
    await server.collection("cut");
    const whole = "<mods><titleInfo><title>Whole</title></titleInfo></mods>";
    const [file] = saved({ "cut.xml": `<modsCollection xmlns="http://www.loc.gov/mods/v3">${whole}<mods><titleInfo>` });
    const { status, lines } = await server.run("import", file!, "--collection", "cut", "--json");
    expect(lines()).toContainEqual(expect.objectContaining({ entry: 1, effect: "new" }));
    expect([status, await titlesIn("cut")]).toEqual([1, ["Whole"]]);
  });

  test("an import that is killed goes on where it was", async () => {
    await server.moveToOwnProcess();
    await server.collection("many");
    const entries = Array.from({ length: 400 }, (_, at) => bib(`k${at}`, `Pond ${at}`));
    const id = await server.upload("many", { "many.bib": entries.join("") });
    const query = `{ import(id: "${id}") { counts { total catalogued pending } collection { recordCount } } }`;
    await eventually(async () => (await server.ask(query)).counts.catalogued > 0);
    await server.stop("SIGKILL");
    await missHeartbeats(server.environment);
    await server.start();
    await eventually(async () => (await server.ask(query)).counts.pending === 0);
    expect(await server.ask(query)).toEqual({
      counts: { total: 401, catalogued: 400, pending: 0 },
      collection: { recordCount: 400 },
    });
  });

  test("the page shows a preview, maps a leftover, and undoes the import", async () => {
    await server.collection("a-page");
    const { page, press, see } = tab;
    await page.goto("/work/imports");
    await page.getByRole("combobox").filter({ hasText: "a-page" }).selectOption("a-page");
    const folder = folderOf({
      "refs.bib": bib("s1", "Sedges", "shelf = {B 12}, file = {notes.dat}"),
      "notes.dat": "1 2 3",
    });
    await page.getByLabel("Choose a folder").setInputFiles(folder);
    await see("Preview of 1 entry");
    expect(await titlesIn("a-page")).toEqual([]);
    await page.getByLabel("What becomes of shelf").selectOption({ label: "Make a local field" });
    await press("Import 1 entry");
    await see("1 new record");
    const [record] = await recordsIn("a-page");
    expect(record.fields).toContainEqual({ name: "Shelf", values: [{ text: "B 12" }] });
    expect(record.files).toMatchObject([{ name: "notes.dat" }]);
    expect(JSON.stringify(await recordsIn("a-page", null))).not.toContain("B 12");
    await see("accounted for");
    await press("Undo this import");
    await see(/Undone: Imported from export\/refs.bib: 1 record/);
    await see("Undone 1");
    expect(await page.getByRole("row", { name: "Sedges" }).locator(".badge").textContent()).toBe("Undone");
  });
});
