import { expect, test } from "vitest";
import { partsOf, queryOf } from "./field-query.ts";

const hasBox = (field) => field !== "funder";
const title = { field: "title", value: "storm surge" };

test("the boxes are added to the words that were typed", () => {
  const conditions = [title, { field: "creator", value: "" }, { field: "year", value: "1990.." }];
  expect(queryOf({ words: "tides", phrase: 'a "neap"', any: 'ebb, "slack water"', none: "OR moon", conditions })).toBe(
    'tides "a neap" (ebb OR "slack water") -"OR" -moon title:"storm surge" year:1990..',
  );
});

test.each([
  ["ebb OR flood", '(ebb OR flood) title:"storm surge"'],
  ["(ebb OR flood)", '(ebb OR flood) title:"storm surge"'],
  ['"ebb OR flood"', '"ebb OR flood" title:"storm surge"'],
  ['"slack water', '"slack water" title:"storm surge"'],
  ["", 'title:"storm surge"'],
])("a condition bears on all of %s", (words, query) => {
  expect(queryOf({ words, conditions: [title] })).toBe(query);
});

test("a query comes back into its boxes", () => {
  expect(partsOf('(ebb OR flood) title:"storm surge" year:..1999', hasBox)).toEqual({
    words: "(ebb OR flood)",
    conditions: [title, { field: "year", value: "..1999" }],
  });
});

test.each(["ebb OR title:flood", "NOT title:ebb", "-title:ebb", "(ebb title:flood", '"an title:ebb', "funder:acme"])(
  "%s stays as it was typed, since no box means that",
  (query) => {
    expect(partsOf(query, hasBox)).toEqual({ words: query, conditions: [] });
  },
);

test("a field that is named twice keeps both its values", () => {
  const query = "creator:Quill creator:Brindle";
  expect(queryOf(partsOf(query, hasBox))).toBe(query);
});
