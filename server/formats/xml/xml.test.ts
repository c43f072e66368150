import fc from "fast-check";
import { SaxesParser } from "saxes";
import { expect, test } from "vitest";
import { element, legalXml } from "./xml.ts";

test("any text comes back from an element and an attribute, but for what XML cannot hold", () => {
  const unit = fc.oneof(
    fc.constantFrom(..."<>&\"']]\0\x03\ufffe\u00a0", "\ud800"),
    fc.string({ unit: "binary", maxLength: 1 }),
  );
  fc.assert(
    fc.property(fc.string({ unit }), (given) => {
      // A parser turns these into spaces and line feeds.
      const text = given.replace(/[\t\n\r]/g, " ");
      const [parser, read] = [new SaxesParser(), { attribute: "", text: "" }];
      parser.on("attribute", ({ value }) => (read.attribute = value));
      parser.on("text", (value) => (read.text += value));
      parser.write(element("a", { b: text }, text).xml).close();
      expect(read).toEqual({ attribute: legalXml(text), text: legalXml(text) });
    }),
    { seed: 8, numRuns: 500 },
  );
});
