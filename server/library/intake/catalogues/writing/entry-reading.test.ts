import { expect, test } from "vitest";
import { statedValue } from "../../../../../extraction/values/model.ts";
import { readingOf } from "./entry-reading.ts";

test.each([
  ["The <title> of x < y", 1, []],
  ["<blink>Tides</blink>", 0.5, [{ code: "catalogue-markup" }]],
  [undefined, 0, [{ code: "harvest-untitled" }]],
])("an entry with the title %j has the confidence %d", (title, confidence, doubts) => {
  const entry = { values: title ? { title: [statedValue(title, "catalogue")] } : {}, leftovers: {} };
  const plan = { files: [], lacking: [], descriptions: [] };
  expect(readingOf(entry, plan, {}, [])).toMatchObject({ confidence, doubts });
});
