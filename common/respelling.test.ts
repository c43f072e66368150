import { expect, test } from "vitest";
import { isRespelling } from "./respelling.ts";

test.each([
  ["name", "Quill, A.", "Ada Quill", true],
  ["name", "Quill, Ada", "Quill, Alan", false],
  ["name", "Marrow, Ona", "Marow, Ona", true],
  ["name", "Reed, Tam", "Reed, Tom", false],
  ["text", "Tides of the north", "Tides of the northern estuary", true],
  ["text", "Tides of the north", "Moss", false],
  ["identifier", "MU-TR-77001", "mu tr 77001", true],
  ["identifier", "MU-TR-77001", "MU-TR-77002", false],
] as const)("the %s %s is respelt as %s: %s", (kind, one, other, isIt) => {
  expect(isRespelling(one, other, kind)).toBe(isIt);
});
