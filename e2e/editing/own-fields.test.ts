import { readFileSync } from "node:fs";
import { parse } from "csv-parse/sync";
import { stringify } from "csv-stringify/sync";
import { beforeAll, beforeEach, describe, expect, test } from "vitest";
import { filesOf, reports } from "../testing/made-up/reports.ts";
import { restoreAfterwards } from "../testing/restoring.ts";
import { useQuickDatabase, useRecto } from "../testing/suites.ts";

const server = useRecto(useQuickDatabase({ RECTO_MEILISEARCH: "off" }));

async function settled(query, variables?) {
  const answer = await server.ask(query, variables);
  await server.settled();
  return answer;
}
const define = (name, input) => settled(`mutation { createField(name: "${name}", input: { ${input} }) { version } }`);
const change = (name, input, more = "") =>
  settled(`mutation { updateField(name: "${name}", input: { ${input} } ${more}) { version } }`);
async function held(id, token?) {
  const { fields } = await server.ask(`{ record(id: "${id}") { fields { name values { text } } } }`, {}, token);
  return Object.fromEntries(fields.map(({ name, values }) => [name, values.map(({ text }) => text)]));
}
const inBulk = (id, operation) =>
  settled(`mutation { applyOperation(selection: { ids: ["${id}"] }, operation: { ${operation} }) { id } }`);
const text = async (path, token?) => (await server.fetch(path, {}, token)).text();
const rowsOf = async (id) => parse(await text(`/export/csv?id=${id}`), { bom: true, columns: true });
async function send(content) {
  const body = Array.isArray(content) ? stringify(content, { header: true }) : content;
  const { id } = await (await server.fetch("/spreadsheets", { method: "POST", body })).json();
  const preview = await server.ask(`{ previewSpreadsheet(id: "${id}") { count problems notes } }`);
  return { ...preview, apply: () => settled(`mutation { applySpreadsheet(id: "${id}") { id } }`) };
}

beforeAll(async () => {
  await server.collection("open");
  await server.collection("closed", false);
  await server.ask(/```graphql\n([^]*?)```/.exec(readFileSync("docs/fields.md", "utf8"))![1]!);
  await define("Depth", 'label: "Depth in metres" type: NUMBER');
  await define("Due", "type: DATE");
  await define("Stage", 'type: CHOICE choices: ["Draft", "In press"] repeatable: true');
});

describe("a definition", () => {
  test.each([
    ["projectCode", "", /begins with a capital/],
    ["PROJECTCODE", "", /^CONFLICT: There is already a field ProjectCode/],
    ["Price", "", /The ontology "[\w-]+" has a field Price/],
    ["Kin", "type: RECORD", /is text, a number/],
    ["Kin", "type: CHOICE", /at least one choice/],
    ["Kin", 'type: CHOICE choices: ["a", "A"]', /twice/],
    ["Kin", 'dublinCore: "author"', /no element "author"/],
  ])("of %s with %s is refused", async (name, input, cause) => {
    await expect(define(name, input)).rejects.toThrow(cause);
  });

  test("is not changed by someone who saw an older one", async () => {
    expect(await change("Due", 'label: "Due date"', "version: 1")).toEqual({ version: 2 });
    await expect(change("Due", "public: false", "version: 1")).rejects.toThrow(/^CONFLICT/);
  });

  test("checks values from every way in", async () => {
    const id = await server.create("open", { title: ["Tides"], Due: ["14 March 2027"], Stage: ["in press"] });
    expect(await held(id)).toMatchObject({ Due: ["2027-03-14"], Stage: ["In press"] });
    const cause = /“Depth in metres” takes a number/;
    await expect(server.create("open", { title: ["Tides"], Depth: ["deep"] })).rejects.toThrow(cause);
    await expect(server.edit(id, { Depth: ["deep"] })).rejects.toThrow(cause);
    await expect(server.edit(id, { Depth: ["1", "2"] })).rejects.toThrow(/at most one value/);
    await expect(inBulk(id, 'kind: SET field: "Depth" values: ["deep"]')).rejects.toThrow(cause);
    await expect(server.ask('{ houseForm(field: "Depth", printed: "deep", typed: true) }')).rejects.toThrow(cause);
    await expect(
      server.ask(
        'mutation { updateCollection(slug: "open", input: { defaults: { name: "Depth", values: "deep" } }) { slug } }',
      ),
    ).rejects.toThrow(cause);
    expect((await send(`id,Depth in metres\n${id},deep\n`)).problems).toEqual([expect.stringMatching(cause)]);
    await inBulk(id, 'kind: ADD field: "Stage" values: ["DRAFT"]');
    expect((await held(id)).Stage).toEqual(["In press", "Draft"]);
  });

  test("that is changed or retired loses no value", async () => {
    const id = await server.create("open", { title: ["Tides"], Shelf: ["B12", "C3"] });
    await define("Shelf", "type: NUMBER");
    await server.edit(id, { Shelf: ["B12", "C3"], title: ["Tide tables"] }, "confirm: true");
    await change("Shelf", "retired: true");
    await expect(server.edit(id, { Shelf: ["7"] })).rejects.toThrow(/is retired/);
    expect((await held(id, null)).Shelf).toEqual(["B12", "C3"]);
    expect((await rowsOf(id))[0]["field.Shelf"]).toBe("B12||C3");
    expect(await server.ask("{ fieldDefinitions { name } }")).not.toContainEqual({ name: "Shelf" });
  });
});

describe("what is published", () => {
  const harvested = (id) => text(`/oai?verb=GetRecord&metadataPrefix=oai_dc&identifier=oai:example.org:${id}`, null);

  test("follows the mapping, and never has an internal field", async () => {
    await define("Donor", 'dublinCore: "description"');
    const id = await server.create("open", { title: ["Tides"], Donor: ["Marchbanks <Bequest>"] });
    expect(await harvested(id)).toContain("<dc:description>Marchbanks &lt;Bequest&gt;</dc:description>");
    await change("Donor", 'dublinCore: "rights"');
    expect(await harvested(id)).toContain("<dc:rights>Marchbanks");
    await server.ask(`mutation { updateCollection(slug: "open", input: {
      defaults: { name: "Donor", values: "Marchbanks" }, requiredFields: "Donor" }) { slug } }`);
    await change("Donor", "public: false");

    const query = `{ fieldDefinitions(withRetired: true) { name } collection(slug: "open") { requiredFields defaults { name values } }
      record(id: "${id}") { citation fields { name values { text printed } } } }`;
    const exports = ["csv", "jsonl", "bibtex", "ris", "csl", "mods", "marcxml"].map((name) => `/export/${name}`);
    const told = [await harvested(id), JSON.stringify(await server.post(query, {}, null))];
    for (const path of exports) told.push(await text(path, null));
    for (const answer of told)
      expect([answer.includes("Tides"), /Donor|Marchbanks/.test(answer)]).toEqual([true, false]);
    expect((await held(id, (await server.person("MEMBER")).token)).Donor).toEqual(["Marchbanks <Bequest>"]);
    await settled('mutation { updateCollection(slug: "open", input: { defaults: [], requiredFields: [] }) { slug } }');
  });
});

describe("a spreadsheet", () => {
  const orcid = "0000-0002-1825-0097";
  let id;
  const qualifiers = async () => JSON.parse(await text(`/export/jsonl?id=${id}`)).qualifiers;
  const NAMES = [
    { text: "Quill, Ada", role: "author", agent: { kind: "person", orcid } },
    { text: "Quill, Ada", role: "editor" },
    { text: "Acme Hydro", agent: { kind: "body" } },
  ];
  beforeEach(async () => {
    id = await server.create("open", { title: ["Tides"], seriesNumber: ["12"], otherAbstract: ["Un.\n\nDeux."] });
    await server.create("closed", { title: ["Tides"], Vault: ["3"] });
    await server.edit(id, { Box: ["A1"], Depth: ["1.50"] });
    await server.ask(`mutation($fields: [FieldInput!]) { editRecord(id: "${id}", fields: $fields) { id } }`, {
      fields: [
        {
          name: "creator",
          values: NAMES.map((name) => ({
            ...name,
            agent: name.agent && { ...name.agent, kind: name.agent.kind.toUpperCase() },
          })),
        },
      ],
    });
  });

  test("has the first release's columns in their places, and the others behind them", async () => {
    const [row] = await rowsOf(id);
    expect(Object.keys(row).slice(0, 23).join()).toBe(
      "id,version,title,alternative,creator,affiliation,contributor,date,identifier,publisher,type,abstract,subject,language,rights,relation,source,coverage,file,collection,state,url,volume",
    );
    expect(row).toMatchObject({ "field.ProjectCode": "", "field.Box": "A1", "field.Vault": "" });
    expect(await text("/export/csv", null)).not.toContain("Vault");
  });

  test.each(["csv", "xlsx"])("that comes back unedited as %s changes nothing", async (format) => {
    const file = Buffer.from(await (await server.fetch(`/export/${format}`)).arrayBuffer());
    expect(await send(file)).toMatchObject({ count: 0, problems: [], notes: [] });
  });

  test("keeps the qualifiers of the values that were not touched, and so does a bulk change", async () => {
    const [row] = await rowsOf(id);
    const edits = {
      creator: `Tam Brindle||${row.creator}`,
      seriesNumber: "13",
      "field.Box": "A2",
      "field.Due": "May 2027",
    };
    await (await send([{ ...row, ...edits }])).apply();
    expect(await held(id)).toMatchObject({ seriesNumber: ["13"], Box: ["A2"], Due: ["2027-05"] });
    expect(await qualifiers()).toEqual({ creators: NAMES });

    await inBulk(id, 'kind: REMOVE field: "creator" values: ["Brindle, Tam"]');
    await inBulk(id, 'kind: REPLACE field: "creator" find: "Acme" with: "Apex"');
    expect(await qualifiers()).toEqual({ creators: NAMES.with(2, { ...NAMES[2], text: "Apex Hydro" }) });
  });
});

describe("documents", () => {
  const made = reports(4, { style: "bulletin" });
  const stateOf = (id) => server.ask(`{ record(id: "${id}") { state doubts } }`);
  const bring = async (some) =>
    Object.values(await server.import("open", await filesOf(some))).map((item) => item.recordId);
  let earlier;
  beforeAll(async () => {
    await settled('mutation { updateCollection(slug: "open", input: { threshold: 0 }) { slug } }');
    earlier = await bring(made.slice(0, 2));
  });

  test("wait for a required field, unless they are published already", async () => {
    await change("ProjectCode", "required: true");
    const later = await bring(made.slice(2));
    await server.edit(earlier[0], { subject: ["Tides"] });
    for (const id of earlier) expect(await stateOf(id)).toMatchObject({ state: "ACCEPTED" });
    const doubt = "It has no Project code, which the library requires.";
    expect(await stateOf(later[0])).toEqual({ state: "NEEDS_REVIEW", doubts: expect.arrayContaining([doubt]) });

    const preview = await server.ask(`{ previewOperation(selection: { ids: ["${later[0]}"] },
      operation: { kind: SET field: "ProjectCode" values: ["T-1"] }) { examples { changes { field after } } } }`);
    expect(preview.examples[0].changes).toContainEqual({ field: "state", after: ["ACCEPTED"] });
    await server.edit(later[0], { ProjectCode: ["T-1"] });
    expect(await stateOf(later[0])).toEqual({ state: "ACCEPTED", doubts: expect.not.arrayContaining([doubt]) });
    expect(await stateOf(later[1])).toMatchObject({ state: "NEEDS_REVIEW" });
    await change("ProjectCode", "required: false");
    expect(await stateOf(later[1])).toMatchObject({ state: "ACCEPTED" });
  });

  test("are read for a field by a template, within its definition", async () => {
    await restoreAfterwards(server);
    const { id } = (await server.ask(`{ record(id: "${earlier[0]}") { class { id } } }`)).class;
    const save = (rules) =>
      settled(`mutation($xml: String!) { saveTemplate(classId: "${id}", xml: $xml) { version } }`, {
        xml: `<structdef>${rules}</structdef>`,
      });
    await expect(save('<field name="Dept"><constant>1</constant></field>')).rejects.toThrow(/no field "Dept".*"Depth"/);
    await save(`<field name="Depth"><begin>startswith("Bulletin")</begin><take>(\\d+)</take></field>
      <field name="Due"><constant>3 May 2027</constant></field><field name="Stage"><constant>Lost</constant></field>`);
    const read = await held(earlier[0]);
    expect([read.Depth, read.Due, read.Stage]).toEqual([[expect.stringMatching(/^\d+$/)], ["2027-05-03"], undefined]);

    await change("Due", "type: LINK");
    await settled('mutation { updateCollection(slug: "open", input: { threshold: 0.01 }) { slug } }');
    expect((await held(earlier[0])).Due).toEqual(["2027-05-03"]);
  });
});
