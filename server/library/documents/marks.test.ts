import fc from "fast-check";
import { expect, test } from "vitest";
import { joinLines } from "../../../extraction/words/english.ts";
import { marksOn } from "./marks.ts";
import { countMatches, patternOf } from "./terms.ts";

/** One block, in which each word is a tenth of the page wide and each line a tenth high. */
const pageOf = (lines: string[], turn = 0) => ({
  blocks: [
    lines.flatMap((printed, line) =>
      printed
        .split(" ")
        .map((text, at) => ({ text, line, box: { x: at / 10, y: line / 10, width: 0.1, height: 0.1 } })),
    ),
  ],
  stamps: [],
  turn,
});
/** For each mark, its boxes as "x,y+width" in hundredths. */
const marked = (lines, terms, turn = 0) =>
  marksOn(pageOf(lines, turn), patternOf(terms)).map(({ boxes }) =>
    boxes.map(({ x, y, width }) => `${Math.round(100 * x)},${Math.round(100 * y)}+${Math.round(100 * width)}`),
  );

test("a phrase is one mark, over a line's end too, and its words alone are none", () => {
  const lines = ["The tide allows the use", "of nets. The use of netsuke"];
  expect(marked(lines, ["the use of nets"])).toEqual([["30,0+20", "0,10+20"]]);
  expect(marked(lines, ["the use of nets*"])).toHaveLength(2);
});

test("a word that is broken at a line's end is found whole, and a compound by its parts", () => {
  expect(marked(["an encryp-", "tion scheme"], ["encryption"])).toEqual([["10,0+10", "0,10+10"]]);
  expect(marked(["an encryp-", "tion scheme"], ["tion"])).toEqual([]);
  expect(marked(["SP 800-153, (Étude)"], ["800 153", "etude"])).toEqual([["10,0+10"], ["20,0+10"]]);
  expect(marked(["by Paweł Łoś"], ["pawel los"])).toEqual([["10,0+20"]]);
});

test("only a long word marks those that begin like it", () => {
  expect(marked(["in inlets tides 2003 20031"], ["in", "tide", "2003"])).toEqual([
    ["0,0+10"],
    ["20,0+10"],
    ["30,0+10"],
  ]);
});

test("where a script has no spaces, only the characters themselves are marked", () => {
  expect(marked(["港口的潮汐"], ["潮汐"])).toEqual([["6,0+4"]]);
});

test("the marks of a page that was turned to be read lie where its picture has the words", () => {
  expect(marked(["low tide"], ["tide"], 90)).toEqual([["0,80+10"]]);
  expect(marked(["low tide"], ["tide"], 180)).toEqual([["80,90+10"]]);
});

test("terms without a letter or a digit find nothing", () => {
  expect(patternOf(["", "*", ".+("])).toBeUndefined();
});

test("a page has as many marks as are counted in its stored text", () => {
  const word = fc.constantFrom("the", "tide", "tides,", "har-", "bour", "harbour", "low-", "and", "—", "Étude", "潮汐");
  const words = fc.array(word, { minLength: 1, maxLength: 3 }).map((some) => some.join(" "));
  fc.assert(
    fc.property(fc.array(words, { minLength: 1 }), fc.array(words, { minLength: 1, maxLength: 3 }), (lines, terms) => {
      const pattern = patternOf([...terms, "harbour"]);
      expect(marksOn(pageOf(lines), pattern)).toHaveLength(countMatches(joinLines(lines), pattern));
    }),
    { seed: 1, numRuns: 500 },
  );
});
