import { expect, test } from "vitest";
import { clausesIn } from "./search-address.ts";

test.each([
  ["q=tides&sort=title&view=table&page=2", []],
  ["creator=Quill&creator=Marsh", [{ field: "creator", values: ["Quill", "Marsh"] }]],
  ["year=1990..1999", [{ field: "year", min: 1990, max: 1999 }]],
  ["Depth=-1.5..0", [{ field: "Depth", min: -1.5, max: 0 }]],
  ["Depth=...5", [{ field: "Depth", max: 0.5 }]],
  ["year=..", [{ field: "year" }]],
  ["subject=Wait..what", [{ field: "subject", values: ["Wait..what"] }]],
])("the address %s chooses %j", (address, clauses) => {
  expect(clausesIn(new URLSearchParams(address))).toEqual(clauses);
});
