import iconv from "iconv-lite";
import { expect, test } from "vitest";
import { recogniseCatalogue } from "./recognise.ts";

const RIS = "TY  - JOUR\r\nTI  - Tides\r\nER  - \r\n";
const BIBTEX = "@book{a,\n  title = {Tides}\n}\n";

test.each([
  ["A.BIB", BIBTEX, "bibtex"],
  ["a.txt", `% Exported\n${BIBTEX}`, "bibtex"],
  ["a.txt", `Provider: A database\n\n${RIS}`, "ris"],
  ["a.json", '[{"id":"a","type":"book","title":"Tides","author":[{"family":"Quill"}]}]', "csl-json"],
  ["a.json", '[{"id":"a","type":"report","title":"Tides","container-title":"Mud"}]', "csl-json"],
  ["a.csv", '"Key","Item Type","Publication Year","Author","Title"', "zotero-csv"],
  ["a.csv", "id;collection;dc.title[en_US]", "dspace-csv"],
  ["a.tsv", "Our reports\n\nTitle\tAuthors\tYear\tShelf", "spreadsheet"],
  ["1/dublin_core.xml", '<?xml version="1.0"?><!-- <a> --><dublin_core schema="dc">', "dspace-archive"],
  ["1/metadata_local.xml", '<dublin_core schema="local">', undefined],
  ["notes.txt", `Please cite us so:\n${BIBTEX}`, undefined],
  ["README", `Please cite us so:\n${BIBTEX}`, undefined],
  ["films.csv", "id,title,year,description", undefined],
  ["posts.csv", "title,author,views,likes,shares", undefined],
  ["levels.csv", "id,date,height\n1,2004-03-05,3.2", undefined],
  ["posts.json", '[{"id":1,"type":"post","title":"Tides","author":"Ada"}]', undefined],
  ["levels.xml", '<collection><record tag="245"><height>3</height></record></collection>', undefined],
  ["empty.csv", "", undefined],
])("%s with %j is %s", (name, text, format) => {
  expect(recogniseCatalogue(name, Buffer.from(text))).toBe(format);
  expect(recogniseCatalogue(name, iconv.encode(text, "utf16"))).toBe(format);
});
