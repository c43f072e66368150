import fc from "fast-check";
import { expect, test } from "vitest";
import { placedWordsOf, wordsOf } from "./words.ts";

test.each([
  ["Łoś, Paweł", "los pawel"],
  ["Işık İzmir Đorđe STRAẞE Søren Æsir", "isik izmir dorde strasse soren aesir"],
  ["ﬁre\u00ADwall_2 l’été ½", "firewall 2 l ete 1 2"],
  ["Толстой 港湾a", "tolstoy 港 湾 a"],
  [" – ", ""],
])("%s", (text, words) => {
  expect(wordsOf(text).join(" ")).toBe(words);
});

test("the words that are placed for marking are those that are searched", () => {
  const unit = fc.constantFrom(..."aÉß1 -’港ь½\u0301\u00AD\n𠀋😀");
  fc.assert(
    fc.property(fc.string({ unit }), (text) => {
      expect(placedWordsOf(text).map(({ word }) => word)).toEqual(wordsOf(text));
    }),
    { seed: 23, numRuns: 1000 },
  );
});
