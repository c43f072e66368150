import { describe, expect, test } from "vitest";
import { findBlocks } from "./blocks.ts";
import { line } from "./testing/pages.ts";

const FULL = "the gauges were read at every tide of the winter";

const blocksOf = (lines, setting = {}) => findBlocks(lines, { pageWidth: 612, rules: [], scanned: false, ...setting });
/** How many lines each block has. */
const sizesOf = (lines, setting) => blocksOf(lines, setting).map((block) => block.lines.length);
const linesAt = (text, ...tops) => tops.map((top) => line(text, { top, left: 80 }));

describe("a block ends", () => {
  test("at the space between paragraphs, but not at slightly uneven spacing", () => {
    expect(sizesOf(linesAt(FULL, 100, 112, 128, 140))).toEqual([2, 2]);
    expect(sizesOf(linesAt(FULL, 100, 112, 126, 138))).toEqual([4]);
  });

  test("after each short line that is double spaced, but not after a full one", () => {
    expect(sizesOf(linesAt("Ada Quill", 100, 124, 148))).toEqual([1, 1, 1]);
    expect(sizesOf(linesAt(FULL, 100, 124, 148))).toEqual([3]);
  });

  test("at a change of size, unless that is within a scan's tolerance", () => {
    const lines = [line(FULL, { top: 100, left: 80, size: 12 }), line(FULL, { top: 115, left: 80 })];
    expect([sizesOf(lines), sizesOf(lines, { scanned: true })]).toEqual([[1, 1], [2]]);
  });

  test("under a bold heading", () => {
    expect(sizesOf([line("Methods", { top: 88, left: 80, bold: true }), ...linesAt(FULL, 100, 112)])).toEqual([1, 2]);
  });

  test("at a rule, but not at underlining", () => {
    const rule = { left: 80, right: 320, top: 109, bottom: 109.5 };
    expect(sizesOf(linesAt(FULL, 100, 112), { rules: [{ ...rule, right: 540 }] })).toEqual([1, 1]);
    expect(sizesOf(linesAt(FULL, 100, 112), { rules: [rule] })).toEqual([2]);
  });

  test("before an indented line, if a sentence has ended", () => {
    const lines = (end) => [...linesAt(end, 100), line(FULL, { top: 112, left: 95 }), ...linesAt(FULL, 124)];
    expect([sizesOf(lines("and they agree.")), sizesOf(lines("and they agree that"))]).toEqual([[1, 2], [3]]);
  });

  test("where one line stands over two columns", () => {
    const column = (left) => [112, 124].map((top) => line("the tide was low", { top, left }));
    expect(sizesOf([...linesAt(FULL, 100), ...column(80), ...column(220)])).toEqual([1, 2, 2]);
  });
});

describe("a block's alignment", () => {
  const ragged = ["Tides of the Lower Estuary in Winter", "and in Spring", "as Read at Norhaven"];

  test.each([
    ["left", ragged, { left: 80 }],
    ["right", ragged, { right: 540 }],
    ["centre", ragged, {}],
    ["justified", [FULL, FULL, FULL, "and they agree."], { left: 80 }],
  ])("is %s by the edges of its lines", (alignment, texts, place) => {
    const lines = texts.map((text, at) => line(text, { top: 100 + 12 * at, ...place }));
    expect(blocksOf(lines)).toMatchObject([{ alignment }]);
  });

  test.each([
    ["left", { left: 80 }],
    ["right", { right: 540 }],
    ["centre", {}],
  ])("is %s by its place on the page, if it has one line", (alignment, place) => {
    expect(blocksOf([line("March 1996", { top: 100, ...place })])).toMatchObject([{ alignment }]);
  });
});
