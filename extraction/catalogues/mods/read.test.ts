// The people, bodies and works are made up.
import { expect, test } from "vitest";
import { entriesIn, textsOf } from "../../../e2e/testing/entries.ts";

const read = async (inner) => (await entriesIn("mods", `<mods>${inner}</mods>`))[0];
const TITLE = "<titleInfo><title>Silt</title></titleInfo>";

test("a chapter, as libraries and repositories describe one", async () => {
  const entry = await read(`
    <titleInfo type="translated" lang="fre"><nonSort>L'</nonSort><title>eau</title></titleInfo>
    <titleInfo><nonSort>The</nonSort><title>water :</title><subTitle>a survey</subTitle></titleInfo>
    <name type="personal"><namePart>Quill, Ada,</namePart><namePart type="date">1950-</namePart></name>
    <name><namePart>Tam Brindle</namePart><role><roleTerm valueURI="http://id.loc.gov/vocabulary/relators/ths"/></role></name>
    <name type="corporate"><namePart>Marrow Fund</namePart><role><roleTerm>Funder</roleTerm></role></name>
    <genre>Book chapter</genre><identifier type="uri">http://hdl.handle.net/1234/56</identifier>
    <identifier type="isbn" invalid="yes">0306406152</identifier>
    <note type="provenance">Submitted by ada@example.org</note>
    <subject authority="lcsh"><topic>Weirs</topic><geographic>Marrow</geographic></subject>
    <accessCondition type="useAndReproduction">https://creativecommons.org/licenses/by/4.0/</accessCondition>
    <relatedItem type="host"><titleInfo><title>Rivers</title></titleInfo>
      <name><namePart>Reed, Ona</namePart></name>
      <originInfo><dateIssued>c2003</dateIssued><publisher>Acme</publisher><issuance>monographic</issuance></originInfo>
      <part><extent unit="page"><start>5</start><end>9</end></extent></part>
      <relatedItem type="series"><titleInfo><title>Field notes ; 16</title></titleInfo></relatedItem></relatedItem>`);
  expect(textsOf(entry)).toEqual({
    title: ["The water: a survey"],
    alternative: ["L'eau"],
    creator: ["Quill, Ada"],
    contributor: ["Brindle, Tam"],
    funder: ["Marrow Fund"],
    type: ["book part"],
    identifier: ["hdl:1234/56"],
    subject: ["Weirs -- Marrow"],
    licence: ["CC-BY-4.0"],
    source: ["Rivers"],
    date: ["2003"],
    publisher: ["Acme"],
    pages: ["5-9"],
    series: ["Field notes"],
    seriesNumber: ["16"],
  });
  expect(entry).toMatchObject({
    keys: ["handle:1234/56"],
    addresses: ["/handle/1234/56"],
    values: { alternative: [{ language: "fr" }], contributor: [{ role: "advisor" }] },
    leftovers: {
      "note (provenance)": ["Submitted by ada@example.org"],
      "identifier (isbn)": ["0306406152"],
      "relatedItem (host)/name/namePart": ["Reed, Ona"],
    },
  });
});

test.each([
  ['<accessCondition type="restrictionOnAccess">Staff of the station</accessCondition>', { access: "members" }],
  [
    "<accessCondition>info:eu-repo/semantics/embargoedAccess</accessCondition><accessCondition>info:eu-repo/date/embargoEnd/2099-01-31</accessCondition>",
    { access: "embargoed", until: "2099-01-31" },
  ],
  [
    '<accessCondition type="use and reproduction">Access is restricted to the campus.</accessCondition>',
    { access: "members" },
  ],
  ['<accessCondition type="use and reproduction">Copyright restrictions may apply.</accessCondition>', undefined],
])("access from %s", async (conditions, access) => expect((await read(TITLE + conditions)).access).toEqual(access));
