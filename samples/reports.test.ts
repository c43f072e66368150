import { expect, test } from "vitest";
import { makeReport, sampleReports, STYLES } from "./reports.ts";

const bytesOf = async (options) => Buffer.from(await makeReport(options).pdf());

test("the sample library has six different reports in each style", () => {
  const reports = sampleReports();
  for (const style of STYLES) expect(reports.filter((report) => report.style === style)).toHaveLength(6);
  expect(new Set(reports.map((report) => report.name)).size).toBe(30);
  expect(new Set(reports.map((report) => report.truth.title)).size).toBe(30);
});

test.each([{}, { password: "secret" }, { restrictCopying: true }, { creators: ["Dvořák, Łucja"] }])(
  "a report with %o is the same bytes every time",
  async (options) => {
    const first = await bytesOf({ seed: 3, ...options });
    expect(first.equals(await bytesOf({ seed: 3, ...options }))).toBe(true);
    expect(first.equals(await bytesOf({ seed: 8, ...options }))).toBe(false);
  },
);

test("every seed gives another title and identifier", () => {
  const truths = Array.from({ length: 5000 }, (_, seed) => makeReport({ seed, style: "memo" }).truth);
  expect(new Set(truths.map((truth) => truth.title)).size).toBe(5000);
  expect(new Set(truths.map((truth) => truth.identifiers[0])).size).toBe(5000);
});

test.each([1, 4, 9])("a report can have %i pages", async (pages) => {
  const file = (await bytesOf({ seed: 1, pages })).toString("latin1");
  expect(file.match(/\/Type \/Page\n/g)).toHaveLength(pages);
});
