import { describe, expect, test } from "vitest";
import { line, page } from "../../layout/testing/pages.ts";
import { BLANK, ranked } from "../testing/candidates.ts";
import { choose } from "./choose.ts";

const textsOf = (values) => values.map(({ text }) => text);
const choiceOf = (field, ...values) =>
  choose(
    field,
    values.map(([text, chance, rest]) => ranked(field, text, chance, rest)),
    BLANK,
  );

test.each([
  ["title", "Low Tides", 0.01, "values"],
  ["date", "1996", 0.36, "values"],
  ["date", "1996", 0.34, "offered"],
  ["publisher", "Harbour Press", 0.86, "values"],
  ["publisher", "Harbour Press", 0.84, "offered"],
  ["publisher", "Harbour Press", 0.09, "alternatives"],
])("the %s %j with a chance of %d is first among the %s", (field, text, chance, part) => {
  const choice = choiceOf(field, [text, chance]);
  expect(["values", "offered", "alternatives"].find((name) => choice[name].length > 0)).toBe(part);
});

test("a field's confidence is that of its value, or of its being empty", () => {
  const confidences = [[["Harbour Press", 0.9]], [["Harbour Press", 0.7]], []].map(
    (values) => choiceOf("publisher", ...values).confidence,
  );
  expect(confidences).toEqual([0.9, 0.3, 1]);
});

test("of rivals the first is taken, in house form, and the others are kept once each", () => {
  const { values, alternatives } = choiceOf(
    "title",
    ["TIDES IN WINTER", 0.6],
    ["Tides in winter", 0.2],
    ["Harbour Notes", 0.1],
  );
  expect(values).toMatchObject([{ text: "Tides in Winter", printed: "TIDES IN WINTER", confidence: 0.6 }]);
  expect(textsOf(alternatives)).toEqual(["Harbour Notes"]);
});

test("all likely affiliations are taken, in the order of the page", () => {
  const at = (top, left) => ({ page: page([]), lines: [line("somewhere", { top, left })] });
  const { values, confidence } = choiceOf(
    "affiliation",
    ["Lower College", 0.99, at(300, 80)],
    ["Right College", 0.95, at(200, 320)],
    ["Left College", 0.9, at(200, 80)],
    ["Unlikely College", 0.5, at(100, 80)],
  );
  expect([textsOf(values), confidence]).toEqual([["Left College", "Right College", "Lower College"], 0.9]);
});

test("an ISBN follows the main number, but not an unlikely number of another kind, nor an ISBN by itself", () => {
  const others = [
    ["HRL-12", 0.05],
    ["ISBN 978-0-00-000000-2", 0.02],
  ];
  expect(textsOf(choiceOf("identifier", ["TR-98-16", 0.9], ...others).values)).toEqual(["TR-98-16", others[1][0]]);
  expect(choiceOf("identifier", ...others).values).toEqual([]);
});

test("a value that a template has decided is taken, whatever its chance", () => {
  const decided = { ...ranked("publisher", "Harbour Press", 0.2), stands: true };
  expect(textsOf(choose("publisher", [decided], BLANK).values)).toEqual(["Harbour Press"]);
});

describe("a value's doubts", () => {
  const doubtsOf = (...choice) => choiceOf(...choice).values[0].doubts;

  test.each([
    ["title", "Low Tides", "Low Tides: A Survey", { code: "may-go-on-with", text: "A Survey" }],
    ["title", "Low Tides: A Survey", "Low Tides", { code: "may-end-before", text: "A Survey" }],
    ["creator", "Quill, Ada; Marsh, Ivo", "Quill, Ada", { code: "may-be-no-author", text: "Marsh, Ivo" }],
    ["creator", "Quill, Ada", "Quill, Ada; Marsh, Ivo", { code: "may-be-an-author-too", text: "Marsh, Ivo" }],
    ["date", "1996", "1997", { code: "rival", text: "1997" }],
  ])("quote only what sets the %s %j apart from %j", (field, best, rival, doubt) => {
    expect(doubtsOf(field, [best, 0.6], [rival, 0.3])).toEqual([doubt]);
  });

  test("say what to check where no rival accounts for them", () => {
    expect(doubtsOf("title", ["Low Tides", 0.6], ["Harbour Notes", 0.05])).toEqual([
      { code: "check-the-end", text: "Low Tides" },
    ]);
  });

  test("name a later page, unless the value is certain", () => {
    const overleaf = { page: page([], { number: 2 }) };
    expect(doubtsOf("date", ["1996", 0.97, overleaf])).toEqual([{ code: "later-page", page: 2 }]);
    expect(doubtsOf("date", ["1996", 0.99, overleaf])).toEqual([]);
  });
});
