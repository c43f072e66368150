import { expect, test } from "vitest";
import { changedParts } from "./excerpt.ts";

test("every change in a long text is shown, with little around it", () => {
  const filler = "and so on ".repeat(100);
  const parts = changedParts(`${filler}ebb ${filler}neap`, `${filler}flood ${filler}spring`);
  expect(parts.filter(({ kind }) => kind !== "same").map(({ text }) => text)).toEqual([
    "ebb",
    "flood",
    "neap",
    "spring",
  ]);
  expect(parts[0].text).toMatch(/^… [a-z ]{40,50}$/);
});
