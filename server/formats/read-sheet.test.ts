import fc from "fast-check";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { fromCell, isRewritten, toCell } from "./excel.ts";
import { readSheet } from "./read-sheet.ts";

const CLEAN = 'id,title,creators\nA1,Café society,"Quill, Ada||Ångwall, Zoë"\n';

test.each([
  ["clean", Buffer.from(CLEAN)],
  ["with a byte-order mark and CR LF", Buffer.from(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`)],
  ["with CR alone", Buffer.from(CLEAN.replaceAll("\n", "\r"))],
  ["in UTF-16 with tabs", iconv.encode("id\ttitle\tcreators\nA1\tCafé society\tQuill, Ada||Ångwall, Zoë", "utf16")],
  [
    "in Windows-1252 with semicolons",
    iconv.encode("ID;Title;Creators\nA1;Café society;Quill, Ada||Ångwall, Zoë", "win1252"),
  ],
  ["in a Markdown fence", Buffer.from(`\`\`\`csv\n${CLEAN}\`\`\`\n`)],
  ["with title rows and empty ones", Buffer.from(`Our catalogue,,\n\n${CLEAN},,\n\n`)],
])("a sheet %s", (_, bytes) => {
  expect(readSheet(bytes, []).rows).toMatchObject([
    { id: "A1", values: { title: ["Café society"], creator: ["Quill, Ada", "Ångwall, Zoë"] } },
  ]);
});

test("a row with a stray delimiter is named", () => {
  expect(() => readSheet(Buffer.from("id,title\nA1,One\nA2,Two, three"), [])).toThrow(/Row 3/);
});

test("no cell starts a formula, and every value comes back whole", () => {
  const value = fc.string({ unit: fc.constantFrom(..."=+-@'|\\a"), minLength: 1 });
  fc.assert(
    fc.property(fc.array(value), (values) => {
      expect(toCell(values)).not.toMatch(/^[=+\-@]/);
      expect(fromCell(toCell(values))).toEqual(values);
    }),
    { seed: 8, numRuns: 1000 },
  );
});

test.each([
  ["1998-04-03", "4/3/1998", true],
  ["1998-04", "Apr-98", true],
  ["9780306406157", "9.78031E+12", true],
  ["1998-04-03", "4/5/1998", false],
])("%s saved as %s is Excel's doing: %s", (value, cell, expected) => {
  expect(isRewritten(value, cell)).toBe(expected);
});
