import fc from "fast-check";
import { expect, test } from "vitest";
import { parseToken, printToken } from "./token.ts";

const TOKEN = {
  metadataPrefix: "oai_dc",
  datestamp: "2020-01-02T03:04:05.000Z",
  recordId: "A1",
  cursor: 500,
  size: 900,
};

test("a token is safe in a URL, and comes back whole", () => {
  expect(printToken(TOKEN)).toMatch(/^[\w-]+$/);
  expect(parseToken(printToken(TOKEN))).toEqual(TOKEN);
});

test("any other text gives a usable token or badResumptionToken", () => {
  const altered = fc
    .tuple(fc.constantFrom(...Object.keys(TOKEN)), fc.jsonValue())
    .map(([key, value]) => printToken({ ...TOKEN, [key]: value }));
  const outcome = (text) => {
    try {
      const { datestamp, cursor } = parseToken(text);
      return Date.parse(datestamp) + cursor > 0;
    } catch (error) {
      return error.code === "badResumptionToken";
    }
  };
  fc.assert(fc.property(fc.oneof(fc.string(), altered), outcome), { seed: 8, numRuns: 1000 });
});
