import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import fc from "fast-check";
import { strFromU8, strToU8, unzipSync, zipSync } from "fflate";
import iconv from "iconv-lite";
import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { newFolder } from "../../e2e/testing/recto.ts";
import { fromCell, toCell, toTextCell } from "./cells.ts";
import { readSheet } from "./read-sheet.ts";
import { writeWorkbook } from "./write-workbook.ts";

const folder = newFolder();
const [file, output] = [join(folder, "sheet"), join(folder, "rows")];

async function read(bytes, encoding?) {
  writeFileSync(file, bytes);
  const sheet = await readSheet({ file, output, encoding, addedFields: [] });
  return { ...sheet, rows: JSON.parse(`[${readFileSync(output, "utf8").trim().replaceAll("\n", ",")}]`) };
}

const CLEAN = 'id,title,creators\nA1,Café society,"Quill, Ada||Ångwall, Zoë"\n';

test.each([
  ["clean", Buffer.from(CLEAN)],
  ["with a byte-order mark and CR LF", Buffer.from(`\ufeff${CLEAN.replaceAll("\n", "\r\n")}`)],
  ["with CR alone", Buffer.from(CLEAN.replaceAll("\n", "\r"))],
  ["in UTF-16 with tabs", iconv.encode("id\ttitle\tcreators\nA1\tCafé society\tQuill, Ada||Ångwall, Zoë", "utf16")],
  [
    "with semicolons and Excel's hint",
    Buffer.from("sep=;\nID;Title;Creators\nA1;Café society;Quill, Ada||Ångwall, Zoë"),
  ],
  ["in a Markdown fence", Buffer.from(`\`\`\`csv\n${CLEAN}\`\`\`\n`)],
  ["with title rows and empty ones", Buffer.from(`Our catalogue,,\n\n${CLEAN},,\n\n`)],
])("a sheet %s", async (_, bytes) => {
  expect((await read(bytes)).rows).toMatchObject([
    { id: "A1", values: { title: ["Café society"], creator: ["Quill, Ada", "Ångwall, Zoë"] } },
  ]);
});

test("a row with a stray delimiter is named", async () => {
  await expect(read("id,title\nA1,One\nA2,Two, three")).rejects.toThrow(/Row 3/);
});

test("no cell starts a formula, and every value comes back whole", () => {
  const value = fc.string({ unit: fc.constantFrom(..."=+-@'|\\a"), minLength: 1 });
  fc.assert(
    fc.property(fc.array(value), (values) => {
      expect(toCell(values)).not.toMatch(/^[=+\-@]/);
      expect(fromCell(toCell(values))).toEqual(values);
      expect(fromCell(toTextCell(values))).toEqual(values);
    }),
    { seed: 8, numRuns: 1000 },
  );
});

test.each([
  ["windows-1252", "“Café” – €"],
  ["windows-1251", "Отчёт"],
  ["macintosh", "Größe"],
  ["utf-16le", "Plain"],
])("a file in %s is refused, unless that is named", async (encoding, title) => {
  const bytes = iconv.encode(`id,title\nA1,${title}\n`, encoding);
  await expect(read(bytes)).rejects.toThrow(/Save it as an Excel workbook/);
  expect((await read(bytes, encoding)).rows[0].values.title).toEqual([title]);
});

test("a workbook has only text cells, which come back as they were", async () => {
  const titles = ["96-12", "00123", "=1+1", "'=x", "Dvořák & <Отчёт>\n😀", "a_x0041_b", "x".repeat(40_000), ""];
  const rows = [["id", "title"], ...titles.map((title) => ["A1", toTextCell([title])])];
  writeFileSync(output, rows.map((row) => JSON.stringify(row)).join("\n"));
  await writeWorkbook({ rowsFile: output, output: file });
  const bytes = readFileSync(file);
  const parts = unzipSync(bytes);
  const cells = strFromU8(parts["xl/worksheets/sheet1.xml"]).match(/<c [^>]*>/g);
  expect(cells.filter((cell) => / s="1"/.test(cell))).toHaveLength(2 * rows.length);
  expect(strFromU8(parts["xl/styles.xml"])).toContain('formatCode="@"');
  // A value that no cell can hold says nothing of its field, and an empty cell clears it.
  expect((await read(bytes)).rows.map(({ values }) => values.title)).toEqual([
    ...titles.slice(0, -2).map((title) => [title]),
    undefined,
    [],
  ]);
});

test("of a workbook's sheets, the one with records is read, with its numbers, dates and row numbers", async () => {
  const data = [
    ["Our catalogue"],
    [],
    ["file", "date", "identifier"],
    [],
    ["a.pdf", new Date("1996-03-14"), 0.1 + 0.2],
  ];
  const sheets = [
    { sheet: "Read me", data: [["Hello"]] },
    { sheet: "Books", data, dateFormat: "dd/mm/yyyy" },
  ];
  expect(await read(await writeExcelFile(sheets).toBuffer())).toMatchObject({
    notes: ['Only the sheet "Books" is read, and "Read me" is left out.'],
    rows: [{ line: 5, values: { date: ["1996-03-14"], identifier: ["0.3"] }, converted: ["date", "identifier"] }],
  });
});

/** A workbook of one record, with a piece of its worksheet's XML replaced. */
async function workbookWith(piece: string, replacement: string): Promise<Uint8Array> {
  const parts = unzipSync(
    await writeExcelFile([
      ["id", "title"],
      ["A1", 7],
    ]).toBuffer(),
  );
  const name = "xl/worksheets/sheet1.xml";
  parts[name] = strToU8(strFromU8(parts[name]).replace(piece, replacement));
  return zipSync(parts);
}

test("a formula's error does not pass for an empty cell", async () => {
  await expect(read(await workbookWith("><v>7</v>", ' t="e"><v>#N/A</v>'))).rejects.toThrow(/Cell B2/);
});

test("a stray value in a sheet's far corner is named, and an empty cell there does no harm", async () => {
  const withCell = (rest: string): Promise<Uint8Array> =>
    workbookWith("</sheetData>", `<row r="1048576"><c r="BR1048576"${rest}</row></sheetData>`);
  await expect(read(await withCell("><v>1</v></c>"))).rejects.toThrow(/cell BR1048576.*stray/);
  for (const empty of ["/>", "></c>"]) expect((await read(await withCell(empty))).rows).toHaveLength(1);
});

test("a workbook that swells past the limit is refused by the size that it declares", async () => {
  const zip = Buffer.from(await workbookWith("", ""));
  // The unpacked size, in the last entry of the zip's directory.
  zip.writeUInt32LE(201 * 2 ** 20, zip.lastIndexOf("PK\x01\x02") + 24);
  await expect(read(zip)).rejects.toThrow(/limit of 200 MB/);
});

test.each([
  ["an older workbook", Buffer.from("d0cf11e0a1b11ae1", "hex"), /Save it as .xlsx/],
  ["another kind of zip", zipSync({ "content.xml": strToU8("<a/>") }), /Save it as .xlsx/],
  ["an empty file", "", /No row of headings/],
])("%s is refused with the cause", async (_, bytes, cause) => {
  await expect(read(bytes)).rejects.toThrow(cause);
});
