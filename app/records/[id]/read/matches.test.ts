import { expect, test } from "vitest";
import { beside, firstFrom, placeOf } from "./matches";

const pages = [
  { page: 2, count: 2 },
  { page: 5, count: 1 },
  { page: 9, count: 2 },
];

test.each([
  [1, [3, 4, 5, 1, 2, 3]],
  [-1, [3, 2, 1, 5, 4, 3]],
])("steps of %i go through every match, and round", (step, places) => {
  const matches = [firstFrom(3, pages)];
  while (matches.length < places.length) matches.push(beside(matches.at(-1), step, pages));
  expect(matches.map((match) => placeOf(match, pages))).toEqual(places);
});
