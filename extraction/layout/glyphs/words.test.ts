import { describe, expect, test } from "vitest";
import { findWords } from "./words.ts";

/** Letters of 10 points and half an em wide, with `tracking` points between them. */
function glyphs(text, { x = 0, y = 100, size = 10, tracking = 0, bold = false } = {}) {
  return [...text].map((letter, at) => ({
    text: letter,
    x: x + at * (size / 2 + tracking),
    y,
    width: size / 2,
    turn: 0,
    slanted: false,
    style: { size, bold, italic: false },
  }));
}
const wordsOf = (...runs) => findWords(runs.flat()).map(({ text }) => text);

describe("a word ends", () => {
  test("at a typed space", () => {
    expect(wordsOf(glyphs("low tide"))).toEqual(["low", "tide"]);
  });

  test("at a gap as wide as a space, but not at kerning", () => {
    expect(wordsOf(glyphs("low"), glyphs("tide", { x: 17 }))).toEqual(["low", "tide"]);
    expect(wordsOf(glyphs("low"), glyphs("tide", { x: 16 }))).toEqual(["lowtide"]);
  });

  test("in letter-spaced text only at a gap that is wider than the others", () => {
    const spaced = { tracking: 4 };
    expect(wordsOf(glyphs("ANNUAL", spaced), glyphs("REPORT", { ...spaced, x: 60 }))).toEqual(["ANNUAL", "REPORT"]);
  });

  test("before a superscript, but not before a lowered letter of full size", () => {
    expect(wordsOf(glyphs("Quill"), glyphs("1", { x: 25, y: 97, size: 7 }))).toEqual(["Quill", "1"]);
    expect(wordsOf(glyphs("T"), glyphs("E", { x: 5, y: 103 }), glyphs("X", { x: 10 }))).toEqual(["TEX"]);
  });
});

test("an accent that is drawn over a letter joins it, and one beside it does not", () => {
  expect(wordsOf(glyphs("mar"), glyphs("´", { x: 15 }), glyphs("ee", { x: 15 }))).toEqual(["marée"]);
  expect(wordsOf(glyphs("a^b"))).toEqual(["a^b"]);
});

test("a letter that is drawn twice for a bolder look counts once, and a double letter twice", () => {
  const overprinted = glyphs("tide").flatMap((glyph) => [glyph, { ...glyph, x: glyph.x + 0.3 }]);
  expect([wordsOf(overprinted), wordsOf(glyphs("ebb"))]).toEqual([["tide"], ["ebb"]]);
});

test("a ligature is spelt out, and a square keeps its sign", () => {
  expect(wordsOf(glyphs("ﬂow m²"))).toEqual(["flow", "m²"]);
});

test("Hebrew is spelt from the right, and its figures from the left", () => {
  expect(wordsOf(glyphs("12םי"))).toEqual(["ים12"]);
});

test("small capitals have the size of their initial", () => {
  const [word] = findWords([...glyphs("T"), ...glyphs("IDE", { x: 5, size: 8 })]);
  expect(word).toMatchObject({ text: "TIDE", size: 10, box: { left: 0, top: 92, right: 17, bottom: 102 } });
});
