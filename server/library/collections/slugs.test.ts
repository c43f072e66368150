import { expect, test } from "vitest";
import { slugOf } from "./slugs.ts";

test.each([
  ["Annual reports", "annual-reports"],
  ["C# notes", "c-sharp-notes"],
  ["C++ notes", "c-plus-plus-notes"],
  ["Report #4, maps+charts", "report-4-maps-charts"],
  ["Диссертации 2020", "dissertatsii-2020"],
  ["Отчёты 2020".normalize("NFD"), "otchety-2020"],
  ["Thèses & Straßen", "theses-strassen"],
  ["论文", "lunwen"],
  ["!!!", "collection"],
])("%s has the slug %s", (name, slug) => expect(slugOf(name)).toBe(slug));

test("a number still fits after a long name", () => {
  expect(slugOf("a".repeat(200), 12)).toBe(`${"a".repeat(61)}-12`);
});
