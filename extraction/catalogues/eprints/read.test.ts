// The people, bodies and works are made up.
import { expect, test } from "vitest";
import { entriesIn, textsOf } from "../../../e2e/testing/entries.ts";

const read = async (inner, id = "https://old.example.org/id/eprint/123") =>
  (await entriesIn("eprints", `<eprints><eprint id="${id}"><title>Silt</title>${inner}</eprint></eprints>`))[0];
const file = (name, data = "") => `<files><file><filename>${name}</filename>${data}</file></files><main>${name}</main>`;

test("a thesis with its documents", async () => {
  const entry = await read(`<eprintid>123</eprintid><eprint_status>archive</eprint_status>
    <type>thesis</type><thesis_type>phd</thesis_type><date>2021-06</date><keywords>silt, weirs</keywords>
    <creators><item><name><family>Quill</family><given>Ada</given></name><id>ada@example.org</id></item></creators>
    <corp_creators><item>Ada Marrow</item></corp_creators><institution>University of Marrow</institution>
    <contributors><item><type>http://www.loc.gov/loc.terms/relators/THS</type><name><family>Reed</family><given>Ona</given></name></item></contributors>
    <documents>
      <document><pos>1</pos><security>staffonly</security><content>published</content>${file("a b.pdf")}</document>
      <document><pos>2</pos><security>public</security><license>cc_by_nc_4</license>${file("b.pdf", '<data encoding="base64">JVBE\nRg==</data>')}</document>
      <document><pos>3</pos><security>public</security>${file("indexcodes.txt")}
        <relation><item><type>http://eprints.org/relation/isVolatileVersionOf</type></item></relation></document>
    </documents>`);
  expect(textsOf(entry)).toEqual({
    title: ["Silt"],
    type: ["doctoral thesis"],
    date: ["2021-06"],
    subject: ["silt", "weirs"],
    creator: ["Quill, Ada", "Ada Marrow"],
    contributor: ["Reed, Ona"],
    institution: ["University of Marrow"],
    licence: ["CC-BY-NC-4.0"],
  });
  expect(entry).toMatchObject({
    keys: ["eprint:old.example.org/123"],
    addresses: ["https://old.example.org/123"],
    values: { contributor: [{ role: "advisor" }] },
    leftovers: { "creators/id": ["ada@example.org"] },
    files: [
      {
        location: "https://old.example.org/123/1/a%20b.pdf",
        label: "Published version",
        access: { access: "members" },
      },
      { location: "b.pdf", base64: "JVBERg==", main: true, access: { access: "open" } },
    ],
  });
  expect(entry.hidden).toBeUndefined();
});

test.each([
  ["validuser", "", { access: "members" }],
  ["staffonly", "2099-01-31", { access: "embargoed", until: "2099-01-31" }],
  ["staffonly", "2099", { access: "embargoed", until: "2100-01-01" }],
  ["public", "2099-01", { access: "embargoed", until: "2099-02-01" }],
  ["staffonly", "2001-01-31", { access: "members" }],
  ["staffonly", "soon", { access: "members" }],
])("security %s with the embargo %j", async (security, end, access) => {
  const document = `<security>${security}</security><date_embargo>${end}</date_embargo>${file("a.pdf")}`;
  expect(await read(`<documents><document>${document}</document></documents>`)).toMatchObject({
    access,
    files: [{ access }],
  });
});

test.each([
  ["<eprint_status>deletion</eprint_status>", "withdrawn"],
  ["<eprint_status>buffer</eprint_status>", "private"],
  ["<eprint_status>inbox</eprint_status>", "private"],
  ["<metadata_visibility>no_search</metadata_visibility>", "private"],
])("%s is hidden", async (inner, hidden) => expect((await read(inner)).hidden).toBe(hidden));

test("two repositories' numbers are not one key", async () => {
  expect((await read("", "http://other.example.org/id/eprint/123")).keys).toEqual(["eprint:other.example.org/123"]);
});
