import { expect, test } from "vitest";
import { candidate } from "../testing/candidates.ts";
import { agreement, SAME_VALUE } from "./agreement.ts";

const between = (field, one, other) => agreement(candidate(field, one), candidate(field, other));

test.each([
  ["title", "Marées d’hiver", "MAREES D'HIVER"],
  ["title", "Tides of the Lower Estuary in Winter", "Tides of the Lower Estuarv in Winter"],
  ["identifier", "Technical Report 98-16", "TR-98-16"],
  ["creator", "Quill, Ada; Brindle, Tam", "Brindle, T.; Quill, A."],
])("the %s %j is one value with %j", (field, one, other) => {
  expect(Math.min(between(field, one, other), between(field, other, one))).toBeGreaterThanOrEqual(SAME_VALUE);
});

test.each([
  ["date", "1996", "1996-03", 0.9],
  ["date", "1996-03", "1996-04", 0],
  ["identifier", "TR-98-16", "TR-98-17", 0],
  ["identifier", "Note 7", "Part 7", 0],
  ["type", "report", "report part", 0],
  ["title", "Low Tides", "Low Tides at Sunset", 0.5],
  ["creator", "Quill, Ada", "Quill, Ada; Brindle, Tam", 0.45],
  ["creator", "Brindle, Tam", "Brindte, Tam", 0.63],
  ["creator", "Quill, Ada", "Quill, Ivo", 0],
])("the %s %j agrees with %j by %d", (field, one, other, share) => {
  expect(between(field, one, other)).toBeCloseTo(share);
  expect(between(field, other, one)).toBeCloseTo(share);
});

test("one name in fifty is still a difference", () => {
  const names = Array.from({ length: 50 }, (_, at) => `Quill${"a".repeat(at)}, Ada`);
  expect(between("creator", names.join("; "), names.slice(1).join("; "))).toBeLessThan(SAME_VALUE);
});
