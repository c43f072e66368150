import { expect, test } from "vitest";
import { composePage, pageFromContent } from "./page.ts";
import { line, page } from "./testing/pages.ts";
import { linesOf } from "./text.ts";

const textsOf = (lines) => lines.map(({ text }) => text);

test("figures that count the lines are kept apart, but not those of a short list, nor years", () => {
  const numbered = (figures) => {
    const words = figures.flatMap((figure, at) => [
      ...line(String(figure), { top: 100 + 12 * at, right: 60 }).words,
      ...line("the tide was low", { top: 100 + 12 * at, left: 80 }).words,
    ]);
    return textsOf(composePage({ ...page([]), words }).stamps).join(" ");
  };
  expect(numbered([1, 2, 3, 4, 5, 6, 7, 8, 9])).toBe("1 2 3 4 5 6 7 8 9");
  expect(numbered([1, 2, 3, 4, 5, 6, 7])).toBe("");
  expect(numbered([1951, 1953, 1960, 1962, 1970, 1974, 1981, 1988, 1990])).toBe("");
});

const style = { size: 20, bold: false, italic: false };
const level = (text, slanted = false) =>
  [...text].map((letter, at) => ({ text: letter, x: 100 + 10 * at, y: 300, width: 10, turn: 0, slanted, style }));
const upwards = (text) => level(text).map((glyph, at) => ({ ...glyph, x: 40, y: 700 - 10 * at, turn: 90 }));

function read(...glyphs) {
  const content = { width: 612, height: 792, glyphs: glyphs.flat(), hidden: false, images: [], rules: [], shapes: 0 };
  const made = pageFromContent(1, content);
  return { turn: made.turn, width: made.width, text: textsOf(linesOf(made)), stamps: textsOf(made.stamps) };
}

test("a page is turned only if far more of its text runs another way, and the rest becomes stamps", () => {
  expect(read(level("Tides"), upwards("Received 1996"))).toEqual({
    turn: 0,
    width: 612,
    text: ["Tides"],
    stamps: ["Received 1996"],
  });
  expect(read(level("Tides"), upwards("Heights at Norhaven"))).toEqual({
    turn: 90,
    width: 792,
    text: ["Heights at Norhaven"],
    stamps: ["Tides"],
  });
});

test("large text on a slant is a stamp, and a chart's small label is nothing", () => {
  const label = level("depth", true).map((glyph) => ({ ...glyph, style: { ...style, size: 8 } }));
  expect(read(level("Tides"), level("Draft copy", true), label)).toMatchObject({
    text: ["Tides"],
    stamps: ["Draft copy"],
  });
});
