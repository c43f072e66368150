import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { beforeAll, describe, expect, test } from "vitest";
import { filesOf, reports, saved } from "./testing/reports.ts";
import { startSite } from "./testing/services.ts";
import { useRecto } from "./testing/suites.ts";

const SETTINGS = { RECTO_MEILISEARCH: "off", RECTO_FETCH_ALLOW: "127.0.0.1", RECTO_FETCH_PAUSE: "0" };
const server = useRecto(SETTINGS);
const titles = async (collection) =>
  (await server.run("search", "--collection", collection, "--json"))
    .lines()
    .map(({ title }) => title)
    .sort();

describe("spreadsheets", () => {
  const exported = async () =>
    parse(await (await server.fetch("/export/csv?collection=sheet")).text(), { bom: true, columns: true }) as Record<
      string,
      string
    >[];
  const send = async (content) => {
    const body = typeof content === "string" ? content : stringify(content, { header: true });
    const { id } = await (await server.fetch("/spreadsheets", { method: "POST", body })).json();
    return { id, ...(await server.ask(`{ previewSpreadsheet(id: "${id}") { count problems stale { line } } }`)) };
  };
  let id;
  beforeAll(async () => {
    await server.collection("sheet");
    id = await server.create("sheet", {
      title: ["=1+1 & <b>"],
      creator: ["Ångwall, Zoë", "Brindle, Tam"],
      date: ["2004-03"],
    });
  });

  test("no cell can run as a formula, and an unedited file changes nothing", async () => {
    const rows = await exported();
    expect(rows[0].title).toBe("'=1+1 & <b>");
    expect(await send(rows)).toMatchObject({ count: 0, problems: [] });
    expect(await send([{ ...rows[0], date: "Mar-04" }])).toMatchObject({ count: 0, problems: [] });
  });

  test("an edit comes back, leaves missing columns alone, and can be undone", async () => {
    const sheet = await send(`ID;Title\r\n${id};Lichens\r\n`);
    const applied = await server.ask(`mutation { applySpreadsheet(id: "${sheet.id}") { id } }`);
    await server.settled();
    expect(await server.ask(`{ record(id: "${id}") { title date } }`)).toEqual({ title: "Lichens", date: "2004-03" });
    await server.ask(`mutation { undo(id: "${applied.id}") { id } }`);
    await server.settled();
    expect(await titles("sheet")).toEqual(["=1+1 & <b>"]);
  });

  test("a row that changed in the library since the export is flagged", async () => {
    const [row] = await exported();
    await server.edit(id, { subject: ["Lichens"] });
    expect(await send([{ ...row, title: "Late" }])).toMatchObject({ count: 0, stale: [{ line: 2 }] });
  });

  test("an ambiguous date names its row, and nothing is applied", async () => {
    const sheet = await send(`id,date\n${id},03/04/1998\n`);
    expect(sheet.problems).toEqual([expect.stringMatching(/Row 2/)]);
    await expect(server.ask(`mutation { applySpreadsheet(id: "${sheet.id}") { id } }`)).rejects.toThrow(/Row 2/);
  });

  test("a DSpace catalogue is matched by file name, and its values count as a person's", async () => {
    const [report] = reports(1);
    const { recordId } = (await server.import("sheet", await filesOf([report])))[report.name];
    const [file] = saved({
      "old.csv": `filename,dc.title[en],dc.contributor.author\n${report.name},Old Title,"One, A.||Two, B."\n`,
    });
    expect((await server.run("update", file, "--apply")).out).toMatch(/1 of 1 rows were applied\.\n$/);
    const { creators, fields } = await server.ask(
      `{ record(id: "${recordId}") { creators fields { name verified } } }`,
    );
    expect(creators).toEqual(["One, A.", "Two, B."]);
    expect(fields).toContainEqual({ name: "title", verified: true });
  });

  test.each([
    ["bibtex", /@\w+\{[^]*Brindle, Tam/],
    ["ris", /AU {2}- Ångwall, Zoë/],
    ["csl", /"family": ?"Brindle"/],
    ["jsonl", /"title":"=1\+1 & <b>"/],
    ["mods", /=1\+1 &(?:amp|#x26); &(?:lt|#x3C);b/],
    ["marcxml", /tag="245"/],
  ])("records are exported as %s", async (format, pattern) => {
    expect((await server.run("export", "--format", format)).out).toMatch(pattern);
  });
});

test("OAI-PMH answers are compressed on request", async () => {
  for (const encoding of ["gzip", "deflate"]) {
    const path = "/oai?verb=ListRecords&metadataPrefix=marcxml";
    const response = await server.fetch(path, { headers: { "accept-encoding": encoding } }, null);
    expect([response.headers.get("content-encoding"), await response.text()]).toEqual([
      encoding,
      expect.stringContaining("Brindle"),
    ]);
  }
});

describe("harvesting", () => {
  const other = useRecto(SETTINGS);

  test("another Recto is followed through edits and deletions, and is not passed on", async () => {
    await other.collection("theirs");
    const [kept, gone] = [
      await other.create("theirs", { title: ["Kept"] }),
      await other.create("theirs", { title: ["Gone"] }),
    ];
    const harvest = () => server.run("harvest", `${other.url}/oai`, "--collection", "copy", "--public");
    await harvest();
    expect(await titles("copy")).toEqual(["Gone", "Kept"]);
    await other.edit(kept, { title: ["Edited"] });
    await other.edit(gone, {}, "state: WITHDRAWN");
    await harvest();
    expect(await titles("copy")).toEqual(["Edited"]);
    expect(await (await server.fetch("/oai?verb=ListRecords&metadataPrefix=oai_dc&set=copy")).text()).toContain(
      "noRecordsMatch",
    );
  });

  test("an item that is deleted there leaves a record that also has a file here", async () => {
    await other.collection("paired");
    const theirs = await other.create("paired", { title: ["Held here too"] });
    const harvest = () => server.run("harvest", `${other.url}/oai`, "--collection", "both", "--set", "paired");
    await harvest();
    const [{ id }] = (await server.ask('{ records(collection: "both") { nodes { id } } }')).nodes;
    const [{ recordId }] = Object.values(await server.import("both", await filesOf(reports(1, { seed: 9 }))));
    await server.ask(`mutation { mergeRecords(keep: "${id}", other: "${recordId}") { id } }`);
    await other.edit(theirs, {}, "state: WITHDRAWN");
    await harvest();
    expect(await server.ask(`{ record(id: "${id}") { state } }`)).toEqual({ state: "ACCEPTED" });
  });

  test("a repository with day granularity, a 503, an expired token and illegal characters is taken whole", async () => {
    const record = (
      name,
    ) => `<record><header><identifier>oai:mock:${name}</identifier><datestamp>2020-01-02</datestamp></header>
      <metadata><oai_dc:dc xmlns:oai_dc="http://www.openarchives.org/OAI/2.0/oai_dc/" xmlns:dc="http://purl.org/dc/elements/1.1/">
      <dc:title>${name}\u0003&#26;</dc:title></oai_dc:dc></metadata></record>`;
    const asked: URLSearchParams[] = [];
    let turns = 0;
    const mock = await startSite((request, response) => {
      const query = new URL(request.url!, "http://mock").searchParams;
      const answer = (body) =>
        response.end(
          `<OAI-PMH xmlns="http://www.openarchives.org/OAI/2.0/"><responseDate>2020-01-03T10:00:00Z</responseDate>${body}</OAI-PMH>`,
        );
      asked.push(query);
      if (query.get("verb") === "Identify") return answer("<Identify><granularity>YYYY-MM-DD</granularity></Identify>");
      if (!query.has("resumptionToken"))
        return answer(`<ListRecords>${record("One")}<resumptionToken>t</resumptionToken></ListRecords>`);
      if (++turns === 1) return response.writeHead(503, { "retry-after": "1" }).end();
      return answer(
        turns === 2
          ? '<error code="badResumptionToken"/>'
          : `<ListRecords>${record("Two")}<resumptionToken/></ListRecords>`,
      );
    });
    for (let run = 0; run < 2; run++)
      expect((await server.run("harvest", mock.url, "--collection", "mock")).status).toBe(0);
    await mock.stop();
    expect(await titles("mock")).toEqual(["One", "Two"]);
    const { nodes } = await server.ask("{ changeSets { nodes { summary count } } }");
    expect(nodes.filter(({ summary }) => summary.includes(mock.url))).toMatchObject([{ count: 2 }]);
    expect(asked.findLast((query) => query.has("from"))!.get("from")).toBe("2020-01-03");
  });
});
