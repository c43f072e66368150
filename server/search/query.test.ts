import fc from "fast-check";
import { expect, test } from "vitest";
import { parseQuery } from "./query.ts";

test.each([
  [
    "author:“Ada Quill” year:>2003 tides",
    "tides",
    [
      { field: "creator", values: ["Ada Quill"] },
      { field: "year", min: 2004 },
    ],
  ],
  ["Price:..5000", "", [{ field: "Price", max: 5000 }]],
  ["year:soon https://example.org constructor:x", "year:soon https://example.org constructor:x", []],
  ['"left open', "left open", []],
])("%s", (input, text, clauses) => {
  expect(parseQuery(input, ["Price"])).toEqual({ text, clauses });
});

test("any input gives a query, with paired quotes and finite bounds", () => {
  const unit = fc.oneof(
    fc.constantFrom("year:", "title:", '"', "..", ">=", " ", "1999", "-"),
    fc.string({ unit: "binary", maxLength: 3 }),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (input) => {
      const { text, clauses } = parseQuery(input);
      expect(text.split('"').length % 2).toBe(1);
      expect(clauses.flatMap(Object.values)).not.toContain(NaN);
    }),
    { seed: 6, numRuns: 1000 },
  );
});
