import { beforeAll, describe, expect, test } from "vitest";
import { filesOf, reports } from "./testing/reports.ts";
import { startSite } from "./testing/services.ts";
import { needing, useRecto } from "./testing/suites.ts";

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
        `{ records(collection: "${collection}", first: 50) { nodes { id title fields { name values { text } } sources { kind gone } } } }`,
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
    expect(await server.ask('{ search(query: "Price:7000..9000") { total } }')).toEqual({ total: 2 });
  });

  test("a stored page is never served as a live one", async () => {
    const { nodes } = await server.ask("{ documents { nodes { id } } }");
    const { headers } = await server.fetch(`/files/${nodes[0].id}`);
    expect([headers.get("content-type"), headers.get("content-disposition")]).toEqual([
      "application/octet-stream",
      "attachment; filename=cars.html",
    ]);
  });

  test("a page that fits no ontology says so", async () => {
    const items = await server.import("cars", {
      "soup.html": listing(["Chop the onions.", "Fry them gently.", "Add the stock."]),
    });
    expect(items["soup.html"]).toMatchObject({ outcome: "FAILED", failure: expect.stringMatching(/ontology/) });
  });

  describe("from the web", () => {
    const made = reports(8, { style: "bulletin" });
    const cited = made.map(({ name, truth: { creators, title, date } }) => {
      const names = creators.map((one) => one.split(", ").reverse().join(" ")).join(", ");
      return `${names}. <a href="${name}">${title}</a>. Technical Report, ${date.slice(0, 4)}.`;
    });
    let site;
    beforeAll(async () => {
      const pages = {
        ...(await filesOf(made)),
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
      const [{ id, agreedCount }] = (await server.ask("{ classes { nodes { id agreedCount } } }")).nodes;
      expect(agreedCount).toBeGreaterThan(2);
      await server.ask(`mutation { adoptAgreedValues(id: "${id}") { id } }`);
      await server.settled();
      expect(await server.ask(`{ class(id: "${id}") { taught } }`)).toEqual({ taught: true });
    });
  });
});
