import { describe, expect, test } from "vitest";
import { block, layout, page } from "../../layout/testing/pages.ts";
import { extract } from "../../metadata/extract.ts";
import { extractionLine } from "../../values/json-keys.ts";
import { checkTemplate } from "../language/parse.ts";
import { parseExamples } from "./examples/examples-file.ts";
import { learn } from "./learn.ts";

// Made-up covers, which print their particulars in ways that the reader cannot know.

const TITLES = ["Tides of the Lower Estuary", "Sands of the Northern Bay", "Gauges for Shallow Harbours"];
const cover = (at, ...texts) =>
  layout([
    page([
      block(TITLES[at], { top: 150, size: 22 }),
      block("Ada Quill", { top: 220, size: 14 }),
      ...texts.map((text, row) => block(text, { top: 480 + 60 * row, left: 70, size: 10 })),
    ]),
  ]);

/** Teaches by lines of JSON, as `recto learn` does, and reads the last cover. */
function taught(covers, lines) {
  const text = lines.map((line, at) => JSON.stringify({ file: `${at}`, ...line })).join("\n");
  const examples = parseExamples(text, "examples").map((one, at) => ({ ...one, name: one.file, layout: covers[at] }));
  const { xml, problems } = learn({ examples });
  return { ...extractionLine(extract({ layout: covers.at(-1), template: xml })), xml, problems };
}
const withRoles = (roles) => ({
  contributors: Object.keys(roles),
  qualifiers: { contributors: Object.entries(roles).map(([text, role]) => ({ text, role })) },
});
const rolesIn = ({ qualifiers }) => qualifiers.contributors?.map(({ text, role }) => [text, role]);

describe("a citation of an unknown shape", () => {
  const covers = [
    "estuary letters / 12 / 3 / 11–19",
    "harbour review / 7 / 1 / 204–231",
    "annals of sand / 104 / 12 / 5–8",
  ].map((text, at) => cover(at, text));
  const journal = (text) => ({ sources: [text], qualifiers: { sources: [{ text, scheme: "journal" }] } });
  const lines = [
    { ...journal("estuary letters"), volume: "12", issue: "3", pages: "11-19" },
    { ...journal("harbour review"), volume: 7, issue: 1, pages: "204–231" },
  ];

  test("is learned from two corrections, part by part and with its kind", () => {
    expect(taught(covers, lines)).toMatchObject({
      ...journal("annals of sand"),
      volume: "104",
      issue: "12",
      pages: "5-8",
      problems: [],
    });
  });

  test("is only offered after one", () => {
    expect(taught(covers, lines.slice(0, 1))).toMatchObject({ sources: [], volume: null, offered: { volume: "104" } });
  });
});

test("a series and its number are learned", () => {
  const covers = ["14", "9", "112"].map((number, at) => cover(at, `Seaside Leaflets, leaflet ${number} of 1996`));
  const lines = ["14", "9"].map((seriesNumber) => ({ series: "Seaside Leaflets", seriesNumber }));
  expect(taught(covers, lines)).toMatchObject({ series: "Seaside Leaflets", seriesNumber: "112", problems: [] });
});

test("a degree and a department are learned from the middle of a sentence", () => {
  const pairs = [
    ["Licentiate of Tides", "Sand Studies"],
    ["Diploma in Dredging", "Harbour Works"],
    ["Higher Certificate", "Coastal Law"],
  ];
  const covers = pairs.map(([degree, department], at) =>
    cover(at, `Offered towards the ${degree} within ${department}, 1996`),
  );
  const lines = pairs.slice(0, 2).map(([degree, department]) => ({ degree, department }));
  expect(taught(covers, lines)).toMatchObject({ degree: "Higher Certificate", department: "Coastal Law" });
});

test("a licence that was only offered is learned by its place, and each cover keeps its own", () => {
  const covers = ["BY", "BY", "BY-NC"].map((terms, at) => cover(at, `Text and data: CC ${terms} 4.0`));
  expect(taught(covers, [{ title: TITLES[0] }]).licence).toBeNull();
  expect(taught(covers, [{ licence: "CC-BY-4.0" }, { licence: "CC BY 4.0" }]).licence).toBe("CC-BY-NC-4.0");
});

describe("a role", () => {
  const people = [
    ["Nora Harris", "Ivo Marsh"],
    ["Peter Lund", "Maria Soto"],
    ["Clara Voss", "Hugo Brandt"],
  ];
  const covers = people.map(([guide, second], at) => cover(at, `Mentor: ${guide}`, `Rendered by: ${second}`));

  test("is learned with the name that a label announces", () => {
    expect(rolesIn(taught(covers, [withRoles({ "Harris, Nora": "advisor" })]))).toEqual([["Voss, Clara", "advisor"]]);
  });

  test("has a rule of its own beside another", () => {
    const lines = people
      .slice(0, 2)
      .map(([guide, second]) => withRoles({ [guide]: "advisor", [second]: "translator" }));
    expect(rolesIn(taught(covers, lines))).toEqual([
      ["Voss, Clara", "advisor"],
      ["Brandt, Hugo", "translator"],
    ]);
  });

  test("is left out where the examples disagree on it", () => {
    const line = taught(covers, [withRoles({ "Harris, Nora": "advisor" }), withRoles({ "Lund, Peter": "editor" })]);
    expect(rolesIn(line)).toEqual([["Voss, Clara", undefined]]);
    expect(line.problems.join()).toContain("roles of the contributors differ");
  });

  test("of creators takes two examples", () => {
    const edited = { creators: ["Quill, Ada"], qualifiers: { creators: [{ text: "Quill, Ada", role: "editor" }] } };
    const roles = [[edited], [edited, edited]].map((lines) => taught(covers, lines).qualifiers.creators[0].role);
    expect(roles).toEqual([undefined, "editor"]);
  });

  test("that is in no list is refused, in an example and in a template", () => {
    expect(() => taught(covers, [withRoles({ "Harris, Nora": "mentor" })])).toThrow(
      'line 1: There is no role "mentor"',
    );
    expect(() => taught(covers, [{ qualifiers: { contributors: ["advisor"] } }])).toThrow('"qualifiers" must be like');
    const faultOf = (rule) => checkTemplate({ xml: `<structdef>${rule}</structdef>` })[0].message;
    expect(faultOf('<contributor role="adviser"><row>Mentor</row></contributor>')).toContain('Did you mean "advisor"?');
    expect(faultOf('<title role="advisor"><row>Mentor</row></title>')).toContain('<title> has no attribute "role"');
  });
});

test("a rule that disputes the reader's series does not send the record to review", () => {
  const one = cover(0, "Harbour Board Working Paper 96-12", "Seaside Leaflets");
  const template = '<structdef><series trust="low"><begin>startswith("Seaside")</begin></series></structdef>';
  const [untaught, disputed] = [undefined, template].map((xml) => extract({ layout: one, template: xml }));
  expect([disputed.confidence, disputed.doubts]).toEqual([untaught.confidence, untaught.doubts]);
  expect(disputed.values.series?.[0].text).not.toBe("Seaside Leaflets");
});
