import { describe, expect, test } from "vitest";
import { block, layout, page } from "../../layout/testing/pages.ts";
import { parseTemplate } from "../language/parse.ts";
import { FIGURE_3 } from "../testing/figure-3.ts";
import { applyTemplate } from "./apply.ts";
import { houseFormsOf } from "./texts.ts";

// A made-up report.
const cover = page([
  block("Series No. 41", { top: 50, left: 60 }),
  block("Tidal Mills of the\nOuter Banks Region", { top: 150, size: 20, bold: true }),
  block("Ada M. Quill\nTobias Renn and Ines Okafor", { top: 230, size: 12 }),
  block("Department of Coastal Studies", { top: 260, size: 12, italic: true }),
  block("Published:", { top: 400, left: 60, bold: true }),
  block("March 1996", { top: 400, left: 200 }),
  block("HARBOUR PRESS\nWrexmouth", { top: 700, right: 550, size: 24, font: "Futura-Medium" }),
]);
const second = page([block("Abstract", { top: 80, bold: true }), block("Mills turn with\nthe tide.", { top: 100 })]);
const report = layout([cover, second]);

function readByTemplate({ xml, layout: on }) {
  const { fits, matches, trace } = applyTemplate(parseTemplate(xml), on);
  return { fits, values: houseFormsOf(matches), trace };
}
const preview = (rules: string, on = report) => readByTemplate({ xml: `<structdef>${rules}</structdef>`, layout: on });

test("the paper's Figure 3 runs as printed", () => {
  const { values, trace } = readByTemplate({ xml: FIGURE_3, layout: report });
  expect(values).toEqual({
    title: ["Tidal Mills of the Outer Banks Region"],
    creator: ["Quill, Ada M.", "Renn, Tobias", "Okafor, Ines"],
    date: ["1996-03"],
  });
  expect(trace[0]).toMatchObject({
    rule: "title",
    line: 4,
    page: 1,
    reason: "begins at largeststrsize(0, 0.5); ends before sizechange(1)",
    chosen: [{ text: "Tidal Mills of the" }, { text: "Outer Banks Region" }],
  });
});

test("a value has its page and box", () => {
  const date = applyTemplate(parseTemplate(FIGURE_3), report).matches.at(-1);
  expect(date?.origin).toMatchObject({ page: 1, box: { x: expect.closeTo(200 / 612), y: expect.closeTo(400 / 792) } });
});

describe("conditions", () => {
  test.each([
    ['contains("of the")', "Tidal"],
    ['contains("tid")', ""],
    ['startswith("outer")', "Outer"],
    ['equals("published") or equals("March")', "Published:"],
    ['like("Coasta1 Stud ies")', "Department"],
    ['startslike("Departrnent") or startslike("Coastal")', "Department"],
    [String.raw`matches("\d{2}$")`, "Series March"],
    ["nameformat", "Ada Tobias"],
    ["dateformat", "March"],
    ["uppercase", "HARBOUR"],
    ["words(5)", "Tobias"],
    ["words(1, 1)", "Published: Wrexmouth"],
    ["bold and not size(15)", "Published:"],
    ["italic", "Department"],
    ['font("futura")', "HARBOUR Wrexmouth"],
    ["largeststrsize", "HARBOUR Wrexmouth"],
    ["largest(region(0, 0.25, 1, 0.6))", "Ada Tobias Department"],
    ["centred and !size(12, 12)", "Tidal Outer"],
    ["flushright and size(24)", "HARBOUR Wrexmouth"],
    ["sizechange(5)", "Tidal Ada HARBOUR"],
    ["stylechange and size(0, 12)", "Ada Department Published: March"],
    ["gap(10)", "Published: HARBOUR"],
    ["bold and newsection", "Tidal Published:"],
    ["bold and onesection", "Outer Published:"],
    ["first(bold) or last(nameformat)", "Tidal Tobias"],
    ["before(bold) or after(uppercase)", "Series Wrexmouth"],
    ["follows(nameformat) or precedes(nameformat)", "Outer Department"],
    ["above(first(bold)) or below(uppercase)", "Series Wrexmouth"],
    ['under(startswith("Series"))', "Published:"],
    ['rightof(startswith("Published"))', "March"],
    ["leftof(dateformat)", "Published:"],
    ["samerow(dateformat)", "Published: March"],
    ["samestyle(dateformat)", "Series March"],
    ["aligned(first(any))", "Series Published:"],
    ["!(size(11) or bold)", "Series March"],
  ])("%s", (condition, openings) => {
    const [entry] = preview(`<source><keep>${condition}</keep></source>`).trace;
    expect(entry?.chosen.map(({ text }) => text.split(" ")[0]).join(" ")).toBe(openings);
  });
});

describe("rules", () => {
  test.each([
    ['<title><begin inclusive="before">bold</begin></title>', { title: ["Series No. 41"] }],
    [
      '<source><begin>italic</begin><end inclusive="after">italic</end></source>',
      { source: ["Department of Coastal Studies Published:"] },
    ],
    ["<source><begin>uppercase</begin><end>italic</end></source>", { source: ["HARBOUR PRESS Wrexmouth"] }],
    [
      '<source max="unbounded"><begin>bold</begin><end>onesection</end></source>',
      { source: ["Tidal Mills of the Outer Banks Region", "Published:"] },
    ],
    ['<source lines="separate"><within>size(24)</within></source>', { source: ["HARBOUR PRESS", "Wrexmouth"] }],
    [
      "<source><begin>first(any)</begin><end>italic</end><keep>samestyle(begin)</keep></source>",
      { source: ["Series No. 41"] },
    ],
    [String.raw`<identifier><take as="TM-$1">No\. (\d+)</take></identifier>`, { identifier: ["TM-41"] }],
    [
      String.raw`<source><begin>any</begin><take>Series (\w+)</take><replace with="Yes">No</replace></source>`,
      { source: ["Yes"] },
    ],
    [
      '<source lines="joined"><keep>size(20, 20)</keep><split> (of) the </split></source>',
      { source: ["Tidal Mills", "Outer Banks Region"] },
    ],
    ["<type><constant>Report</constant></type>", { type: ["report"] }],
    ['<abstract page="title+1"><keep>!bold</keep></abstract>', { abstract: ["Mills turn with the tide."] }],
    [
      '<abstract page="any"><begin inclusive="after">equals("Abstract")</begin></abstract>',
      { abstract: ["Mills turn with"] },
    ],
    ['<title page="last"><begin>any</begin></title>', { title: ["Abstract"] }],
    ['<require>equals("Abstract")</require><title><begin>bold</begin></title>', { title: ["Abstract"] }],
    [
      '<source><begin>follows(mark)</begin></source><anchor name="mark"><begin>uppercase</begin></anchor>',
      { source: ["Wrexmouth"] },
    ],
  ])("%s", (rules, values) => {
    expect(preview(rules).values).toEqual(values);
  });

  test("a later rule runs only while its field is missing, unless it says otherwise", () => {
    const rule = (condition: string, when = "missing") => `<source when="${when}"><begin>${condition}</begin></source>`;
    const rules = rule("size(99)") + rule("dateformat") + rule("italic") + rule("uppercase", "always");
    expect(preview(rules).values).toEqual({ source: ["March 1996", "HARBOUR PRESS"] });
  });

  test("rows cross columns", () => {
    const columns = layout([page([block("a\nb", { top: 50, left: 50 }), block("c\nd", { top: 50, left: 400 })])]);
    expect(preview('<source order="rows"><keep>any</keep></source>', columns).values).toEqual({ source: ["a c b d"] });
  });

  test.each([
    ['<title min="1"><begin>size(99)</begin></title>', false, "no line begins at size(99)"],
    ['<title page="9"><begin>any</begin></title>', true, "the document has no such page, or it was not read"],
    [
      "<title><begin>italic</begin><take>x</take></title>",
      true,
      'begins at italic, but its patterns leave nothing of "Department of Coastal Studies"',
    ],
    ["<require>italic</require><require>size(99)</require>", false, "no page has lines that meet italic, and size(99)"],
  ])("the trace says why %s finds nothing", (rules, fits, reason) => {
    expect(preview(rules)).toMatchObject({ fits, values: {}, trace: [{ reason }] });
  });

  test("a runaway pattern is stopped and named", () => {
    const long = layout([page([block("a".repeat(60), { top: 50 })])]);
    expect(() => preview("<title><take>(a+)+b</take></title>", long)).toThrow(
      'The pattern "(a+)+b" in <take> of <title> was stopped',
    );
  });
});
