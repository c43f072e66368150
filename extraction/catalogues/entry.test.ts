import { expect, test } from "vitest";
import { buildEntry, type EntryBuilder } from "./entry.ts";
import { statedDate } from "./fields/dates.ts";
import type { CatalogueEntry } from "./model.ts";

const built = (describe: (entry: EntryBuilder) => void): CatalogueEntry =>
  buildEntry({ number: 1 }, describe) as CatalogueEntry;

test.each([
  ["1490", "1490", true],
  ["2004-3-5T10:00:00Z", "2004-03-05", true],
  ["2004-00-00", "2004", true],
  ["5 March 2004", "2004-03-05", true],
  ["2004-02-31", "2004-02", false],
  ["2004/05", "2004", false],
  ["1998-1999", "1998", false],
  ["03/04/2004", "2004", false],
])("the date %s is %s", (stated, text, isWhole) => {
  expect(statedDate(stated)).toEqual({ text, isWhole });
});

test("what cannot be a value is left over whole", () => {
  const long = "x".repeat(20_001);
  const { values, leftovers } = built((entry) => {
    entry.add("publisher", "Eastmere Press", "a");
    entry.add("publisher", "Fen Books", "a");
    entry.add("identifier", "978-0-306-40615-6", "b", { scheme: "isbn" });
    entry.add("language", "Span", "c");
    entry.add("abstract", long, "d");
    entry.addName("creator", { family: "Quill", given: "Ada", role: "binder", orcid: "0000-0002-1825-0098" }, "e");
  });
  expect(Object.keys(values)).toEqual(["publisher", "creator"]);
  expect(leftovers).toEqual({
    a: ["Fen Books"],
    b: ["978-0-306-40615-6"],
    c: ["Span"],
    d: [long],
    "e role": ["Quill, Ada: binder"],
    "e ORCID": ["Quill, Ada: 0000-0002-1825-0098"],
  });
});

test("an entry with more values than a field takes is refused, and not cut", () => {
  const entry = built((builder) => Array.from({ length: 5001 }, (_, at) => builder.add("subject", `s${at}`, "a")));
  expect(entry).toMatchObject({ failure: { code: "TOO_MANY_VALUES" } });
});
