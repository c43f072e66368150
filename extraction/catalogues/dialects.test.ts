// What databases and repositories put into their exports, and a librarian would not publish. The works are made up.

import { expect, test } from "vitest";
import type { CatalogueFormat } from "./model.ts";
import { readText } from "./testing/read-text.ts";

type Export = [CatalogueFormat, string];

const ris = (type: string, ...lines: string[]): Export => ["ris", [`TY  - ${type}`, ...lines, "ER  - "].join("\n")];
const bibtex = (type: string, fields: string): Export => ["bibtex", `@${type}{a, title = {Tides}, ${fields}}`];
const dspace = (heading: string, cell: string): Export => ["dspace-csv", `dc.title,${heading}\nTides,"${cell}"`];
const eprint = (fields: string): Export => ["eprints", `<eprints><eprint>${fields}</eprint></eprints>`];

test.each<[Export, Record<string, string[] | undefined>]>([
  [eprint("<title>&lt;blink&gt;Tides&lt;/blink&gt;</title>"), { title: ["<blink>Tides</blink>"] }],
  [ris("JOUR", "TI  - The <title> of x < y & R&D;"), { title: ["The <title> of x < y & R&D;"] }],
  [dspace("dc.title.alternative", "<i>Salmo</i> &amp; H<sub>2</sub>O"), { alternative: ["Salmo & H₂O"] }],
  [dspace("dc.description.abstract", "<p>One.</p><p>If x < 5.</p>"), { abstract: ["One.\n\nIf x < 5."] }],
  [
    bibtex("article", "journal = {Mud &amp; Sand}, abstract = {<jats:p>Wet.</jats:p>}"),
    { source: ["Mud & Sand"], abstract: ["Wet."] },
  ],
  [ris("JOUR", "AU  - Quill, A. et al.", "AU  - et al.", "AU  - [Anonymous]"), { creator: ["Quill, A."] }],
  [
    dspace("dc.contributor.author", "Quill, Ada, 1950-||Fen Meeting, 1990"),
    { creator: ["Quill, Ada", "Fen Meeting, 1990"] },
  ],
  [ris("JOUR", "JO  - Water Research", "T2  - Special issue on weirs"), { source: ["Water Research"] }],
  [
    ris("JOUR", "JO  - J. Coast. Res.", "T2  - Journal of Coastal Research"),
    { source: ["Journal of Coastal Research"] },
  ],
  [
    ris("JOUR", "KW  - *Rivers/*trends", "AB  - Abstract", "We wade."),
    { subject: ["Rivers/trends"], abstract: ["We wade."] },
  ],
  [
    bibtex("article", "author = {Quill, AM and FOX, JO and {Acme, UK}}"),
    { creator: ["Quill, A. M.", "FOX, JO", "Acme, UK"] },
  ],
  [ris("BOOK", "SP  - xii, 312 p."), { extent: ["xii, 312 p."], pages: undefined }],
  [bibtex("book", "pages = {312}"), { extent: ["312 pages"], pages: undefined }],
  [
    bibtex("article", "journal = {arXiv preprint arXiv:1810.00001}"),
    { type: ["preprint"], identifier: ["arXiv:1810.00001"], source: undefined },
  ],
  [bibtex("article", "journal = {\\prl}"), { source: ["Physical Review Letters"] }],
  [bibtex("article", "journal = {\\fenj}"), { source: undefined }],
  [bibtex("article", "note = {cited By 12}, keywords = {read, prio1, mud}"), { note: undefined, subject: ["mud"] }],
  [bibtex("article", "doi = {10.5555/a}, url = {https://doi.org/10.5555%2Fa}"), { identifier: ["10.5555/a"] }],
  [dspace("dc.identifier.uri", "http://localhost:4000/handle/123456789/9"), { identifier: undefined }],
  [dspace("dc.subject", "Sciences::Hydrology"), { subject: ["Sciences -- Hydrology"] }],
  [
    ["mods", '<mods><relatedItem type="host"><genre>academic journal</genre></relatedItem></mods>'],
    { type: ["journal article"] },
  ],
  [
    [
      "spreadsheet",
      `Authors,Author full names,Title,Year,Source title,Page start,Page end,Volume,Document Type,Source
Quill A.; Fox A.,"Quill, Ada (57190000001); Fox, Ann (57190000002)",Tides,2020,Mud,3,9,4,Article,A database`,
    ],
    { creator: ["Quill, Ada", "Fox, Ann"], source: ["Mud"], pages: ["3-9"], type: ["journal article"] },
  ],
  [["spreadsheet", "Authors,Title\nQuill A.M.; Fox A.,Tides"], { creator: ["Quill, A. M.", "Fox, A."] }],
  [
    ["spreadsheet", "Title,Authors,Journal/Book,Number,Publication Year\nTides,Quill A.,Mud,2,2015"],
    { date: ["2015"], source: ["Mud"], issue: ["2"], creator: ["Quill, A."] },
  ],
])("%j gives %j", async ([format, text], expected) => {
  const [entry] = await readText(format, text);
  expect(Object.fromEntries(Object.keys(expected).map((field) => [field, entry!.texts[field]]))).toEqual(expected);
});

test.each([
  ["Access restricted to the campus community until 2999-01-01.", { access: "embargoed", until: "2999-01-01" }],
  ["Embargoed until 30 June 2031", { access: "embargoed", until: "2031-06-30" }],
  ["This thesis is under embargo.", { access: "members" }],
  ["Available only to Fen University users", { access: "members" }],
  ["Unrestricted access", undefined],
  ["This thesis is not embargoed.", undefined],
  ["Written during the oil embargo.", undefined],
])("the note %j makes the files %j", async (note, access) => {
  const marc = `<record><leader>00000nam a2200000 a 4500</leader><datafield tag="245"><subfield code="a">Tides</subfield></datafield>
    <datafield tag="500"><subfield code="a">${note}</subfield></datafield></record>`;
  for (const [format, text] of [
    dspace("dc.description", note),
    dspace("local.note", note),
    ["marcxml", marc],
  ] as Export[]) {
    expect((await readText(format, text))[0]!.access).toEqual(access);
  }
});

test("a person whom DSpace keeps as an item is no work", async () => {
  const [entry] = await readText(...dspace("dspace.entity.type", "Person"));
  expect(entry!.failure!.message).toBe("It describes no work: its entity type is Person.");
});
