import { expect, test } from "vitest";
import { line } from "../../layout/testing/pages.ts";
import { reconcile } from "./reconcile.ts";

const place = { top: 100, left: 100, size: 12 };
const reconciled = (theirs, ours, confidence = 0.95) =>
  reconcile(
    line(theirs, place),
    line(ours, place).words.map((word) => ({ ...word, confidence })),
  );

test.each([
  ["Tides of tbe Estuary", "Tides of the Estuary", "Tides of the Estuary"],
  ["Tides of the Estuary", "Tides of tbe Estuary", "Tides of the Estuary"],
  ["Tidesofthe Estuary", "Tides of the Estuary", "Tides of the Estuary"],
  ["Zoë Ångwall", "Zoe Angwall", "Zoë Ångwall"],
  ["MARGARET HOLLOWAY", "Margaret Holloway", "MARGARET HOLLOWAY"],
  ["Margaret Holloway", "Margaret Hollow", "Margaret Holloway"],
  ["潮汐观测报告", "Bil at 7k", "潮汐观测报告"],
])("of %j and a second reading %j, %j is kept", (theirs, ours, kept) => {
  expect(reconciled(theirs, ours).text).toBe(kept);
});

test("where both readings are sound, the other is kept for a person to see", () => {
  const [, family] = reconciled("Margaret Harding", "Margaret Hardino", 0.7).words;
  const [, figure] = reconciled("March 1998", "March 1993", 0.7).words;
  expect([family.text, figure.text, figure.otherReading]).toEqual(["Harding", "1998", "1993"]);
});
