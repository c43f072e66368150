import { describe, expect, test } from "vitest";
import { line } from "../../layout/testing/pages.ts";
import { BLANK, candidate, chancesOf, ranked } from "../testing/candidates.ts";
import { nominate } from "./evidence.ts";
import { withoutFixed } from "./fixed.ts";
import { calibrated, rank } from "./rank.ts";

/** A model that believes the odds that a test gives, so that no training changes these tests. */
const BELIEVING = { features: ["for: odds"], base: 0, weights: [1] };

/** Each stands on a line of its own. */
function chances(field, ...withOdds) {
  const candidates = withOdds.map(([text, odds]) =>
    candidate(field, text, { evidence: { "for: odds": Math.log(odds) }, lines: [line(text, { top: 100 })] }),
  );
  return chancesOf(rank(field, candidates, BLANK, { [`choose-${field}`]: BELIEVING }));
}

test("rivals share their chance with each other, and with there being none", () => {
  expect(chances("title", ["Harbour Notes", 3], ["Low Tides", 6])).toEqual([
    ["Low Tides", 0.6],
    ["Harbour Notes", 0.3],
  ]);
});

test("two wordings of one value add up, under the likelier", () => {
  expect(chances("title", ["Harbour Notes", 4], ["LOW TIDES", 2], ["Low Tides", 3])).toEqual([
    ["Low Tides", 0.5],
    ["Harbour Notes", 0.4],
  ]);
});

test("affiliations are no rivals, and one that is printed twice is no likelier", () => {
  expect(chances("affiliation", ["Tidal Institute", 9], ["Norhaven College", 3], ["Norhaven College", 3])).toEqual([
    ["Tidal Institute", 0.9],
    ["Norhaven College", 0.75],
  ]);
});

test("a bare year supports its month, unless the month is far less likely", () => {
  expect(chances("date", ["1996", 6], ["1996-03", 3])[0]).toEqual(["1996-03", 0.9]);
  expect(chances("date", ["1996", 8.5], ["1996-03", 0.5])[0]).toEqual(["1996", 0.9]);
  expect(chances("date", ["1996", 6], ["1997-03", 3])[0]).toEqual(["1996", 0.6]);
});

test("a list that is known to be cut is never likelier than not", () => {
  const lists = [ranked("creator", "Quill, Ada", 0.99), ranked("creator", "Marsh, Ivo", 0.99, { isCut: true })];
  expect(chancesOf(calibrated("creator", lists, { "calibrate-creator": BELIEVING }))).toEqual([
    ["Quill, Ada", 0.99],
    ["Marsh, Ivo", 0.5],
  ]);
});

describe("witnesses", () => {
  const by = (witness, text = "Low Tides", field = "title") => candidate(field, text, { witness });

  test("that agree give one nominee, and each is a voice for it but a variant", () => {
    expect(nominate([by("labeller"), by("clues"), by("variant")], BLANK)).toMatchObject([
      { candidate: { witness: "labeller" }, evidence: { "for: voices that agree": 2 } },
    ]);
  });

  test("in a file's properties confirm a title, and propose only keywords", () => {
    expect(nominate([by("properties"), by("clues")], BLANK)).toMatchObject([
      { candidate: { witness: "clues" }, evidence: { "for: agrees with a hint": 1 } },
    ]);
    expect(nominate([by("properties"), by("running head")], BLANK)).toEqual([]);
    expect(nominate([by("properties", "tides", "subject")], BLANK)).toHaveLength(1);
  });
});

test("a title with a line that stands on every cover of its class gives way to the others", () => {
  const titles = [
    ["Harbour Board Bulletin", 0.6],
    ["Low Tides", 0.3],
  ].map(([text, chance]) => ranked("title", text, chance, { lines: [line(text, { top: 100 })] }));
  expect(chancesOf(withoutFixed(titles, ["HARBOUR BOARD BULLETlN"]))).toEqual([["Low Tides", 0.65]]);
  expect(withoutFixed(titles, ["Harbour Board"])).toEqual(titles);
});
