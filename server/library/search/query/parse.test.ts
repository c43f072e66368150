import fc from "fast-check";
import { expect, test } from "vitest";
import { BUILT_IN } from "../../../../extraction/values/fields.ts";
import { worded } from "./notes.ts";
import { MOST_BRACKETS, parseQuery } from "./parse.ts";
import { leavesOf, reduced } from "./tree.ts";

const FIELDS = [
  ...BUILT_IN,
  { name: "Price", type: "number", origin: "ontology" },
  { name: "Depth_2", type: "number", origin: "admin" },
  { name: "Due", type: "date", origin: "admin" },
];

function leafText(leaf) {
  const { kind, field, words, match, min = "", max = "", values, text } = leaf;
  if (kind === "term") return `${field ? `${field}:` : ""}${words.join("_")}${match === "beginning" ? "*" : ""}`;
  return `${kind}[${[field, kind === "range" && `${min}..${max}`, values, text].filter(Boolean).join(" ")}]`;
}

const shown = (tree) =>
  reduced(tree, {
    and: (parts) => `(${parts.join(" & ")})`,
    or: (parts) => `(${parts.join(" | ")})`,
    not: (part) => `!${part}`,
    leaf: leafText,
  });

test.each([
  ["a b OR c -d", "((a & b) | (c & !d))"],
  ['NOT(a OR "tide") AND tides', "(!(a | tide) & tides*)"],
  ["a or b - e-mail", "(a & or & b & e_mail)"],
  ["title:(tides OR -waves year:2001)", "(title:tides | (!title:waves & range[year 2001..2001]))"],
  ['abstract:"storm, surge" 港湾', "(abstract:storm_surge & 港_湾)"],
  ["depth_2:-5..-0.5", "range[Depth_2 -5..-0.5]"],
  ["Due:1996-03..1997", "range[Due 1996.03..1997.9999]"],
  ["date:1996-03 date:1990-1999", "(range[date 1996.03..1996.0399] & range[year 1990..1999])"],
  ["lacks:Due has:abstract", "(!has[Due] & has[abstract])"],
  ["seriesnumber:12", "seriesNumber:12"],
  ["author:“Ada Quill” year:>2003", "(name[creator Ada Quill] & range[year 2004..])"],
  ["Price:..5000 Price:free", "(range[Price ..5000] & value[Price free])"],
  ["(doi:10.1000/S01(05)7)", "identifier[10.1000/S01(05)7]"],
  ["https://example.org Tides: notes", "(https_example_org & tides* & notes*)"],
  ["", "()"],
])("%s", (query, tree) => {
  const parsed = parseQuery(query, FIELDS);
  expect([shown(parsed.tree), parsed.notes]).toEqual([tree, []]);
});

test.each([
  ['"left open', "(left* & open*)", "quotation mark is not closed"],
  ["a (b OR c", "(a & (b | c))", "bracket is not closed"],
  ["a) b", "(a & b)", "no opening one"],
  ["a ()", "a", "empty"],
  ["a OR", "a", "OR lacks"],
  ["AND a", "a", "AND lacks"],
  ["a NOT", "a", "NOT lacks"],
  ["price:5", "(price* & 5)", "no field “price”"],
  ["constructor:x", "(constructor* & x)", "no field “constructor”"],
  ["has:wings", "(has & wings*)", "no field “wings”"],
  ["Due:soon", "(due & soon*)", "“Due:soon” is neither"],
  ["***", "()", "no letters or digits"],
])("%s is searched with a note", (query, tree, note) => {
  const parsed = parseQuery(query, FIELDS);
  expect([shown(parsed.tree), parsed.notes.map(worded)]).toEqual([tree, [expect.stringContaining(note)]]);
});

test("brackets that go too deep are refused", () => {
  expect(() => parseQuery("(".repeat(MOST_BRACKETS + 1))).toThrow("at most");
});

test("any other input gives a query, with words in its terms and numbers in its ranges", () => {
  const unit = fc.oneof(
    fc.constantFrom("year:", "title:", '"', "..", ">=", " ", "1999", "-", "(", ")", " OR ", " NOT ", " AND "),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (query) => {
      for (const { leaf } of leavesOf(parseQuery(query).tree)) {
        expect(Object.values(leaf)).not.toContain(NaN);
        expect((leaf.words ?? ["none"]).join(" ")).toMatch(/^[\p{L}\p{N}\p{M}]+(?: [\p{L}\p{N}\p{M}]+)*$/u);
      }
    }),
    { seed: 6, numRuns: 1000 },
  );
});
