// All of these works and people are made up.

import { expect, test } from "vitest";
import { type Read, readText } from "../testing/read-text.ts";

const UUID = "1b2c3d4e-0000-4000-8000-123456789abc";

async function row(cells: Record<string, string>): Promise<Read> {
  const all = { "dc.title": "Tides", ...cells };
  const lines = [Object.keys(all), Object.values(all)].map((texts) => texts.map((text) => `"${text}"`).join());
  return (await readText("dspace-csv", lines.join("\n")))[0];
}

const xml = (values: string, schema = "dc"): string => `<dublin_core schema="${schema}">${values}</dublin_core>`;
const TITLE = xml('<dcvalue element="title" qualifier="none" language="en_GB"> Tides &amp;\fmud </dcvalue>');
const item = async (beside: Record<string, string>): Promise<Read> =>
  (await readText("dspace-archive", TITLE, beside))[0];

test("a row has its roles, languages, authorities, degree and handle", async () => {
  const { texts, values, keys, addresses, leftovers, access } = await row({
    id: UUID,
    "dc.title[cy]": "Llanw",
    "dc.contributor.author[]": "Quill, Ada::0000-0002-1825-0097::600||Okoro, Ife::rp042::500",
    "dc.contributor.advisor": "Brindle, Tam",
    "dc.date.accessioned": "2018-08-16T14:32:06Z",
    "dc.date.available": "2018-08-16T14:32:06Z",
    "dc.date.issued": "1996-05",
    "dc.description": "With two maps",
    "dc.description.abstract[en_US]": "How they turn.",
    "dc.description.abstract[cy]": "Sut.",
    "dc.description.provenance": "Submitted by Ada",
    "dc.description.sponsorship": "Fen Research Council",
    "dc.identifier.uri": "http://hdl.handle.net/1721.1/42",
    "dc.relation.ispartofseries": "Shore Studies;4",
    "dc.rights.uri": "http://creativecommons.org/licenses/by/4.0/",
    "dc.subject.lcsh": "Tides||std::vector",
    "dc.type": "Thesis",
    "thesis.degree.name": "Master of Science",
  });
  expect(texts).toEqual({
    type: ["master thesis"],
    title: ["Tides"],
    alternative: ["Llanw"],
    creator: ["Quill, Ada", "Okoro, Ife"],
    contributor: ["Brindle, Tam"],
    date: ["1996-05"],
    note: ["With two maps"],
    abstract: ["How they turn."],
    otherAbstract: ["Sut."],
    funder: ["Fen Research Council"],
    identifier: ["hdl:1721.1/42"],
    series: ["Shore Studies"],
    seriesNumber: ["4"],
    licence: ["CC-BY-4.0"],
    subject: ["Tides", "std::vector"],
    degree: ["Master of Science"],
  });
  expect(values).toMatchObject({
    creator: [{ agent: { orcid: "0000-0002-1825-0097" } }, {}],
    contributor: [{ role: "advisor" }],
    abstract: [{ language: "en-US" }],
    alternative: [{ language: "cy" }],
  });
  expect(leftovers).toMatchObject({
    "dc.description.provenance": ["Submitted by Ada"],
    "dc.contributor.author authority": ["Okoro, Ife: rp042"],
  });
  expect(keys).toEqual(["handle:1721.1/42", `dspace:${UUID}`]);
  expect([addresses, access]).toEqual([["/handle/1721.1/42", `/items/${UUID}`], undefined]);
});

const MEMBERS = { access: "members" };
const until = (day: string): object => ({ access: "embargoed", until: day });

test.each([
  [{ "dc.embargo.lift": "2999-05-01", "dc.embargo.terms": "6 months" }, until("2999-05-01")],
  [{ "local.embargo.terms": "2098-12" }, until("2099-01-01")],
  [{ "dc.date.available": "2018-08-16T14:32:06Z||2099-05-01T00:00:00Z" }, until("2099-05-01")],
  [
    { "dc.rights": "info:eu-repo/semantics/embargoedAccess", "dc.date": "info:eu-repo/date/embargoEnd/2099-05-01" },
    until("2099-05-01"),
  ],
  [{ "dc.rights.accessRights": "Embargoed", "dc.date.embargoStart": "2001-01-01" }, MEMBERS],
  [{ "dc.description.embargo": "Two years from 2001-01-01" }, MEMBERS],
  [{ "dc.rights": "© 2001 Fen Books. Under embargo." }, MEMBERS],
  [{ "dc.rights": "© 2001 Fen Books. Embargoed until 1 May 2099. Ask the author." }, until("2099-05-01")],
  [{ "dc.embargo.terms": "forever", "dc.embargo.lift": "2001-01-01" }, MEMBERS],
  [{ "dc.date.embargoedUntil": "03/04/2099" }, MEMBERS],
  [{ "dc.date.available": "10000-01-01" }, MEMBERS],
  [{ "dcterms.accessRights": "Walk-in readers" }, MEMBERS],
  [{ "datacite.rights": "http://purl.org/coar/access_right/c_16ec" }, MEMBERS],
  [{ "dc.rights": "Access is restricted to the campus." }, MEMBERS],
  [{ "dc.rights": "All rights reserved", "dcterms.accessRights": "Open Access", "dc.embargo.terms": "No" }, undefined],
  [{ "dc.subject": "Embargo||Restricted access" }, undefined],
])("who may have the files of %j", async (cells, access) => {
  expect((await row(cells)).access).toEqual(access);
});

test("an item has the files of its content, each as closed as it was", async () => {
  const contents = [
    "a b.pdf\tbundle:ORIGINAL\tprimary:true \tdescription:The thesis",
    "open.pdf\tpermissions:-r 'Anonymous'",
    "staff.pdf\tpermissions:-r 'Anonymous Staff'",
    "written.pdf\tpermissions:-w 'Anonymous'",
    "spaced.pdf   permissions:-r 'Staff'",
    "later.pdf\tembargo:2099-01-02",
    "master.tif\tbundle:PRESERVATION",
    "-r -s 1 -f kept/c.pdf",
    "license.txt",
    "a.pdf.txt\tbundle:TEXT",
    "a.pdf.jpg\tbundle:THUMBNAIL",
  ].join("\r\n");
  const { texts, files, keys, addresses } = await item({ contents, handle: "1721.1/42\n" });
  expect(texts).toEqual({ title: ["Tides & mud"], identifier: ["hdl:1721.1/42"] });
  expect([keys, addresses]).toEqual([["handle:1721.1/42"], ["/handle/1721.1/42"]]);
  expect(files).toEqual([
    { location: "a b.pdf", main: true, label: "The thesis" },
    { location: "open.pdf" },
    { location: "staff.pdf", access: MEMBERS },
    { location: "written.pdf", access: MEMBERS },
    { location: "spaced.pdf", access: MEMBERS },
    { location: "later.pdf", access: until("2099-01-02") },
    { location: "master.tif", access: MEMBERS },
    { location: "kept/c.pdf" },
  ]);
});

test("an embargo in another schema holds for every file, and an item fails if that schema cannot be read", async () => {
  const local = xml('<dcvalue element="embargo" qualifier="lift">2099-05-01</dcvalue>', "local");
  const contents = "a.pdf\tpermissions:-r 'Anonymous'\nb.pdf\tembargo:2001-01-01";
  const { access, files } = await item({ contents, "metadata_local.xml": local });
  expect([access, files]).toEqual([until("2099-05-01"), [{ location: "a.pdf" }, { location: "b.pdf", access }]]);
  const { failure } = await item({ contents, "metadata_local.xml": local.slice(0, -5) });
  expect(failure.message).toMatch(/^metadata_local.xml is not well-formed/);
});
