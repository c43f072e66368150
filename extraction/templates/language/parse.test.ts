import fc from "fast-check";
import { expect, test } from "vitest";
import { ProblemsError } from "../../syntax/problem.ts";
import { allOf, anyOf, type Condition, not, type Template, testOf } from "../model.ts";
import { FIGURE_3 } from "../testing/figure-3.ts";
import { checkTemplate, parseTemplate } from "./parse.ts";
import { printTemplate } from "./print.ts";

const withoutPlaces = (template: Template) =>
  JSON.parse(JSON.stringify(template, (key, value) => (key === "offset" || key === "line" ? undefined : value)));

/** In each case, ▸ stands before the character that is to be blamed. */
test.each([
  ["<▸titel><begin>any</begin></titel>", 'There is no field <titel>. Did you mean "title"?'],
  ["<▸author><begin>any</begin></author>", 'Did you mean "creator"?'],
  ['<▸field name="title"><begin>any</begin></field>', "begins with a capital"],
  ["<lacks>▸contributer</lacks>", 'Did you mean "contributor"?'],
  ["<date><begin>any</begin></date><lacks>▸date</lacks>", "cannot lack it too"],
  ['<anchor name="max" ▸max="0"><begin>any</begin></anchor>', "a whole number from 1"],
  ["<title><▸begn>any</begn></title>", 'Did you mean "begin"?'],
  ['<title><begin ▸inclusiv="after">any</begin></title>', 'Did you mean "inclusive"?'],
  ['<title><begin ▸inclusive="curent">any</begin></title>', 'Did you mean "current"?'],
  ["<title><begin> bold and ▸largestsize(0, 1)</begin></title>", 'Did you mean "largeststrsize"?'],
  ['<title><begin>contains("&amp;") <!-- x --> or ▸italc</begin></title>', 'Did you mean "italic"?'],
  ["<title><begin>bold ▸italic</begin></title>", 'Expected "and", "or" or the end'],
  ["<title><begin>region(0, 0, ▸50, 1)</begin></title>", "a number from 0 to 1"],
  ["<title><begin>▸size(12, 10)</begin></title>", "lower bound first"],
  ["<title><begin>▸contains</begin></title>", "contains takes text in quotes."],
  ['<title><begin>contains(▸"by)</begin></title>', "never closed"],
  ['<title><begin>matches("a▸(b")</begin></title>', "never closed"],
  ["<title><take><![CDATA[<a▸(?>b)]]></take></title>", "Atomic groups"],
  ["<title><begin>bold ▸& italic</begin></title>", 'join conditions with "and"'],
  ["<title><begin>▸date</begin></title>", "no rule for date"],
  ["<title><begin>▸begin</begin></title>", "only in <end> and <keep>"],
  ["<title><begin>▸date</begin></title><date><begin>title</begin></date>", "circle: title needs date needs title."],
  ["<title><begin>any</begin><▸begin>bold</begin></title>", "only one <begin>"],
  ['<title ▸page="first"><begin>any</begin></title>', "title, title+N"],
  ['<▸title min="2"><begin>any</begin></title>', "max is only 1"],
  ["<title>▸largeststrsize</title>", "Text cannot stand directly"],
  ['<▸anchor name="bold"><begin>any</begin></anchor>', "a word of the language"],
  ["<type><▸constant>a</constant><begin>any</begin></type>", "stands alone"],
  ["<title><begin>any</end▸></title>", "not well-formed"],
])("%s", (marked, message) => {
  expect(checkTemplate({ xml: `<structdef>\r\n${marked.replace("▸", "")}\r\n</structdef>` })).toEqual([
    { line: 2, column: marked.indexOf("▸") + 1, message: expect.stringContaining(message) },
  ]);
});

test("every mistake is listed, with the file's name", () => {
  const xml = "<structdef>\n<titel><begin>any</begin></titel>\n<date><begin>bolt</begin></date></structdef>";
  expect(() => parseTemplate(xml, "t.xml")).toThrow(/^t\.xml, line 2, column 2: [^]*\nt\.xml, line 3, column 14: /);
});

test("entities are never defined or resolved", () => {
  const xml =
    '<!DOCTYPE s [<!ENTITY e SYSTEM "other.xml">]><structdef><type><constant>&e;</constant></type></structdef>';
  expect(() => parseTemplate(xml)).toThrow("cannot have a DOCTYPE");
});

test("quotes of any shape mean the same, and those in text are kept", () => {
  const clean = `<structdef name="a"><title max='1'><begin>like("b")</begin></title><type><constant>x=“y”</constant></type></structdef>`;
  const curly = clean.replace('"a"', "“a”").replace("'1'", "‘1’").replace('"b"', "“b”");
  expect(parseTemplate(`\uFEFF${curly}`)).toEqual(parseTemplate(clean));
  expect(parseTemplate(curly).rules[1]?.constant).toBe("x=“y”");
});

test("a printed template reads back as itself", () => {
  const text = fc.string({ unit: fc.constantFrom(..."ab\"'<>&\\“”]=()é"), minLength: 1 });
  const { condition } = fc.letrec<{ condition: Condition }>((tie) => ({
    condition: fc.oneof(
      { maxDepth: 4 },
      text.map((phrase) => testOf("like", phrase)),
      fc.nat(40).map((size) => testOf("size", size / 4)),
      tie("condition").map(not),
      tie("condition").map((inner) => testOf("first", inner)),
      fc.tuple(tie("condition"), tie("condition")).map((parts) => allOf(...parts)),
      fc.tuple(tie("condition"), tie("condition")).map((parts) => anyOf(...parts)),
    ),
  }));
  fc.assert(
    fc.property(condition, text, (keep, word) => {
      const rules = [
        { name: "title", keep, steps: [{ kind: "replace" as const, pattern: "<", with: word }] },
        { name: "type", constant: word },
      ];
      const template = {
        name: word,
        requires: [],
        labels: [word],
        rules,
        lacks: ["coverage"],
        fixed: [word],
        checks: [{ field: "title", documents: 3, right: 2, wrong: 0, reader: 1, empty: 0 }],
      };
      expect(withoutPlaces(parseTemplate(printTemplate(template)))).toEqual(template);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("a damaged template is read or refused, and never crashes", () => {
  fc.assert(
    fc.property(fc.nat(FIGURE_3.length), fc.nat(30), fc.string({ maxLength: 3 }), (at, cut, added) => {
      const read = () => parseTemplate(FIGURE_3.slice(0, at) + added + FIGURE_3.slice(at + cut));
      try {
        read();
      } catch (error) {
        if (!(error instanceof ProblemsError)) throw error;
      }
    }),
    { seed: 1, numRuns: 500 },
  );
  expect(() => parseTemplate(" \n")).toThrow("The template is empty.");
});
