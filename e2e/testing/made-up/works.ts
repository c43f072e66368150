import type { Item } from "../../../server/formats/item.ts";
import { workOf } from "../../../server/formats/work.ts";
import type { XmlFormat } from "../../../server/formats/xml/xml-format.ts";

// Made-up records that use every field, for the tests of the exchange formats. The people, bodies and numbers are made up too.

export const written = (format: XmlFormat, item: Item): string =>
  format.write(workOf(item, "https://example.org"), { name: "Marrow Library", oaiName: "example.org" }).xml;

const ids = { thesis: "01HQ0000000000000000000001", report: "01HQ0000000000000000000002" };

export const THESIS: Item = {
  id: ids.thesis,
  values: {
    title: ["L'érosion des berges : une étude de terrain"],
    alternative: ["The Erosion of Banks: A Field Study"],
    creator: ["Quill, Ada"],
    contributor: ["Brindle, Tam, Jr.", "Dvořák, Jiří"],
    date: ["2021-06-14"],
    identifier: ["10.5555/a#1<b>", "ISBN 978-0-306-40615-7", "hdl:1234/56"],
    type: ["doctoral thesis"],
    abstract: ["Les berges s'érodent.\n\nOn mesure combien."],
    otherAbstract: ["Banks erode, and this thesis measures by how much they do."],
    subject: ["érosion", "Rivers, lowland"],
    language: ["fr-CA"],
    degree: ["PhD"],
    department: ["Department of Geography"],
    institution: ["University of Marrow"],
    funder: ["Marrow Science Fund"],
    grant: ["MSF-12", "MSF-13"],
    extent: ["xii, 210 pages"],
    licence: ["CC-BY-4.0"],
    note: ["With two folded maps."],
    replaces: [ids.report],
  },
  qualifiers: {
    alternative: [{ language: "en" }],
    otherAbstract: [{ language: "en" }],
    creator: [{ agent: { kind: "person", orcid: "0000-0002-1825-0097", affiliations: ["Marrow River Station"] } }],
    contributor: [{ role: "advisor" }, { role: "translator" }],
    institution: [{ agent: { kind: "body", ror: "05dxps055" } }],
    funder: [{ agent: { kind: "body", ror: "05dxps055" } }],
  },
  files: [{ id: "APPENDIX", mediaType: "text/csv", label: "Measurements" }],
  closed: { access: "embargoed", since: "2021-07-01", until: "2099-01-31" },
};

export const REPORT: Item = {
  id: ids.report,
  values: {
    title: ["The Weirs of the Marrow & <Its> Streams"],
    creator: ["Acme Hydro", "Press, Frank", "Ada Marrow"],
    affiliation: ["Marrow River Station"],
    date: ["1998-03"],
    identifier: ["MU-TR-98-16", "ISSN 0378-5955", "https://example.com/weirs"],
    publisher: ["Marrow Water Board"],
    type: ["technical report"],
    language: ["en"],
    series: ["Field Notes"],
    seriesNumber: ["16"],
    edition: ["2nd, revised"],
    rights: ["Public domain"],
    coverage: ["Marrow Valley"],
    relation: ["Supplements an earlier survey"],
  },
  qualifiers: { creator: [{ agent: { kind: "body" } }, { agent: { kind: "person" } }, { agent: { kind: "body" } }] },
  files: [{ id: "MAIN", mediaType: "application/pdf" }],
};

export const ARTICLE: Item = {
  id: "01HQ0000000000000000000003",
  values: {
    title: ["Silt in Motion"],
    creator: ["Brindle, Tam, Jr.", "Ångwall, Zoë"],
    date: ["2004"],
    identifier: ["10.5555/silt", "ISSN 0378-5955"],
    publisher: ["Marrow Press"],
    type: ["journal article"],
    source: ["Rivers, Lakes and Ponds"],
    volume: ["12"],
    issue: ["3"],
    pages: ["101-118"],
    partOf: [ids.report],
    translationOf: [ids.thesis],
  },
  files: [],
  closed: { access: "members" },
};

export const BARE: Item = { id: "01HQ0000000000000000000004", values: {}, files: [] };
