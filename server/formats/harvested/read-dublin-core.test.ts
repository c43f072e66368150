import { describe, expect, test } from "vitest";
import { ARTICLE, BARE, REPORT, THESIS, written } from "../../../e2e/testing/made-up/works.ts";
import { readOaiPage } from "../../../extraction/exchange/oai-page.ts";
import { type Statement, statementOf } from "../../library/records/model/draft.ts";
import { dublinCore } from "../xml/dublin-core.ts";
import { readDublinCore } from "./read-dublin-core.ts";

function harvested(metadata: string, id = "1"): Statement {
  const page = `<OAI-PMH><ListRecords><record><header><identifier>oai:example.org:${id}</identifier></header>
    <metadata>${metadata}</metadata></record></ListRecords></OAI-PMH>`;
  const [record] = readOaiPage({ bytes: Buffer.from(page) }).records;
  return statementOf(readDublinCore(JSON.parse(JSON.stringify(record))).values);
}

const read = (elements: Record<string, string[]>): Statement["values"] =>
  statementOf(readDublinCore({ identifier: "oai:example.org:1", deleted: false, elements }).values).values;

describe("another catalogue's Dublin Core", () => {
  test.each([
    ["Ada Quill", "Quill, Ada"],
    ["T. R. Brindle", "Brindle, T. R."],
    ["Tam Brindle, Jr.", "Brindle, Tam, Jr."],
    ["Zoë van der Ångwall", "van der Ångwall, Zoë"],
    ["Hiroshi Brindle", "Brindle, Hiroshi"],
    ["Quill, Ada, 1950-"],
    ["Acme Hydro"],
    ["University of Marrow"],
    ["Ada Quill Foundation"],
    ["MARROW Team"],
    ["Ada Quill and Tam Brindle"],
  ])("the creator %s", (given, expected = given) => {
    expect(read({ creator: [given] }).creator).toEqual([expected]);
  });

  test("among inverted names, one that has no given name stays as it is", () => {
    expect(read({ creator: ["Quill, Ada", "Tanaka Hydro"] }).creator[1]).toBe("Tanaka Hydro");
  });

  test.each([
    [["info:eu-repo/date/embargoEnd/2030-01-01", "2019"], ["2019"]],
    [["info:eu-repo/date/embargoEnd/2030-01-01"], undefined],
    [["2030-01-01", "2020-02-03T10:00:00Z", "2019-05", "info:eu-repo/date/embargoEnd/2030-01-01"], ["2019-05"]],
  ])("the date of issue among %j", (date, expected) => {
    expect(read({ date }).date).toEqual(expected);
  });

  test.each([
    [["info:eu-repo/semantics/publishedVersion", "info:eu-repo/semantics/article"], ["journal article"]],
    [["Text", "Thesis", "info:eu-repo/semantics/masterThesis"], ["master thesis"]],
    [["info:eu-repo/semantics/bookPart"], ["book part"]],
    [["info:eu-repo/semantics/studentThesis"], ["thesis"]],
    [["PeerReviewed", "Text", "Field diary"], ["Field diary"]],
    [["info:eu-repo/semantics/acceptedVersion"], undefined],
  ])("the type among %j", (type, expected) => {
    expect(read({ type }).type).toEqual(expected);
  });

  test.each([
    "Quill, Ada (2004) Silt in Motion. Rivers, 12 (3). pp. 101-118.",
    "Rivers 12(3): 101-118",
    "Rivers, 2004, vol. 12, p. 101",
    "Quill, A. 2004. Silt. Marrow Press.",
  ])("a citation is a note: %s", (text) => {
    expect(read({ identifier: [text] })).toEqual({ note: [text] });
  });

  test.each(["MU-TR-98-16", "2004-0016", "Working Paper 12", "Marrow Technical Report 2004-12", "MU TR 12 (2004)"])(
    "%s is a report's number",
    (text) => expect(read({ identifier: [text] })).toEqual({ identifier: [text] }),
  );

  test("identifiers are found wherever they stand, and a page's address is not the main one", () => {
    expect(
      read({
        identifier: [
          "https://example.com/1",
          "Quill, Ada (2004) Silt. Rivers, 12 (3). ISSN 0378-5955",
          "9780306406157",
        ],
        relation: ["info:eu-repo/semantics/altIdentifier/doi/10.5555/silt"],
      }).identifier,
    ).toEqual(["ISBN 9780306406157", "ISSN 0378-5955", "10.5555/silt", "https://example.com/1"]);
  });

  test("terms of access are no statement of rights, and a licence is one", () => {
    const rights = [
      "info:eu-repo/semantics/openAccess",
      "Open Access",
      "http://creativecommons.org/licenses/by/4.0",
      "© Ada Quill",
    ];
    expect(read({ rights })).toEqual({ licence: ["CC-BY-4.0"], rights: ["© Ada Quill"] });
  });

  test("a journal's statement, a grant, a language and an extent go to their fields", () => {
    expect(
      read({
        source: ["Rivers; Vol. 12 No. 3 (2004); 101-118", "0378-5955"],
        relation: ["info:eu-repo/grantAgreement/MSF/H1/12%2F3/EU"],
        language: ["fre", "French"],
        format: ["application/pdf", "12345 bytes", "18 p."],
      }),
    ).toEqual({
      source: ["Rivers"],
      volume: ["12"],
      issue: ["3"],
      pages: ["101-118"],
      identifier: ["ISSN 0378-5955"],
      funder: ["MSF"],
      grant: ["12/3"],
      language: ["fr"],
      extent: ["18 p."],
    });
  });

  test("a host that cannot be parted for sure stays whole", () => {
    const source = ["Rivers, vol. 12, no. 3, pp. 101-118, 2004"];
    expect(read({ source })).toEqual({ source });
  });

  test.each(["\n", "\r\n", "\r"])("an abstract keeps its paragraphs, with %j between lines", (end) => {
    expect(read({ description: [["One", "line.", "", "Two."].join(end)] }).abstract).toEqual(["One line.\n\nTwo."]);
  });

  test("the abstract is the one in the title's language, and the log of a deposit is left out", () => {
    const { values, qualifiers } = harvested(`<dc><title xml:lang="de_DE">Wehre</title>
      <description>Funded.</description><description xml:lang="en">Weirs hold water back.</description>
      <description xml:lang="de-DE">Wehre stauen.</description>
      <description>Submitted by someone@example.com No. of bitstreams: 1</description></dc>`);
    expect(values).toMatchObject({
      abstract: ["Wehre stauen."],
      otherAbstract: ["Weirs hold water back."],
      note: ["Funded."],
    });
    expect(qualifiers.otherAbstract).toEqual([{ language: "en" }]);
  });
});

describe("another Recto's Dublin Core", () => {
  const copyOf = (item): Statement => harvested(written(dublinCore, item), item.id);
  const address = ({ id }): string => `https://example.org/records/${id}`;

  test("a thesis comes whole, but for which contributor is what", () => {
    const { department, institution, replaces: _replaces, ...same } = THESIS.values;
    const { values, qualifiers } = copyOf(THESIS);
    expect(values).toEqual({
      ...same,
      contributor: [...same.contributor, "Marrow River Station", ...department, ...institution],
      identifier: [...same.identifier, address(THESIS)],
      relation: [address(REPORT)],
    });
    expect(qualifiers).toMatchObject({ alternative: [{ language: "en" }], otherAbstract: [{ language: "en" }] });
  });

  test("a report keeps its main identifier, its series, its words on rights, and a body with a person's name", () => {
    const { affiliation, identifier, ...same } = REPORT.values;
    expect(copyOf(REPORT).values).toEqual({
      ...same,
      contributor: affiliation,
      identifier: [...identifier.toSpliced(2, 0, address(REPORT)), "https://example.org/files/MAIN"],
    });
  });

  test.each([
    ARTICLE.values,
    { volume: ["4"], pages: ["3-5, 9"] },
    { source: ["Notes, no. 1 of their kind"], volume: ["2"], issue: ["1, part 2"], pages: ["e12"] },
    { source: ["Rivers", "Lakes"], seriesNumber: ["7"], grant: ["A-1"], type: ["Field diary"] },
    { type: ["report"], note: ["Only a note."], extent: ["3 maps"], language: ["Marrowish"] },
  ])("%j comes back", (given) => {
    const { identifier: _identifier, partOf: _partOf, translationOf: _translationOf, ...same } = given;
    const { identifier: _addresses, ...values } = copyOf({ ...BARE, values: same }).values;
    expect(values).toEqual(same);
  });
});
