import { beforeAll, describe, expect, test } from "vitest";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { startSite } from "../testing/services.ts";
import { needing, useRecto } from "../testing/suites.ts";

const ADS = [
  "1998 Honda Accord, 82,000 miles, air, $4,500. 555-0101",
  "2001 Ford Taurus, 61,000 miles, cruise, $5,200. 555-0102",
  "2005 Toyota Camry, 45,000 miles, sunroof, $8,995. 555-0103",
  "1995 Jeep Cherokee, 120,000 miles, 4x4, $2,900. 555-0104",
  "2003 Subaru Outback, 70,000 miles, leather, $7,400. 555-0105",
];
const listing = (items, more = "") =>
  `<!doctype html><title>Made up</title><ul>${items.map((item) => `<li>${item}`).join("")}</ul>${more}`;

needing(["meilisearch"], "listings in a library", () => {
  const server = useRecto({ RECTO_FETCH_ALLOW: "127.0.0.1", RECTO_FETCH_PAUSE: "0" });
  const records = async (collection) =>
    (
      await server.ask(
        `{ records(collection: "${collection}", first: 50) { nodes { id title state fields { name values { text } } sources { kind gone } } } }`,
      )
    ).nodes;
  const valueOf = (record, field) => record.fields.find(({ name }) => name === field)?.values[0]?.text;

  test("importing a listing again updates, adds and flags, and keeps corrections", async () => {
    await server.collection("cars");
    await server.import("cars", { "cars.html": listing(ADS.slice(0, 4)) });
    const honda = (await records("cars")).find((record) => valueOf(record, "Make") === "Honda");
    await server.edit(honda.id, { title: ["A corrected title"] });
    await server.import("cars", { "cars.html": listing([ADS[0].replace("4,500", "3,900"), ...ADS.slice(2)]) });

    const now = await records("cars");
    expect(now).toHaveLength(5);
    const again = now.find(({ id }) => id === honda.id);
    expect([again.title, valueOf(again, "Price")]).toEqual(["A corrected title", "3900"]);
    expect(now.filter(({ sources }) => sources[0].gone).map((record) => valueOf(record, "Make"))).toEqual(["Ford"]);
    expect(await server.ask('{ search(query: "collection:cars Price:7000..9000") { total } }')).toEqual({ total: 2 });
  });

  const search = async (query, filters = "") =>
    (await server.ask(`{ search(query: ${JSON.stringify(query)}, filters: [${filters}]) { total } }`)).total;
  const makes = async (collection) => (await records(collection)).map((record) => valueOf(record, "Make")).sort();
  const undoLast = async (id) => {
    const { history } = await server.ask(`{ record(id: "${id}") { history { changeSet { id } } } }`);
    await server.ask(`mutation { undo(id: "${history[0].changeSet.id}") { id } }`);
    await server.settled();
  };

  test("a correction reaches the heading, search and exports, by hand, in bulk and by spreadsheet", async () => {
    await server.collection("corrected");
    await server.import("corrected", { "corrected.html": listing(ADS) });
    const { id } = (await records("corrected")).find((record) => valueOf(record, "Make") === "Toyota");
    const title = async () => (await server.ask(`{ record(id: "${id}") { title } }`)).title;
    await expect(server.edit(id, { Price: ["cheap"] })).rejects.toThrow(/^BAD_INPUT.*amount of money/);
    await server.edit(id, { Make: ["Lexus"], Price: ["$23,500"] });
    await server.settled();
    expect([await title(), await search("title:Lexus Price:23000..24000")]).toEqual(["2005 Lexus Camry", 1]);
    expect(await (await server.fetch(`/export/bibtex?id=${id}`)).text()).toMatch(/Lexus/);
    await undoLast(id);
    expect(await title()).toBe("2005 Toyota Camry");

    await server.ask(
      `mutation { applyOperation(selection: { ids: ["${id}"] }, operation: { kind: SET, field: "Year", values: ["2006"] }) { id } }`,
    );
    await server.settled();
    expect(await title()).toBe("2006 Toyota Camry");
    const body = `id,field.Model,field.Price\n${id},Corolla,"$7,000"\n`;
    const sheet = await (await server.fetch("/spreadsheets", { method: "POST", body })).json();
    await server.ask(`mutation { applySpreadsheet(id: "${sheet.id}") { id } }`);
    await server.settled();
    expect([await title(), await search("Corolla Price:7000..7000")]).toEqual(["2006 Toyota Corolla", 1]);
  });

  test("an undone listing comes back with its next import, but not a record that a person withdrew", async () => {
    await server.collection("again");
    await server.import("again", { "again.html": listing(ADS) });
    const [first, second] = await records("again");
    await server.edit(first.id, {}, "state: WITHDRAWN");
    await undoLast(second.id);
    expect(await records("again")).toEqual([]);
    const id = await server.upload("again", { "again.html": listing(ADS) });
    await server.settled();
    expect((await records("again")).map(({ state }) => state)).toEqual(Array(4).fill("ACCEPTED"));
    expect(
      await server.ask(`{ import(id: "${id}") { listings { nodes { ontology recordCount withdrawnCount } } } }`),
    ).toEqual({ listings: { nodes: [{ ontology: "car-ads", recordCount: 5, withdrawnCount: 1 }] } });
  });

  test("a listing follows its records to another collection, with an import there or when its own is removed", async () => {
    for (const slug of ["old", "new", "newest"]) await server.collection(slug);
    const move = async (from, to) => {
      const ids = JSON.stringify((await records(from)).map(({ id }) => id));
      await server.ask(
        `mutation { applyOperation(selection: { ids: ${ids} }, operation: { kind: MOVE, collection: "${to}" }) { id } }`,
      );
      await server.settled();
    };
    await server.import("old", { "moved.html": listing(ADS.slice(0, 3)) });
    await move("old", "new");
    await server.import("new", { "moved.html": listing(ADS.slice(0, 4)) });
    expect(await makes("new")).toEqual(["Ford", "Honda", "Jeep", "Toyota"]);

    await move("new", "newest");
    await server.ask('mutation { deleteCollection(slug: "new") }');
    const [{ id }] = await server.ask("{ deletedCollections { id } }");
    await server.ask(`mutation { purgeCollection(id: "${id}") }`);
    await server.settled({ background: true });
    const sourcesFor = async (token?) =>
      (await server.ask('{ records(collection: "newest") { nodes { sources { address listingId } } } }', {}, token))
        .nodes[0].sources;
    const [{ address, listingId }] = await sourcesFor();
    expect([address, await sourcesFor(null)]).toEqual(["moved.html", [{ address: null, listingId: null }]]);
    await server.ask(`mutation { readListingAgain(id: "${listingId}", ontology: "car-ads") { id } }`);
    await server.import("newest", { "moved.html": listing(ADS) });
    expect(await makes("newest")).toEqual(["Ford", "Honda", "Jeep", "Subaru", "Toyota"]);
  });

  test("a copy of an ontology takes no pages of its model, any name of a field filters, and it can be deleted", async () => {
    const { source } = await server.ask('{ ontology(name: "car-ads") { source } }');
    const renamed = source.replace(/\bMake\b/g, "Room2").replace(/\bModel\b/g, "Sub-kind");
    await server.ask('mutation($source: String!) { saveOntology(name: "autos", source: $source) { version } }', {
      source: renamed,
    });
    await server.collection("copy");
    await server.import("copy", { "copy.html": listing(ADS) });
    expect(await makes("copy")).not.toContain(undefined);

    const { nodes } = await server.ask('{ records(collection: "copy") { nodes { id sources { listingId } } } }');
    await server.ask(`mutation { readListingAgain(id: "${nodes[0].sources[0].listingId}", ontology: "autos") { id } }`);
    await server.settled();
    expect([await search("", '{ facet: "Room2", values: ["Ford"] }'), await search("Sub-kind:Taurus")]).toEqual([1, 1]);

    await expect(server.ask('mutation { deleteOntology(name: "car-ads") }')).rejects.toThrow(/comes with Recto/);
    await server.ask('mutation { deleteOntology(name: "autos") }');
    await server.edit(nodes[0].id, { Year: ["1990"], Room2: ["Saab"], "Sub-kind": ["Sonett"] });
    expect(await server.ask('{ ontology(name: "autos") { name } }')).toBeNull();
    expect((await records("copy")).map(({ title }) => title)).toContain("1990 Saab Sonett");
  });

  test("a stored page is never served as a live one", async () => {
    await server.collection("stored");
    await server.import("stored", { "stored.html": listing(ADS, "<p>Stored") });
    const { nodes } = await server.ask("{ documents { nodes { id name } } }");
    const { headers } = await server.fetch(`/files/${nodes.find(({ name }) => name === "stored.html").id}`);
    expect([headers.get("content-type"), headers.get("content-disposition")]).toEqual([
      "application/octet-stream",
      "attachment; filename=stored.html",
    ]);
  });

  test("a page that fits no ontology says so", async () => {
    await server.collection("soups");
    const items = await server.import("soups", {
      "soup.html": listing(["Chop the onions.", "Fry them gently.", "Add the stock."]),
    });
    expect(items["soup.html"]).toMatchObject({ outcome: "FAILED", failure: expect.stringMatching(/ontology/) });
  });

  test("a saved page gives no links to files of its own", async () => {
    const cited = ["Tides", "Dunes", "Reeds"].map(
      (word, at) =>
        `Ada Quill and Tom Marsh. <a href="${at ? "/" : ""}${word}.pdf">${word} of the northern coast</a>. Journal of Coasts, 199${at}.`,
    );
    await server.collection("saved");
    await server.import("saved", {
      "papers.html": listing(cited, '<link rel="canonical" href="https://example.org/">'),
    });
    const found = await records("saved");
    expect(JSON.stringify(found)).not.toMatch(/file:/);
    expect(found.map((record) => valueOf(record, "relation")).sort()).toEqual([
      "https://example.org/Dunes.pdf",
      "https://example.org/Reeds.pdf",
      undefined,
    ]);
  });

  describe("from the web", () => {
    const made = reports(8, { style: "bulletin" });
    const cited = made.map(({ name, truth: { creators, title, date } }) => {
      const names = creators.map((one) => one.split(", ").reverse().join(" ")).join(", ");
      return `${names}. <a href="${name}">${title}</a>. Technical Report, ${date.slice(0, 4)}.`;
    });
    const indexed = reports(4, { style: "survey", seed: 20 });
    const rows = [
      ...indexed.map(({ name, truth: { identifiers, title, creators, date } }) => [
        identifiers[0],
        name,
        title,
        creators.join("; "),
        date,
      ]),
      ["TR-99-7", "about", "Soundings of the outer harbour", "Quill, Ada", "1999-04"],
    ].map(
      ([number, href, title, ...rest]) => `<tr><td>${[number, `<a href="${href}">${title}</a>`, ...rest].join("<td>")}`,
    );
    let site;
    beforeAll(async () => {
      const pages = {
        ...(await filesOf([...made, ...indexed])),
        "index.html": `<title>Technical reports</title><h1>Technical reports</h1><table><tr><th>Number<th>Title<th>Authors<th>Date${rows.join("")}</table>`,
        about: "<p>A page about one report.",
        "1.html": listing(cited.slice(0, 4), '<a rel="next" href="2.html">Next</a>'),
        "2.html": listing(cited.slice(4)),
      };
      site = await startSite(({ url }, response) => {
        const type = url!.endsWith(".pdf") ? "application/pdf" : "text/html; charset=utf-8";
        response.writeHead(pages[url!.slice(1)] ? 200 : 404, { "content-type": type }).end(pages[url!.slice(1)]);
      });
      return site.stop;
    });

    test("next pages are followed, each PDF joins its entry, and what both agree on teaches the class", async () => {
      const { status, err } = await server.run(
        "import",
        `${site.url}/1.html`,
        "--collection",
        "index",
        "--fetch-files",
      );
      // A slow machine also prints its progress.
      expect([status, err.replace(/^Read \d+ of .*\n/gm, "")]).toEqual([0, ""]);
      await server.settled();
      const kinds = (await records("index")).map(({ sources }) => sources.map(({ kind }) => kind).sort());
      expect(kinds).toEqual(made.map(() => ["FILE", "LISTING"]));
      const { nodes } = await server.ask('{ records(collection: "index") { nodes { class { id agreedCount } } } }');
      const { id, agreedCount } = nodes[0].class;
      expect(agreedCount).toBeGreaterThan(2);
      await server.ask(`mutation { adoptAgreedValues(id: "${id}") { id } }`);
      await server.settled();
      expect(await server.ask(`{ class(id: "${id}") { taught } }`)).toEqual({ taught: true });
    });

    test("an index of reports is known as one, and brings the PDFs among its links", async () => {
      const address = `${site.url}/index.html`;
      const { out, err } = await server.run("import", address, "--collection", "reports", "--fetch-files");
      expect(out).toContain(`${address}: 5 records, read as reports.`);
      expect(err).toMatch(/about: Passed over.*a web page, not a PDF/);
      await server.settled();
      const { nodes } = await server.ask('{ records(collection: "reports") { nodes { class { id agreedCount } } } }');
      const classes = nodes.flatMap((record) => record.class ?? []);
      expect(classes).toEqual(indexed.map(() => ({ id: classes[0].id, agreedCount: 4 })));
      await server.ask(`mutation { adoptAgreedValues(id: "${classes[0].id}") { id } }`);
      await server.settled();
      expect(await server.ask(`{ class(id: "${classes[0].id}") { taught } }`)).toEqual({ taught: true });
    });
  });
});
