import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { filesOf, reports, saved } from "../testing/made-up/reports.ts";
import { startSite } from "../testing/services.ts";
import { useQuickDatabase, useRecto } from "../testing/suites.ts";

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
    const body = Array.isArray(content) ? stringify(content, { header: true }) : content;
    const { id } = await (await server.fetch("/spreadsheets", { method: "POST", body })).json();
    return { id, ...(await server.ask(`{ previewSpreadsheet(id: "${id}") { count problems notes stale { line } } }`)) };
  };
  let id;
  beforeAll(async () => {
    await server.collection("sheet");
    await server.collection("dspace");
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

  describe("that a spreadsheet program has saved", () => {
    const HEADINGS = "id,version,title,creator,identifier";
    let czech;
    beforeAll(() => server.collection("excel"));
    beforeEach(async () => {
      czech = await server.create("excel", { title: ["Отчёт 7"], creator: ["Dvořák, Jiří"], identifier: ["96-12"] });
    });
    const row = (cells) => `${HEADINGS}\n${czech},1,${cells}\n`;

    test("damaged cells are no edits, and that is said", async () => {
      expect(await send(row('????? 7,"Dvo?ák, Ji?í",Dec-96'))).toMatchObject({
        count: 0,
        problems: [],
        notes: [expect.stringMatching(/^Row 2: .*damaged/)],
      });
    });

    test.each([
      ['????? 8,"Dvořák, Jiří",96-12', /"\?{5}" in title has lost letters/],
      ['Отчёт 7,"Dvořák, Jiří",Nov-97', /"Nov-97" was taken for a date/],
      ['#N/A,"Dvořák, Jiří",96-12', /a spreadsheet's error/],
    ])("a damaged edit is refused: %s", async (cells, cause) => {
      expect((await send(row(cells))).problems).toEqual([expect.stringMatching(cause)]);
    });

    test("a code page is read only when it is named, and then just the edit is offered", async () => {
      const [file] = saved({ "excel.csv": Buffer.from(row('????? 7,"Quill, Zoë||Dvorák, Jirí",Dec-96'), "latin1") });
      expect(await server.run("update", file)).toMatchObject({ status: 1, err: expect.stringContaining("CSV UTF-8") });
      expect((await server.run("update", file, "--encoding", "windows-1252")).out).toMatch(
        /^Row 2, creator: .* becomes \["Quill, Zoë","Dvořák, Jiří"\]\n1 of 1 rows/,
      );
    });

    test("a workbook comes back unchanged, and its text cells mean what they say", async () => {
      const workbook = Buffer.from(await (await server.fetch("/export/xlsx")).arrayBuffer());
      expect(await send(workbook)).toMatchObject({ count: 0, problems: [], notes: [] });
      const withIdentifier = (cell) =>
        writeExcelFile(
          [
            ["id", "identifier"],
            [czech, cell],
          ],
          { dateFormat: "mmm-yy" },
        ).toBuffer();
      expect(await send(await withIdentifier(new Date("1996-12-01")))).toMatchObject({ count: 0, problems: [] });
      expect(await send(await withIdentifier("Dec-96"))).toMatchObject({ count: 1, problems: [] });
    });

    test("edits to state and collection are said to be ignored, but a later decision is no edit", async () => {
      const sheet = (cells) => send(`id,version,state,collection\n${czech},1,${cells}\n`);
      expect((await sheet("WITHDRAWN,sheet")).notes).toEqual([
        expect.stringMatching(/^Row 2: Edits to "state" are ignored/),
        expect.stringMatching(/^Row 2: Edits to "collection" are ignored/),
      ]);
      await server.edit(czech, {}, "state: NEEDS_REVIEW");
      expect((await sheet("APPROVED,excel")).notes).toEqual([]);
    });

    test("a merged record costs only its own row, and every row that is passed over is named", async () => {
      const [twin, other] = [
        await server.create("excel", { title: ["Twin"] }),
        await server.create("excel", { title: ["Other"] }),
      ];
      await server.ask(`mutation { mergeRecords(keep: "${czech}", other: "${twin}") { id } }`);
      const unknown = Array.from({ length: 600 }, (_, at) => `none-${at},Lost\n`).join("");
      const { count, problems, notes } = await send(`id,title\n${twin},Edited\n${other},Edited\n${unknown}`);
      expect([count, problems, notes.length]).toEqual([1, [], 602]);
      expect(notes[0]).toMatch(/^Rows 4, 5, .* and 580 more: .*recto import/);
      expect(notes[1]).toBe(`Row 2: its record has been merged into ${czech}, so the row is left out.`);
    });
  });

  test("a DSpace catalogue is matched by file name, and its values count as a person's", async () => {
    const [report] = reports(1);
    const { recordId } = (await server.import("dspace", await filesOf([report])))[report.name];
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

  test("a row of DSpace's own CSV finds its record by a handle, and a new row is sent to recto import", async () => {
    const id = await server.create("dspace", { title: ["Tidal mills"], identifier: ["hdl:1721.1/42"] });
    const [file] = saved({
      "dspace.csv": [
        "id,collection,dc.title[en],dc.description[en],dc.description.abstract[en],dc.identifier.uri",
        "7,1721.1/2,Tidal mills,With two maps,How they turned,http://hdl.handle.net/1721.1/42",
        "8,1721.1/2,Wind mills,,,http://hdl.handle.net/1721.1/43",
      ].join("\n"),
    });
    const { out, err } = await server.run("update", file, "--apply");
    expect(out).toMatch(/1 of 2 rows were applied/);
    expect(err).toMatch(/Row 3: .*recto import/);
    const { fields } = await server.ask(`{ record(id: "${id}") { fields { name values { text } } } }`);
    expect(fields).toContainEqual({ name: "abstract", values: [{ text: "How they turned" }] });
    expect(fields).toContainEqual({ name: "note", values: [{ text: "With two maps" }] });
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

test.each(["/records/%00", "/records/a%00b", "/collections/%00"])("%s is not found", async (path) => {
  expect((await server.fetch(path, {}, null)).status).toBe(404);
});

test("OAI-PMH answers are compressed on request", async () => {
  await server.collection("packed");
  await server.create("packed", { title: ["Tides"], creator: ["Brindle, Tam"] });
  for (const encoding of ["gzip", "deflate"]) {
    const path = "/oai?verb=ListRecords&metadataPrefix=marcxml";
    const response = await server.fetch(path, { headers: { "accept-encoding": encoding } }, null);
    expect([response.headers.get("content-encoding"), await response.text()]).toEqual([
      encoding,
      expect.stringContaining("Brindle"),
    ]);
  }
});

test("an admin is told which records a format cannot carry and why, until they are mended or withdrawn", async () => {
  await server.collection("theses");
  const thesis = { title: ["Weirs"], type: ["thesis"], creator: ["Quill, Ada"] };
  const [mended, withdrawn] = [await server.create("theses", thesis), await server.create("theses", thesis)];
  const unfit = async (after = "") =>
    (await server.ask(`{ unfitRecords(prefix: "oai_etdms", after: "${after}") { nodes { id title lacks } } }`)).nodes;
  const count = async () =>
    (await server.ask("{ oaiFormats { prefix unfitCount } }")).find(({ prefix }) => prefix === "oai_etdms").unfitCount;
  expect([await count(), await unfit(mended)]).toEqual([
    2,
    [{ id: withdrawn, title: "Weirs", lacks: ["date", "subject"] }],
  ]);
  await server.edit(mended, { date: ["2021"], subject: ["Weirs"] });
  await server.edit(withdrawn, {}, "state: WITHDRAWN");
  expect([await count(), await unfit()]).toEqual([0, []]);
  await expect(server.ask('{ unfitRecords(prefix: "etdms") { nodes { id } } }')).rejects.toThrow(
    /The formats are oai_dc/,
  );
});

describe("harvesting", () => {
  const other = useRecto(useQuickDatabase({ ...SETTINGS }));

  test("another Recto is followed through edits and deletions, and is not passed on", async () => {
    await other.collection("theirs");
    const [kept, gone] = [
      await other.create("theirs", { title: ["Kept"] }),
      await other.create("theirs", { title: ["Gone"] }),
    ];
    const harvest = () =>
      server.run("harvest", `${other.url}/oai`, "--collection", "copy", "--set", "theirs", "--public");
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

  test("another Recto's record arrives in its own fields, without that library's terms of access", async () => {
    await other.collection("rich");
    const said = { title: ["Silt"], source: ["Rivers"], volume: ["12"], series: ["Notes"], licence: ["CC-BY-4.0"] };
    await other.create("rich", said);
    await server.run("harvest", `${other.url}/oai`, "--collection", "rich-copy", "--set", "rich");
    const { nodes } = await server.ask(
      '{ records(collection: "rich-copy") { nodes { fields { name values { text } } } } }',
    );
    const got = Object.fromEntries(nodes[0].fields.map(({ name, values }) => [name, values.map(({ text }) => text)]));
    expect(got).toEqual({ ...said, identifier: [expect.stringContaining(`${other.url}/records/`)] });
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

  test("a harvest outlasts a broken connection and a page that is cut short, but is not ended by an empty answer", async () => {
    const head = "<OAI-PMH><responseDate>2021-05-06T07:08:09Z</responseDate>";
    const list = (title, token) => `${head}<ListRecords><record><header><identifier>${title}</identifier></header>
      <metadata><dc><title>${title}</title></dc></metadata></record><resumptionToken>${token}</resumptionToken></ListRecords></OAI-PMH>`;
    const answers = [
      `${head}</OAI-PMH>`,
      `${list("Before", "t")}<br><b>Warning</b>: a script went wrong`,
      // More often than one request is tried.
      ...Array(4).fill(null),
      list("After", "u").slice(0, -60),
      list("After", "u"),
      `${head}<ListRecords><resumptionToken/></ListRecords></OAI-PMH>`,
    ];
    const froms = new Set();
    const mock = await startSite((request, response) => {
      const query = new URL(request.url!, "http://mock").searchParams;
      froms.add(query.get("from"));
      const answer = query.get("verb") === "ListRecords" ? answers.shift() : `${head}<Identify/></OAI-PMH>`;
      return answer ? response.end(answer) : response.destroy();
    });
    const harvest = () => server.run("harvest", mock.url, "--collection", "shaky");
    expect(await harvest()).toMatchObject({ status: 1, err: expect.stringContaining("neither records nor an error") });
    expect((await harvest()).status).toBe(0);
    await mock.stop();
    expect([await titles("shaky"), answers, [...froms]]).toEqual([["After", "Before"], [], [null]]);
  });
});
