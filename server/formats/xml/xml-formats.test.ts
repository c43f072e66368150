import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { ARTICLE, BARE, REPORT, THESIS, written } from "../../../e2e/testing/made-up/works.ts";
import { needing } from "../../../e2e/testing/suites.ts";
import { fitOf } from "../demands.ts";
import { OAI_FORMATS } from "../oai-formats.ts";

const run = (program: string, args: string[], input: string): string =>
  execFileSync(program, args, { input, encoding: "utf8", stdio: "pipe" }).replace("\uFEFF", "");

/** What xmllint finds at each of the paths that `expected` has for keys. A step such as `title` matches that name in any namespace. */
function foundIn(prefix: string, item, expected: object): object {
  const xml = written(OAI_FORMATS.get(prefix)!, item);
  const paths = Object.keys(expected);
  const steps = paths.map((path) => `//${path}`.replace(/(?<=\/)(\w+)/g, '*[local-name()="$1"]'));
  const found = run("xmllint", ["--xpath", `concat(${steps.join(', "|", ')})`, "-"], xml)
    .replace(/\n$/, "")
    .split("|");
  return Object.fromEntries(paths.map((path, at) => [path, found[at]]));
}

const ACCESS = "http://purl.org/coar/access_right/";

needing(["xmllint"], "read by xmllint", () => {
  test.each([
    {
      what: "MODS splits names, and names its authorities",
      prefix: "mods",
      item: THESIS,
      expected: {
        typeOfResource: "text",
        "titleInfo[@type='translated']/@xml:lang": "en",
        "name[2]/namePart[@type='family']": "Brindle",
        "name[2]/namePart[@type='given']": "Tam",
        "name[2]/namePart[@type='termsOfAddress']": "Jr.",
        "name[2]/role/roleTerm[@type='code']": "ths",
        "name[@type='corporate']/nameIdentifier": "https://ror.org/05dxps055",
        "languageTerm[@authority='iso639-2b']": "fre",
        "accessCondition[@type='restriction on access']": "embargoed access until 2099-01-31",
      },
    },
    {
      what: "MODS has bodies and a series",
      prefix: "mods",
      item: REPORT,
      expected: {
        "name[1]/@type": "corporate",
        "name[2]/@type": "personal",
        "relatedItem[@type='series']/titleInfo/partNumber": "16",
        "relatedItem[@type='series']/identifier[@type='issn']": "0378-5955",
      },
    },
    {
      what: "OpenAIRE has all that its guidelines make mandatory",
      prefix: "oai_openaire",
      item: THESIS,
      expected: {
        title: "L'érosion des berges : une étude de terrain",
        "creator/creatorName[@nameType='Personal']": "Quill, Ada",
        "contributor[@contributorType='Supervisor']/familyName": "Brindle",
        "date[@dateType='Issued']": "2021-06-14",
        "date[@dateType='Accepted']": "2021-07-01",
        "date[@dateType='Available']": "2099-01-31",
        "resourceType[@resourceTypeGeneral='literature']/@uri": "http://purl.org/coar/resource_type/c_db06",
        "identifier[@identifierType='URL']": `https://example.org/records/${THESIS.id}`,
        "rights/@rightsURI": `${ACCESS}c_f1cf`,
        "fundingReference[2]/awardNumber": "MSF-13",
        language: "fra",
        "file/@objectType": "other",
      },
    },
    {
      what: "OpenAIRE names an open file as the full text",
      prefix: "oai_openaire",
      item: REPORT,
      expected: { rights: "open access", "file/@objectType": "fulltext" },
    },
    {
      what: "OpenAIRE names no closed file",
      prefix: "oai_openaire",
      item: ARTICLE,
      expected: { rights: "restricted access", citationEndPage: "118", file: "" },
    },
    {
      what: "DataCite is identified by a DOI where there is one",
      prefix: "oai_datacite",
      item: THESIS,
      expected: {
        "identifier[@identifierType='DOI']": "10.5555/a#1<b>",
        publisher: "University of Marrow",
        publicationYear: "2021",
        "resourceType/@resourceTypeGeneral": "Dissertation",
        "contributor[@contributorType='Translator']/givenName": "Jiří",
        "relatedIdentifier/@relationType": "Obsoletes",
        "rights/@rightsIdentifier": "CC-BY-4.0",
      },
    },
    {
      what: "DataCite is otherwise identified by its address",
      prefix: "oai_datacite",
      item: REPORT,
      expected: {
        "identifier/@identifierType": "URL",
        "creatorName/@nameType": "Organizational",
      },
    },
    {
      what: "ETD-MS has the degree and the advisor",
      prefix: "oai_etdms",
      item: THESIS,
      expected: {
        type: "Electronic Thesis or Dissertation",
        "contributor[@role='advisor']": "Brindle, Tam, Jr.",
        "degree/name": "PhD",
        "degree/level": "doctoral",
        "degree/discipline": "Department of Geography",
        "degree/grantor": "University of Marrow",
      },
    },
  ])("$what", ({ prefix, item, expected }) => {
    expect(foundIn(prefix, item, expected)).toEqual(expected);
  });

  test.each([
    [REPORT, "openAccess", "c_abf2"],
    [THESIS, "embargoedAccess", "c_f1cf"],
    [ARTICLE, "restrictedAccess", "c_16ec"],
    [{ ...BARE, values: { rights: ["info:eu-repo/semantics/openAccess"] } }, "closedAccess", "c_14cb"],
  ])("Dublin Core states one access right: %#", (item, term, code) => {
    const expected = {
      "rights[starts-with(., 'info:')]": `info:eu-repo/semantics/${term}`,
      "rights[last()]": ACCESS + code,
    };
    expect(foundIn("oai_dc", item, expected)).toEqual(expected);
  });
});

needing(["xml2ris"], "MODS, read by bibutils", () => {
  const risOf = (item): string[] => run("xml2ris", [], written(OAI_FORMATS.get("mods")!, item)).split(/\r?\n/);

  test("an article has its journal, volume, issue and pages", () => {
    expect(risOf(ARTICLE)).toEqual(
      expect.arrayContaining([
        "TY  - JOUR",
        "AU  - Ångwall, Zoë",
        "JO  - Rivers, Lakes and Ponds",
        "VL  - 12",
        "IS  - 3",
        "SP  - 101",
        "EP  - 118",
        "DO  - 10.5555/silt",
      ]),
    );
  });

  test("a thesis and a report are known for what they are", () => {
    expect(risOf(THESIS)).toEqual(expect.arrayContaining(["TY  - THES", "AU  - Quill, Ada"]));
    expect(risOf(REPORT)).toEqual(expect.arrayContaining(["TY  - RPRT", "AU  - Acme Hydro", "AU  - Press, Frank"]));
  });
});

test("a format carries the records that have what it demands", () => {
  const { subject: _subject, ...unindexed } = THESIS.values;
  expect([THESIS, REPORT, BARE, { values: unindexed }].map(fitOf)).toEqual([
    { carriedBy: ["oai_openaire", "oai_datacite", "oai_etdms"], unfitFor: [] },
    { carriedBy: ["oai_openaire", "oai_datacite"], unfitFor: [] },
    { carriedBy: [], unfitFor: ["oai_openaire", "oai_datacite"] },
    { carriedBy: ["oai_openaire", "oai_datacite"], unfitFor: ["oai_etdms"] },
  ]);
  expect(fitOf({ values: { ...REPORT.values, date: ["undated"] } }).carriedBy).toEqual([]);
});
