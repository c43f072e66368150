import { mkdirSync } from "node:fs";
import { basename, join } from "node:path";
import { zipSync } from "fflate";
import { beforeAll, describe, expect, test } from "vitest";
import { useTab } from "../testing/browser.ts";
import { onePage, portfolio } from "../testing/made-up/awkward-files.ts";
import { saved } from "../testing/made-up/reports.ts";
import { newFolder } from "../testing/recto.ts";
import { startSite } from "../testing/services.ts";
import { needing, useRecto } from "../testing/suites.ts";

const server = useRecto({ RECTO_MEILISEARCH: "off", RECTO_FETCH_ALLOW: "127.0.0.1", RECTO_FETCH_PAUSE: "0" });
beforeAll(() => server.collection("box"));

let made = 0;
const pdf = () => onePage(`The river was measured on ${++made} mornings, and the readings were entered in the book.`);
const RECORD = { recordId: expect.any(String) };
const failed = (cause) => ({ outcome: "FAILED", failure: expect.stringMatching(cause) });
const imported = (place, collection, ...flags) =>
  server.run("import", place, "--collection", collection, "--json", ...flags);
const passedOver = (lines) => lines.filter(({ outcome }) => outcome === "passed over");

describe("files", () => {
  test("the command gives every file of a folder and of its zips a line", async () => {
    const folder = join(newFolder(), "in");
    mkdirSync(folder);
    const zip = zipSync({ ".b.pdf": await pdf(), "Thumbs.db": new Uint8Array(9) });
    saved({ ".a.pdf": await pdf(), "empty.zip": zipSync({}), "notes.dat": "", "some.zip": zip }, folder);
    expect((await imported(folder, "box")).lines()).toMatchObject([
      { file: "in/.a.pdf", id: expect.any(String) },
      { file: "in/empty.zip", error: "The zip file holds no files." },
      { file: "in/notes.dat", outcome: "passed over", reason: expect.stringContaining("not named as") },
      { file: "in/some.zip/.b.pdf", id: expect.any(String) },
      { file: "in/some.zip/Thumbs.db", outcome: "passed over" },
    ]);
    expect((await server.ask("{ imports(first: 1) { nodes { awaited passedOver } } }")).nodes).toEqual([
      { awaited: 0, passedOver: 2 },
    ]);
  });

  test("an interrupted command is finished by running it again, and its import then misses nothing of that", async () => {
    const [folder, first] = [join(newFolder(), "in"), await pdf()];
    mkdirSync(folder);
    saved({ "1.pdf": first, "2.pdf": await pdf() }, folder);
    async function interrupted(collection: string): Promise<string> {
      await server.collection(collection);
      const id = await server.upload(collection, { "in/1.pdf": first });
      await server.ask(`mutation { declareFiles(importId: "${id}", paths: ["in/2.pdf", "in/lost.pdf"]) }`);
      return id;
    }
    const omitted = async (id: string): Promise<object[]> =>
      (await server.ask(`{ import(id: "${id}") { omissions { nodes { path code awaited } } } }`)).omissions.nodes;
    const [repeated, unrelated] = [await interrupted("again"), await interrupted("elsewhere")];
    await server.settled();
    for (const { id } of (await server.ask('{ records(collection: "again") { nodes { id } } }')).nodes)
      await server.edit(id, { title: ["The river"] });

    const { lines, err } = await imported(folder, "again", "--approve");
    expect(lines()).toMatchObject([{ outcome: "duplicate" }, { file: "in/2.pdf", id: expect.any(String) }]);
    const { nodes } = await server.ask('{ records(collection: "again") { nodes { state } } }');
    const approved = nodes.filter(({ state }) => state === "APPROVED");
    expect(err).toContain(`Records approved, with those of duplicates: ${approved.length}.`);
    expect(await omitted(repeated)).toEqual([
      { path: "in/2.pdf", code: "SENT_LATER", awaited: false },
      { path: "in/lost.pdf", code: "NOT_SENT", awaited: true },
    ]);
    expect(await omitted(unrelated)).toMatchObject([{ awaited: true }, { awaited: true }]);
  });

  test("names stay whole: undeclared UTF-8, accents set apart, and question marks", async () => {
    const zip = Buffer.from(zipSync({ ["Kůň 馬.pdf".normalize("NFD")]: await pdf() }));
    // Clears the flag that declares UTF-8.
    zip.writeUInt16LE(0, zip.lastIndexOf("PK\x01\x02") + 8);
    const items = await server.import("box", { "a.zip": zip, "Why? And how.pdf": await pdf() });
    const nameOf = async ({ recordId }) =>
      (await server.ask(`{ record(id: "${recordId}") { document { name } } }`)).document.name;
    expect([await nameOf(items["a.zip/Kůň 馬.pdf"]), await nameOf(items["Why? And how.pdf"])]).toEqual([
      "Kůň 馬.pdf",
      "Why? And how.pdf",
    ]);
  });

  test("zips in zips are opened three deep, and share one limit", async () => {
    const third = zipSync({ "a.pdf": await pdf(), "4.zip": zipSync({ "b.pdf": await pdf() }) });
    const crowd = zipSync(Object.fromEntries(Array.from({ length: 25_000 }, (_, at) => [`${at}/`, new Uint8Array()])), {
      level: 0,
    });
    const files = {
      "1.zip": zipSync({ "2.zip": zipSync({ "3.zip": third }) }),
      "many.zip": zipSync({ "a.zip": crowd, "b.zip": crowd }, { level: 0 }),
    };
    expect(await server.import("box", files)).toMatchObject({
      "1.zip/2.zip/3.zip/a.pdf": RECORD,
      "1.zip/2.zip/3.zip/4.zip": failed(/3 deep/),
      "many.zip/a.zip": failed(/no files/),
      "many.zip/b.zip": failed(/limit of 50000/),
    });
  });

  test("a portfolio's files get records in each collection that it is sent to", async () => {
    const inner = await portfolio({ "c.pdf": await pdf() });
    const files = { "p.pdf": await portfolio({ "a.pdf": await pdf(), "b.dat": Buffer.from("Notes"), "q.pdf": inner }) };
    await server.collection("other");
    const [first, second] = [await server.import("box", files), await server.import("other", files)];
    for (const items of [first, second])
      expect(items).toMatchObject({
        "p.pdf": { outcome: "ATTACHED", recordId: null },
        "p.pdf/a.pdf": RECORD,
        "p.pdf/b.dat": failed(/not a PDF/),
        "p.pdf/q.pdf": failed(/inside a portfolio/),
      });
    expect(first["p.pdf/a.pdf"].recordId).not.toBe(second["p.pdf/a.pdf"].recordId);
  });
});

describe("listings", () => {
  const MODELS = [
    "Honda Accord",
    "Ford Taurus",
    "Toyota Camry",
    "Jeep Cherokee",
    "Subaru Outback",
    "Mazda Miata",
    "Dodge Neon",
  ];
  const ad = (at) =>
    `${1980 + (at % 40)} ${MODELS[at % 7]}, ${40 + at},000 miles, air, $${3 + at},500. 555-${1000 + at}`;
  const listing = (items, more = "") =>
    `<!doctype html><title>Cars</title><ul>${items.map((item) => `<li>${item}`).join("")}</ul>${more}`;
  const ads = (from, count) => Array.from({ length: count }, (_, at) => ad(from + at));
  const sourcesIn = async (collection) =>
    (
      await server.ask(
        `{ records(collection: "${collection}", first: 200) { nodes { sources { address gone text } } } }`,
      )
    ).nodes.flatMap(({ sources }) => sources);

  test("two saved pages of one name are two listings, and each is updated by its own later copy", async () => {
    await server.collection("twins");
    const id = await server.upload("twins", { "index.html": listing(ads(0, 4)) });
    await server.fetch(`/files?import=${id}&name=index.html`, { method: "POST", body: listing(ads(10, 4)) });
    await server.settled();
    await server.import("twins", {
      "index.html": listing(ads(11, 4).map((text) => text.replace(/\$[\d,]+/, "$$995"))),
    });
    const sources = await sourcesIn("twins");
    expect([sources.length, new Set(sources.map(({ address }) => address))]).toEqual([
      9,
      new Set(["index.html", "index.html (2)"]),
    ]);
    expect(sources.filter(({ gone }) => gone)).toMatchObject([{ text: ad(10) }]);
  });

  test("a web archive is decoded, in its page's own encoding and without its frames", async () => {
    const part = (html) =>
      `--cut\r\nContent-Type: text/html\r\nContent-Transfer-Encoding: quoted-printable\r\n\r\n${html}\r\n`;
    const page = listing(ads(0, 4), "<meta charset=3Dwindows-1250>").replaceAll(
      " miles, air",
      "=20mi=\r\nles, Plze=F2",
    );
    const archive = `MIME-Version: 1.0\r\nContent-Type: multipart/related;\r\n\tboundary="cut"\r\n\r\n${part(page)}${part(listing(ads(20, 4)))}--cut--\r\n`;
    await imported(saved({ "cars.mhtml": archive })[0], "archive");
    expect((await sourcesIn("archive")).map(({ text }) => text).sort()).toEqual(
      ads(0, 4).map((text) => text.replace("air", "Plzeň")),
    );
  });

  describe("from the web", () => {
    let site;
    let skipped = 0;
    beforeAll(async () => {
      const linked = Array.from(
        { length: 203 },
        (_, at) => `<a href="/gone/${at}">${1980 + (at % 40)} ${MODELS[at % 7]}</a>, $${3 + at},500`,
      );
      site = await startSite(({ url }, response) => {
        const [, kind, number] = url!.split("/");
        const at = Number(number);
        const page = {
          links: listing(linked),
          pages: listing(ads(3 * (at + skipped), 3), `<a rel="next" href="${at + 1}">Next</a>`),
        }[kind];
        response.writeHead(page ? 200 : 404, { "content-type": "text/html" }).end(page);
      });
      return site.stop;
    });

    test("the page past the limit is named, and records that may have moved there are not gone", async () => {
      const run = () => imported(`${site.url}/pages/1`, "paged", "--ontology", "car-ads");
      expect(passedOver((await run()).lines())).toMatchObject([
        { file: `${site.url}/pages/21`, reason: expect.stringContaining("limit of 20 pages") },
      ]);
      skipped = -1;
      await run();
      expect((await sourcesIn("paged")).map(({ gone }) => gone)).toEqual(Array(63).fill(false));
    });

    test("each link that fails, or is past the limit, is named", async () => {
      const lines = passedOver((await imported(`${site.url}/links`, "linked", "--ontology", "car-ads")).lines());
      const count = (cause) => lines.filter(({ reason }) => reason.includes(cause)).length;
      expect([count("status 404"), count("limit of 200 links")]).toEqual([200, 3]);
    });
  });
});

needing(["chromium"], "an upload in the browser", () => {
  const tab = useTab(server);

  test("keeps its collection through Back and a reload, so the next file goes to no public one", async () => {
    const { page, see } = tab;
    await server.collection("withheld", false);
    const chosen = page.getByRole("combobox", { name: "Collection" });
    await page.goto("/work/imports");
    expect(await chosen.inputValue()).not.toBe("withheld");
    await chosen.selectOption("withheld");
    await page.getByLabel("Choose files").setInputFiles(saved({ "minutes.pdf": await pdf() }));
    await see("Import into withheld");
    await page.goBack();
    expect(await chosen.inputValue()).toBe("withheld");
    await page.reload();
    expect(await chosen.inputValue()).toBe("withheld");
  });

  test("offers to approve an import only if its files have records", async () => {
    const { page, see } = tab;
    await server.collection("offered", false);
    async function offersAfter(files) {
      const importId = await server.upload("offered", files);
      await server.settled();
      await page.goto(`/work/imports/${importId}`);
      await see("All 1 file accounted for");
      return page.getByRole("button", { name: "Approve all" }).count();
    }
    const report = { "report.pdf": await pdf() };
    expect(await offersAfter({ "broken.pdf": "%PDF-1.4 and no more" })).toBe(0);
    expect(await offersAfter(report)).toBe(1);
    expect(await offersAfter(report), "of a duplicate").toBe(1);
  });

  test("if interrupted, shows what is missing after a reload, and sends only that when resumed", async () => {
    const folder = newFolder();
    saved({ "1.pdf": await pdf(), "2.pdf": await pdf(), "3.pdf": await pdf(), "notes.dat": "" }, folder);
    const { page, see } = tab;

    // These two are never answered.
    await page.route(/\/files\?.*[23]\.pdf/, () => {});
    await page.goto("/work/imports");
    await page.getByLabel("Choose a folder").setInputFiles(folder);
    await see("2 still to send");
    await page.reload();
    await page.unrouteAll();
    await see("Only 1 of 3 files arrived");
    await page.getByRole("link", { name: "Not sent 2" }).click();
    await see(`${basename(folder)}/3.pdf`);
    await page.getByLabel("Choose a folder").setInputFiles(folder);
    await see("All 3 files accounted for");
    await page.getByRole("link", { name: "Passed over 1" }).click();
    await see("It is not named as a document");
    expect((await server.ask("{ imports(first: 1) { nodes { awaited counts { total duplicate } } } }")).nodes).toEqual([
      { awaited: 0, counts: { total: 3, duplicate: 0 } },
    ]);
  });
});
