import { expect, test } from "vitest";
import { errorBound } from "./bound";

test.each([
  [60, 0, 0.0487],
  [100, 2, 0.0616],
  [10, 10, 1],
  [0, 0, 1],
])("%i checked with %i wrong rules out more than %f", (checked, wrong, bound) => {
  expect(errorBound(checked, wrong)).toBeCloseTo(bound, 3);
});
