import { describe, expect, test } from "vitest";
import { logOdds } from "../models.ts";
import { candidate, chancesOf, ranked } from "../testing/candidates.ts";
import { disputeIn, withTaught } from "./taught.ts";

const byTemplate = (field, text, rest = {}) => ({
  ...candidate(field, text, { witness: "class" }),
  trust: "high",
  valid: true,
  validity: 1,
  ...rest,
});

/** Models that give a template and the reader these chances whatever the evidence, so that no training changes them. */
const weighing = (template, reader) => ({
  "class-template": { features: [], base: logOdds(template) },
  "class-reader": { features: [], base: logOdds(reader) },
});

const record = (documents, reader) => ({ documents, right: documents, wrong: 0, reader, empty: 0 });

/** The reader is sure of one title, and the class's template reads another. */
const dispute = (rule, rest) => ({
  field: "title",
  ranked: [ranked("title", "Harbour Notes", 0.95)],
  taught: [byTemplate("title", "Low Tides", rule)],
  hasRule: true,
  elsewhere: [],
  ...rest,
});
const firstOf = (hearing, models) => chancesOf(withTaught(hearing, models))[0];

test("without a template or a record, the reader's values stay as they are", () => {
  const hearing = dispute({}, { taught: [] });
  expect(withTaught(hearing, {})).toEqual(hearing.ranked);
});

test("a template must be three times as likely to displace the reader's value", () => {
  expect(firstOf(dispute(), weighing(0.7, 0.25))).toEqual(["Harbour Notes", 0.25]);
  expect(firstOf(dispute(), weighing(0.7, 0.2))).toEqual(["Low Tides", 0.7]);
});

test("two values that are both weighed as sure cannot both be", () => {
  expect(firstOf(dispute(), weighing(0.9, 0.9))).toEqual(["Harbour Notes", 0.5]);
});

test.each([
  [{}, "Low Tides"],
  [{ valid: false }, "Harbour Notes"],
  [{ witness: "near class" }, "Harbour Notes"],
])("of a fully trusted rule with %j and a sure reader, %j wins", (rule, text) => {
  expect(firstOf(dispute({ trust: "full", ...rule }), weighing(0.1, 0.9))[0]).toBe(text);
});

describe("where a template says what the reader does", () => {
  const agreed = (rule, check) => dispute(rule, { ranked: [ranked("title", "Low tides", 0.7)], check });

  test("the reader's wording and chance are kept while it has never been wrong", () => {
    expect(chancesOf(withTaught(agreed({}, record(3, 3)), weighing(0.4, 0.4)))).toEqual([["Low tides", 0.7]]);
    expect(chancesOf(withTaught(agreed({}, record(3, 2)), weighing(0.4, 0.4)))).toEqual([["Low Tides", 0.4]]);
  });

  test.each([
    [{}, 0.99],
    [{ mayBeMisread: true }, 0.8],
    [{ isPartial: true }, 0.8],
  ])("a rule with %j vouches up to %d", (rule, chance) => {
    expect(firstOf(agreed(rule), weighing(0.99, 0.5))[1]).toBe(chance);
  });
});

describe("a person is asked", () => {
  test("where a sure reader contradicts the class's template", () => {
    const hearing = dispute({}, { check: record(3, 2) });
    expect(disputeIn(hearing)).toEqual([hearing.taught[0], hearing.ranked[0].candidate]);
  });

  test.each([
    ["the reader is unsure", dispute({}, { ranked: [ranked("title", "Harbour Notes", 0.85)] })],
    ["the reader has been corrected again and again", dispute({}, { check: record(3, 1) })],
    ["the rule's value is not valid", dispute({ valid: false })],
    ["the rule is another class's", dispute({ witness: "near class" })],
    [
      "the reader only adds the month",
      dispute({}, { field: "date", ranked: [ranked("date", "1996-03", 0.95)], taught: [byTemplate("date", "1996")] }),
    ],
  ])("nothing where %s", (_, hearing) => {
    expect(disputeIn(hearing)).toBeUndefined();
  });
});
