import { describe, expect, test } from "vitest";
import { block, layout, page } from "../../layout/testing/pages.ts";
import { extractionLine } from "../../values/json-keys.ts";
import { extract } from "../extract.ts";

// The people and their works are made up.

const extracted = (blocks, rest?) => extract({ layout: layout([page(blocks, rest)]) });
const read = (blocks, rest?) => extractionLine(extracted(blocks, rest));
const title = block("Tides of the Lower Estuary", { top: 150, size: 22 });
const byline = block("Ada Quill", { top: 200, size: 12 });
const prose = block(Array(30).fill("the gauges were read at every tide and the readings agree.").join("\n"), {
  top: 260,
});
const paper = (...more) => [title, byline, prose, ...more];
const head = (text) => block(text, { top: 40, size: 8 });
const foot = (text) => block(text, { top: 730, size: 8 });

describe("a host", () => {
  test("is read with its kind and numbers, each in its own place, and tells the type", () => {
    const blocks = paper(head("ESTUARY LETTERS, VOL. 25, NO. 2, pp. 25–31, MAY 2010"));
    expect(read(blocks)).toMatchObject({
      sources: ["Estuary Letters"],
      volume: "25",
      issue: "2",
      pages: "25-31",
      type: "journal article",
      qualifiers: { sources: [{ text: "Estuary Letters", scheme: "journal" }] },
    });
    const { values } = extracted(blocks);
    const boxes = ["source", "volume", "issue", "pages"].map((field) => values[field][0].origin.box);
    for (const [at, box] of boxes.slice(1).entries()) expect(box.x).toBeGreaterThan(boxes[at].x + boxes[at].width);
  });

  test("is found after the work's own title, where a foot says how to cite it", () => {
    const citation = foot(
      "Quill (2019). Tides of the Lower Estuary. Journal of Open Water, 2(15), 45. https://doi.org/10.5555/45",
    );
    expect(read(paper(citation))).toMatchObject({
      sources: ["Journal of Open Water"],
      volume: "2",
      issue: "15",
      pages: null,
    });
  });

  test("is only offered, with its numbers, where the page cites two", () => {
    const line = read(paper(head("Estuary Letters 33 (2000) 309–320"), foot("Annals of Sand 4 (1998) 11–19")));
    expect(line).toMatchObject({ sources: [], volume: null, pages: null, offered: { sources: ["Estuary Letters"] } });
  });

  test("is not taken from a footnote", () => {
    expect(read(paper(foot("^1 Annals of Sand 4 (1998) 11–19"))).sources).toEqual([]);
  });

  test("is only offered where OCR doubts a word of it", () => {
    expect(read(paper(head("Estvarq Letters 33 (2000) 309–320")), { readFrom: "ocr" })).toMatchObject({
      sources: [],
      volume: null,
    });
  });

  test("is not needed for a type of COAR's", () => {
    const { values, offered } = extracted(paper());
    expect((values.type ?? offered.type)[0].text).toBe("text");
  });
});

describe("a thesis", () => {
  const formula = block(
    "A thesis submitted in partial fulfillment\nof the requirements for the degree of\nDOCTOR OF PHILOSOPHY",
    { top: 330, size: 12 },
  );
  const thesis = (...more) => [title, byline, formula, ...more];
  const advisorsIn = (...more) => {
    const { contributor = [] } = extracted(thesis(...more)).values;
    return contributor.filter(({ role }) => role === "advisor").map(({ text }) => text);
  };

  test("has the degree, department and university that took it, and not those of an earlier degree or of its advisor", () => {
    const line = read(
      thesis(
        block("B.Sc., University of Otherwhere, 1990", { top: 240, size: 12 }),
        block("Department of Earth and\nOcean Sciences\nUniversity of Northmere", { top: 420, size: 12 }),
        block("Advisor: Prof. Nora Harris, Southmere University", { top: 560, size: 12 }),
      ),
    );
    expect(line).toMatchObject({
      degree: "Doctor of Philosophy",
      department: "Department of Earth and Ocean Sciences",
      institution: "University of Northmere",
      contributors: ["Harris, Nora"],
      qualifiers: { contributors: [{ text: "Harris, Nora", role: "advisor", agent: { kind: "person" } }] },
    });
  });

  test("of two universities has neither published", () => {
    const both = ["University of Northmere", "Southmere University"].map((text, at) =>
      block(text, { top: 420 + 50 * at, size: 12 }),
    );
    expect(read(thesis(...both))).toMatchObject({
      institution: null,
      offered: { institution: "University of Northmere" },
    });
  });

  test.each([
    ["Nora Harris, Advisor\nIvo Marsh", ["Harris, Nora"]],
    ["Supervisors:\nDr. Nora Harris\nDr. Ivo Marsh", ["Harris, Nora", "Marsh, Ivo"]],
    ["Supervised by Nora Harris and Ivo Marsh", ["Harris, Nora", "Marsh, Ivo"]],
    ["Nora Harris\nThesis Supervisor", ["Harris, Nora"]],
    ["Betreuerin: Prof. Dr. Nora Harris", ["Harris, Nora"]],
    ["Orientador: Prof. Rodrigo Zuolo\nCarvalho.", ["Carvalho, Rodrigo Zuolo"]],
    ["Nora Harris\nThesis Supervisor\nIvo Marsh", []],
    ["Examiner: Nora Harris", []],
    ["Nora Harris, Chair", []],
  ])("with %j has the advisors %j", (text, advisors) => {
    expect(advisorsIn(block(text, { top: 560, size: 12 }))).toEqual(advisors);
  });

  test.each([
    ["UNIVERSITY OF CALIFORNIA\nLos Angeles", "University of California, Los Angeles"],
    ["Coastal Institute of Technology, Northmere.", null],
    ["Southmere University, Northmere", "Southmere University"],
    ["UNIVERSITY OF OSLO", "University of Oslo"],
    ["NMQT UNIVERSITY", "NMQT University"],
  ])("of %j has the institution %j", (text, institution) => {
    expect(read(thesis(block(text, { top: 420, size: 12 }))).institution).toBe(institution);
  });

  test("is needed for an advisor", () => {
    const { values } = extracted([title, byline, block("Supervisor: Nora Harris", { top: 560, size: 12 })]);
    expect(values.contributor?.[0].role).toBeUndefined();
  });
});

test.each([
  ["Harbour Board Working Paper No. 96-12", "Harbour Board Working Paper", "96-12"],
  ["TECHNICAL REPORT HB-TR-98-16", "Technical Report", "HB-TR-98-16"],
  ["Harbour Board Report Series", "Harbour Board Report Series", null],
  ["Technical Report NHB-0038", "Technical Report", "NHB-0038"],
  ["Technical Report # 100020", "Technical Report", "100020"],
  ["Final Report 96-12", null, null],
  ["Research Report 2004", null, null],
  ["Supersedes Technical Report 12", null, null],
])("a cover with %j is in the series %j, as number %j", (text, series, seriesNumber) => {
  expect(read([block(text, { top: 60, size: 12 }), title, byline])).toMatchObject({ series, seriesNumber });
});

test.each([
  [
    "This work is licensed under a Creative Commons Attribution-\nNonCommercial-NoDerivatives 4.0 International License.",
    "CC-BY-NC-ND-4.0",
  ],
  ["Open access under https://creativecommons.org/\nlicenses/by-sa/3.0/", "CC-BY-SA-3.0"],
  ["Licensed as at creativecommons.org/licenses/by/\n4.0/).", "CC-BY-4.0"],
  ["Released under a Cre-\native Commons Attribution 4.0 In-\nternational License.", "CC-BY-4.0"],
  ["© 2020 The authors. CC BY-NC 4.0", "CC-BY-NC-4.0"],
  ["Lizenz: Creative Commons Namensnennung - Nicht kommerziell 4.0", "CC-BY-NC-4.0"],
  ["Licensed under a Creative Commons Attribution License.", null],
  ["Licensed under a Creative Commons Attribution 3.0 Germany License.", null],
  ["Licensed under a Creative Commons Attribution-NietCommercieel 4.0 License.", null],
  ["Cover photo by Ivo Marsh, CC BY 2.0", null],
  ["Licensed under CC BY 4.0, creativecommons.org/licenses/by-nc/4.0/", null],
])("%j gives the licence %j", (text, licence) => {
  expect(read(paper(foot(text))).licence).toBe(licence);
});

test("a name is said to be a person's or a body's only where it shows that", () => {
  const kindsIn = (text) => {
    const { values, offered } = extracted([title, block(`by\n${text}`, { top: 200, size: 12 })]);
    return (values.creator ?? offered.creator).map(({ agent }) => agent?.kind);
  };
  expect(["Ada Quill and T. Brindle", "Vexo Hydro"].map(kindsIn)).toEqual([["person", "person"], [undefined]]);
});
