import { expect, test, vi } from "vitest";
import { memoised } from "./remembered.ts";

test.each([undefined, "", "Tides"])("the result %j is computed once", (result) => {
  const compute = vi.fn(() => result);
  const lookUp = memoised(compute);
  expect([lookUp(""), lookUp("")]).toEqual([result, result]);
  expect(compute).toHaveBeenCalledTimes(1);
});
