import { expect, test } from "vitest";
import { LIBRARY_DOUBTS } from "./doubts-of-library.ts";
import { READER_DOUBTS } from "./doubts-of-reader.ts";
import { wordDoubt } from "./doubts.ts";

test("a code is worded with its parameters, which are never taken for gaps themselves", () => {
  expect(wordDoubt({ code: "listing-taken-for", text: "Saab {field}, $& more", field: "Make" })).toBe(
    'It was taken for an earlier record that read "Saab {field}, $& more".',
  );
  expect(wordDoubt({ code: "listing-loose-value", about: "date" })).toBe("The date: It matches only loosely.");
});

test("a sentence that an earlier release stored shows as it is", () => {
  expect(wordDoubt("It is torn.")).toBe("It is torn.");
});

test("no code has two wordings, or a gap that nothing fills", () => {
  expect(Object.keys(LIBRARY_DOUBTS).filter((code) => code in READER_DOUBTS)).toEqual([]);
  const codes = Object.keys({ ...READER_DOUBTS, ...LIBRARY_DOUBTS });
  expect(codes.filter((code) => /[{}]/.test(wordDoubt({ code })))).toEqual([]);
});
