import fc from "fast-check";
import { expect, test } from "vitest";
import { codesOfWord, inPart, partOf, spansOfBeginning } from "./word-codes.ts";

const letters = (minLength, maxLength) => fc.string({ unit: fc.constantFrom(..."aaaaz"), minLength, maxLength });
const ending = fc.string({ unit: fc.constantFrom(..."az7"), maxLength: 6 });

test("codes tell words and their beginnings apart as the letters do, at any length", () => {
  fc.assert(
    fc.property(letters(1, 20), letters(0, 2), ending, (shared, more, rest) => {
      const asked = shared + more;
      const word = shared + rest;
      const codes = codesOfWord(word);
      for (const part of ["closedFrequent", "added"] as const) {
        const placed = codes.map((code) => inPart(part, code));
        expect(placed.every((code) => Number.isSafeInteger(code) && partOf(code) === part)).toBe(true);
      }
      expect(codesOfWord(asked).every((code) => codes.includes(code))).toBe(word === asked);
      const begins = spansOfBeginning(asked).every(({ from, to }) => codes.some((code) => code >= from && code <= to));
      expect(begins).toBe(word.startsWith(asked));
    }),
    { seed: 23, numRuns: 3000 },
  );
});
