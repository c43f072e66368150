import { describe, expect, test } from "vitest";
import { boxOnBaseline } from "./content.ts";
import { findLines } from "./lines.ts";

/** Words whose letters are half an em wide, with a quarter of an em between them. */
function words(text, { left = 0, baseline = 100, size = 10, bold = false } = {}) {
  return [...text.matchAll(/\S+/g)].map(({ 0: word, index }, at) => {
    const start = left + (index * size) / 2 - (at * size) / 4;
    const box = boxOnBaseline(start, start + (word.length * size) / 2, baseline, size);
    return { text: word, box, size, bold, italic: false };
  });
}
const after = (some, gap) => some.at(-1).box.right + gap;
const linesOf = (all, rules = []) => findLines(all, rules).map(({ text }) => text);

const start = words("the tide was low");

test("words make a line from left to right, in whatever order they were drawn", () => {
  expect(linesOf(start.toReversed())).toEqual(["the tide was low"]);
});

test("a line may slope as on a scan, but the next baseline is another line", () => {
  const sloping = ["a", "b", "c", "d"].flatMap((text, at) => words(text, { left: 8 * at, baseline: 100 + 2 * at }));
  expect(linesOf(sloping)).toEqual(["a b c d"]);
  expect(linesOf([...start, ...words("at noon", { left: after(start, 3), baseline: 106 })])).toHaveLength(2);
});

describe("a row is cut", () => {
  test("at a wide gap, but not at a wide space", () => {
    const withGap = (gap) => linesOf([...start, ...words("at noon", { left: after(start, gap) })]);
    expect(withGap(14)).toEqual(["the tide was low", "at noon"]);
    expect(withGap(11)).toEqual(["the tide was low at noon"]);
  });

  test("at a narrow gutter only where three more rows leave it white", () => {
    const columns = (rows) =>
      Array.from({ length: rows }, (_, row) => 100 + 12 * row).flatMap((baseline) => [
        ...words("the tide was low", { baseline }),
        ...words("at noon", { left: after(start, 8), baseline }),
      ]);
    expect(linesOf(columns(4))).toEqual(Array(4).fill(["the tide was low", "at noon"]).flat());
    expect(linesOf(columns(3))).toEqual(Array(3).fill("the tide was low at noon"));
  });

  test("at an upright rule, but not at one that ends above it", () => {
    const row = [...start, ...words("at noon", { left: after(start, 4) })];
    const rule = { left: after(start, 2), right: after(start, 2.5), top: 50, bottom: 150 };
    expect(linesOf(row, [rule])).toEqual(["the tide was low", "at noon"]);
    expect(linesOf(row, [{ ...rule, bottom: 90 }])).toEqual(["the tide was low at noon"]);
  });

  test("after a short word, but not after the number of a list", () => {
    const item = words("the tide was low", { left: 30 });
    expect(linesOf([...words("To"), ...item])).toEqual(["To", "the tide was low"]);
    expect(linesOf([...words("1."), ...item])).toEqual(["1. the tide was low"]);
  });
});

describe("raised words", () => {
  const raised = (text, before) => words(text, { left: after(before, 0), baseline: 96, size: 6 });

  test("are kept as marks, and left out of the text", () => {
    const name = words("Ada Quill");
    const [line] = findLines([...name, ...raised("1", name)], []);
    expect(line).toMatchObject({ text: "Ada Quill", size: 10, words: [{}, {}, { text: "1", raised: true }] });
  });

  test("are part of the text where they end an ordinal", () => {
    const day = words("May 4");
    expect(linesOf([...day, ...raised("th", day)])).toEqual(["May 4th"]);
  });

  test("include a footnote's sign that is set on the baseline", () => {
    expect(linesOf(words("Ada Quill†"))).toEqual(["Ada Quill"]);
  });
});

test("a word's shadow is dropped, and a word that is said twice is not", () => {
  expect(linesOf([...words("Tides"), ...words("Tides", { left: 1 })])).toEqual(["Tides"]);
  expect(linesOf(words("Tides Tides"))).toEqual(["Tides Tides"]);
});

test("a line is bold if most of its letters are", () => {
  const isBold = (label) => {
    const bold = words(label, { bold: true });
    return findLines([...bold, ...words("low tide", { left: after(bold, 3) })], [])[0].bold;
  };
  expect([isBold("Observation"), isBold("Note")]).toEqual([true, false]);
});

test("a line of Hebrew runs from the right, and an English phrase in it from the left", () => {
  expect(linesOf(words("אחרונה low tide ראשונה"))).toEqual(["ראשונה low tide אחרונה"]);
});
