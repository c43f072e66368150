// All of these works and people are made up.

import { expect, test } from "vitest";
import type { CatalogueFormat } from "./model.ts";
import { readText } from "./testing/read-text.ts";

async function areOne(format: CatalogueFormat, ...texts: [string, string]): Promise<boolean> {
  const [[one], [other]] = await Promise.all(texts.map((text) => readText(format, text)));
  return one.keys.some((key) => other.keys.includes(key));
}

const WORK = { title: "Lichens and mosses of upland airfields", author: "Quill, Ada", year: "2004" };
const PLACE = { journal: "Upland Botany", pages: "1--9" };
const DOI = { doi: "10.1234/a" };

function bibtex({ key = "quill2004", ...fields }: Record<string, string>): string {
  return `@article{${key}, ${Object.entries({ ...WORK, ...fields }).map(([name, text]) => `${name} = {${text}}`)}}`;
}

test.each([
  ["its authors and year are corrected", true, {}, { author: "Quill, Ada B.", year: "2005", ...PLACE }],
  ["it gains a subtitle", true, {}, { title: `${WORK.title}: a survey` }],
  ["its title is replaced, on the same pages", true, PLACE, { ...PLACE, title: "Tides" }],
  ["its key changes, with the same DOI", true, DOI, { ...DOI, key: "q04" }],
  ["another work has its key", false, {}, { title: "Tides" }],
  ["its second part has its key", false, { title: `${WORK.title} I` }, { title: `${WORK.title} II` }],
  ["another chapter has its DOI", false, DOI, { ...DOI, key: "quill2004b", title: "Tides" }],
  [
    "another editorial has its number",
    false,
    { key: "1", title: "Editorial" },
    { key: "1", title: "Editorial", year: "2005" },
  ],
])("a BibTeX entry, when %s, is found again: %s", async (_, isFound, older, newer) => {
  expect(await areOne("bibtex", bibtex(older), bibtex(newer))).toBe(isFound);
});

test("two entries of one file never share a key, though they are the same", async () => {
  const keys = (await readText("bibtex", `${bibtex(DOI)}\n`.repeat(3))).flatMap((entry) => entry.keys);
  expect(new Set(keys).size).toBe(keys.length);
});

test.each([
  ["1721.1/6", "Tides,Okoro", true],
  ["123456789/6", "Tides,Quill", true],
  ["123456789/6", "Surges,Okoro", true],
  ["123456789/6", "Tides,Okoro", false],
])("the handle %s of Surges by Quill finds %s: %s", async (handle, newer, isFound) => {
  const sheet = (cells: string): string =>
    `dc.title,dc.creator,dc.identifier.uri\n${cells},http://hdl.handle.net/${handle}`;
  expect(await areOne("dspace-csv", sheet("Surges,Quill"), sheet(newer))).toBe(isFound);
});
