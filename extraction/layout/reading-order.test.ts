import { describe, expect, test } from "vitest";
import { inReadingOrder } from "./reading-order.ts";

const LEFT = { left: 60, right: 290 };
const RIGHT = { left: 320, right: 550 };
const ACROSS = { left: 60, right: 550 };

const block = (text, edges, top, bottom, lineCount = 3) => ({
  box: { ...edges, top, bottom },
  lines: Array(lineCount).fill({ text }),
});

/** The order must follow from the boxes alone, so the blocks are given both ways round. */
function orderOf(blocks, rules = []) {
  const namesOf = (some) => inReadingOrder(some, rules).map(({ lines }) => lines[0].text);
  expect(namesOf(blocks.toReversed())).toEqual(namesOf(blocks));
  return namesOf(blocks);
}

test("a title comes before the columns under it, and a foot after them", () => {
  const blocks = [
    block("foot", ACROSS, 700, 720),
    block("right", RIGHT, 150, 690),
    block("title", ACROSS, 80, 140),
    block("left", LEFT, 150, 690),
  ];
  expect(orderOf(blocks)).toEqual(["title", "left", "right", "foot"]);
});

describe("a gap in both columns at once", () => {
  const withGap = (gap, lineCount) => [
    block("upper left", LEFT, 100, 300, lineCount),
    block("upper right", RIGHT, 100, 300, lineCount),
    block("lower left", LEFT, 300 + gap, 600),
    block("lower right", RIGHT, 300 + gap, 600),
  ];
  const BY_COLUMN = ["upper left", "lower left", "upper right", "lower right"];
  const BY_ROW = ["upper left", "upper right", "lower left", "lower right"];

  test("ends them only if it is wide", () => {
    expect([orderOf(withGap(18)), orderOf(withGap(22))]).toEqual([BY_COLUMN, BY_ROW]);
  });

  test("ends them if a rule runs across both, but not across one", () => {
    const ruled = (edges) => orderOf(withGap(18), [{ ...edges, top: 309, bottom: 310 }]);
    expect([ruled(ACROSS), ruled(LEFT)]).toEqual([BY_ROW, BY_COLUMN]);
  });

  test("ends a row of single lines, such as a label and its value", () => {
    expect(orderOf(withGap(18, 1))).toEqual(BY_ROW);
  });
});

test("columns of Hebrew are read from the right", () => {
  expect(orderOf([block("שמאל", LEFT, 100, 600), block("ימין", RIGHT, 100, 600)])).toEqual(["ימין", "שמאל"]);
});

test("columns may overlap by a point, and of blocks that overlap by more the topmost goes first", () => {
  const reaching = (right) => [block("left", { ...LEFT, right }, 110, 600), block("right", RIGHT, 100, 600)];
  expect(orderOf(reaching(321))).toEqual(["left", "right"]);
  expect(orderOf(reaching(330))).toEqual(["right", "left"]);
});
