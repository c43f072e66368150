import { expect, test } from "vitest";
import { choose } from "./choose.ts";

const date = (text, proposer, score, number) => ({
  field: "date",
  proposer,
  score,
  readings: [{ text, printed: text, origin: { rule: proposer } }],
  doubts: [],
  lines: [],
  page: { number, readFrom: "text" },
});

test("a bare year does not settle which of two months is right", () => {
  const candidates = [date("1996", "page", 2, 2), date("1996-04", "page", 0.5, 1), date("1996-03", "form", 3, 9)];
  const { values, alternatives } = choose("date", candidates, {});
  expect([values, alternatives].map(([{ text }]) => text)).toEqual(["1996-03", "1996-04"]);
});
