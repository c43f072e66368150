// All of these works and people are made up.

import { expect, test } from "vitest";
import writeExcelFile from "write-excel-file/node";
import { outcomesOf, readText } from "../testing/read-text.ts";

test("Zotero's CSV", async () => {
  const [{ texts, values, files, keys, leftovers }] = await readText(
    "zotero-csv",
    "\uFEFFKey,Item Type,Publication Year,Author,Title,Date,Manual Tags,File Attachments,Notes,Contributor,Type\n" +
      'ABCD2345,report,2004,"Quill, Ada; Okoro, Ife; Acme Hydro",Surges,2004-03,"mud; salt, sea",; /z/a.pdf; /z/b.pdf,Dull,"Okoro, Ife",Memo',
  );
  expect(texts).toEqual({
    type: ["memorandum"],
    title: ["Surges"],
    date: ["2004-03"],
    creator: ["Quill, Ada", "Acme Hydro"],
    contributor: ["Okoro, Ife"],
    subject: ["mud", "salt, sea"],
  });
  expect(values.contributor[0].role).toBeUndefined();
  expect(files).toEqual([{ location: "/z/a.pdf" }, { location: "/z/b.pdf" }]);
  expect([keys, leftovers]).toEqual([["zotero:ABCD2345"], { Notes: ["Dull"] }]);
});

test("a sheet that a person typed, under a title and with semicolons", async () => {
  const entries = await readText(
    "spreadsheet",
    [
      "Our reports",
      "",
      "Title;Authors;Year;DOI;Keywords;File;Shelf;Embargo;State",
      "Surges;Ada Quill and Tam Brindle;1996;https://doi.org/10.1234/s;mud, salt;a.pdf;B4;2999-01-31;",
      ";;;",
      'Tides;"Quill, Ada; Marsh and Fen Institute";n.d.;none;;;;;Withdrawn',
    ].join("\r\n"),
  );
  expect(entries).toMatchObject([
    {
      place: { number: 1, line: 4 },
      texts: {
        creator: ["Quill, Ada", "Brindle, Tam"],
        date: ["1996"],
        identifier: ["10.1234/s"],
        subject: ["mud", "salt"],
      },
      files: [{ location: "a.pdf" }],
      access: { access: "embargoed", until: "2999-01-31" },
      leftovers: { Shelf: ["B4"] },
    },
    {
      texts: { creator: ["Quill, Ada", "Marsh and Fen Institute"] },
      leftovers: { Year: ["n.d."], DOI: ["none"] },
      hidden: "withdrawn",
    },
  ]);
});

test("every sheet of a workbook that lists works is read, with its numbers and dates", async () => {
  const headings = ["title", "creator", "date"];
  const sheets = [
    { sheet: "Read me", data: [["Hello"]] },
    { sheet: "Old", data: [headings, ["Surges", "Quill, Ada", 1996]] },
    { sheet: "New", data: [headings, ["Tides", null, new Date("2004-03-14")]], dateFormat: "dd/mm/yyyy" },
  ];
  const entries = await readText("spreadsheet", await writeExcelFile(sheets).toBuffer());
  expect(entries.map(({ texts }) => texts.date)).toEqual([["1996"], ["2004-03-14"]]);
});

test("a bad row fails alone, and is named by its line", async () => {
  const text = 'title,author\n"One\nline more",A\nTwo, three,B\nFour,C\n"Never closed,D\nFive,E\n';
  expect(outcomesOf(await readText("spreadsheet", text))).toEqual([
    "One line more",
    expect.stringMatching(/^4: It has more cells/),
    "Four",
    expect.stringMatching(/^6: A quotation mark/),
  ]);
});
