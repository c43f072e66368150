import { expect, test } from "vitest";
import type { CatalogueFormat } from "../../../../../extraction/catalogues/model.ts";
import { matchFiles } from "./matching.ts";

function found(paths: string[], locations: string[], path = "box/refs.bib", format: CatalogueFormat = "bibtex") {
  const namings = locations.map((location) => ({ from: { path, format }, location }));
  const { matchOf } = matchFiles(paths, namings);
  return namings.map((naming) => Object.values(matchOf(naming))[0]);
}

test("a path counts from its catalogue, however Windows or macOS wrote it", () => {
  const paths = ["box/files/1/a.pdf", "box/files/2/a.pdf", "box/Kůň.pdf".normalize("NFD")];
  expect(found(paths, ["files/1/a.pdf", String.raw`.\Files\2\A.PDF`, "Kůň.pdf"])).toEqual(paths);
  expect(found(paths, ["../files/1/a.pdf"], "box/tex/refs.bib")).toEqual([paths[0]]);
});

test("a path that climbs out of what was brought finds nothing, not even what was brought beside it", () => {
  expect(found(["other/a.pdf", "a.pdf", "box/a.pdf"], ["../other/a.pdf", "../a.pdf", "../../a.pdf"])).toEqual(
    Array(3).fill("MISSING_FILE"),
  );
});

test("a path of the exporter's machine finds the file that ends most like it", () => {
  const paths = ["box/storage/AB/text.pdf", "box/storage/CD/text.pdf", "box/tide tables.pdf"];
  const locations = [String.raw`C:\Zotero\storage\AB\text.pdf`, "/home/ada/CD/text.pdf", "file:///x/tide%20tables.pdf"];
  expect(found(paths, locations)).toEqual(paths);
});

test("a file is not guessed at", () => {
  expect(found(["box/1/a.pdf", "box/2/a.pdf"], ["/home/a.pdf"])).toEqual(["AMBIGUOUS_FILE"]);
  expect(found(["box/a.pdf"], ["/one/a.pdf", "/two/a.pdf"])).toEqual(["AMBIGUOUS_FILE", "AMBIGUOUS_FILE"]);
  expect(found(["box/CD/a.pdf"], ["/s/AB/a.pdf", "/s/CD/a.pdf"])).toEqual(["MISSING_FILE", "box/CD/a.pdf"]);
  expect(found(["box/a.pdf"], ["/elsewhere/a.pdf", "a.pdf"])).toEqual(["MISSING_FILE", "box/a.pdf"]);
  expect(found(["box/files/2/a.pdf"], ["files/1/a.pdf"])).toEqual(["MISSING_FILE"]);
  expect(found(["box/fulltext.pdf"], ["https://example.org/9/fulltext.pdf"])).toEqual(["REMOTE_FILE"]);
});

test("a DSpace item has only the files of its own folder", () => {
  const locations = ["a.pdf", "b.pdf", "../2/b.pdf", "/2/b.pdf"];
  expect(found(["box/1/a.pdf", "box/2/b.pdf"], locations, "box/1/dublin_core.xml", "dspace-archive")).toEqual([
    "box/1/a.pdf",
    ...Array(3).fill("MISSING_FILE"),
  ]);
});
