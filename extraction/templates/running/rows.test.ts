import { expect, test } from "vitest";
import { toBlock } from "../../layout/blocks.ts";
import { toLine } from "../../layout/lines.ts";
import { block, layout, line, page } from "../../layout/testing/pages.ts";
import { parseTemplate } from "../language/parse.ts";
import { applyTemplate } from "./apply.ts";
import { houseFormsOf } from "./texts.ts";

const read = (rules, on) =>
  houseFormsOf(applyTemplate(parseTemplate(`<structdef>${rules}</structdef>`), layout([on])).matches);

// A made-up memo, with a label that OCR misspelt.
const memo = (readFrom) =>
  page(
    [
      block("Subjcct:", { top: 100, left: 60 }),
      block("Tidal Mills of the\nOuter Banks", { top: 100, left: 130 }),
      block("Issued: March 1996\nFile: HB-96-12", { top: 100, left: 400 }),
      block("Staff:", { top: 128, left: 60 }),
      block("Ada Quill", { top: 128, left: 130 }),
      block("(54) SANDS OF THE ESTUARY", { top: 300, left: 60 }),
    ],
    { readFrom },
  );

test("a row runs from its label to the next, and keeps out of the other column", () => {
  const rules = "<title><row>Subject</row></title><creator><row>Staff</row></creator><date><row>Issued</row></date>";
  expect(read(rules, memo("ocr"))).toEqual({
    title: ["Tidal Mills of the Outer Banks"],
    creator: ["Quill, Ada"],
    date: ["1996-03"],
  });
});

test("a printed code is a label, and a row that is not there gives nothing", () => {
  expect(read("<title><row>(54)</row></title><date><row>Revised</row></date>", memo("text"))).toEqual({
    title: ["Sands of the Estuary"],
  });
});

test("a row ends at another rule's label, though OCR has lost its colon", () => {
  const rows = page([block("Title Tidal Mills\nCompiler Ada Quill", { top: 100, left: 60 })], { readFrom: "ocr" });
  expect(read("<title><row>Title</row></title><creator><row>Compiler</row></creator>", rows)).toEqual({
    title: ["Tidal Mills"],
    creator: ["Quill, Ada"],
  });
});

test("in column order, a run keeps under its first line", () => {
  const rule = (order) =>
    `<title order="${order}"><begin>startswith("Tidal")</begin><end>startswith("Outer")</end></title>`;
  expect(read(rule("column"), memo("text")).title).toEqual(["Tidal Mills of the Outer Banks"]);
  expect(read(rule("rows"), memo("text")).title[0]).toContain("Issued");
});

test("a value may be just the words of one weight", () => {
  const { words } = line("Ada Quill Wrexmouth Tam Brindle Port Ellery", { top: 100 });
  const set = words.map((word, at) => ({ ...word, bold: [0, 1, 3, 4].includes(at) }));
  const byline = page([toBlock([toLine(set)], 612)]);
  expect(read('<creator words="bold"><begin>any</begin></creator>', byline).creator).toEqual([
    "Quill, Ada",
    "Brindle, Tam",
  ]);
});

test.each([
  ['<checked field="titel" documents="3"/>', /no field "titel".*title/],
  ['<checked field="title"/>', /needs a count/],
  ['<checked field="title" documents="2" right="2" wrong="1"/>', /more than its 2 documents/],
  ["<title><row>Subject</row><cell>Subject</cell></title>", /either a <cell> or a <row>/],
])("%s is refused with its cause", (rules, cause) => {
  expect(() => read(rules, memo("text"))).toThrow(cause);
});
