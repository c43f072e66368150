import { expect, test } from "vitest";
import { identifierOf, inScheme } from "../identifiers/schemes.ts";
import { kindOfAgent, orcidOf, rorOf } from "../names/agents.ts";
import { languageOf, LANGUAGES, languageTag } from "./languages.ts";
import { licenceOf } from "./licences.ts";
import { WORK_TYPES, workTypeOf } from "./types.ts";

test("a language is known by its codes and its names", () => {
  for (const text of ["fr", "FR", "fre", "fra", "fr_CA", "French", "français"])
    expect(languageOf(text)).toMatchObject({ code: "fr", bibliographic: "fre", label: "French" });
  expect(["por_br", "zh-hant", "Deutsch", "Elvish", ""].map(languageTag)).toEqual([
    "pt-BR",
    "zh-Hant",
    "de",
    undefined,
    undefined,
  ]);
  expect(LANGUAGES.filter((language) => languageOf(language.code) !== language)).toEqual([]);
});

test("a type is known by its label, its address and its info:eu-repo term", () => {
  const names = ["Doctoral Thesis", "Ph.D. thesis", "info:eu-repo/semantics/doctoralThesis"];
  for (const text of [...names, "http://purl.org/coar/resource_type/c_db06"])
    expect(workTypeOf(text)?.code).toBe("doctoral thesis");
  expect(workTypeOf("info:eu-repo/semantics/article")?.code).toBe("journal article");
  expect(workTypeOf("article")).toBeUndefined();
  expect(WORK_TYPES.filter((type) => workTypeOf(type.uri) !== type || workTypeOf(type.code) !== type)).toEqual([]);
});

test("a licence is known by its code, its short name and its address, and never without its version", () => {
  for (const text of ["cc-by-nc-4.0", "CC BY-NC 4.0", "http://creativecommons.org/licenses/by-nc/4.0/legalcode.de"])
    expect(licenceOf(text)?.code).toBe("CC-BY-NC-4.0");
  expect(licenceOf("CC BY")).toBeUndefined();
});

test("ORCID and ROR ids are taken as people paste them, and only with the right check digits", () => {
  expect(orcidOf("https://orcid.org/0000-0002-1825-0097")).toBe("0000-0002-1825-0097");
  expect(orcidOf("0000 0002 1694 233x")).toBe("0000-0002-1694-233X");
  expect(orcidOf("0000-0002-1825-0079")).toBeUndefined();
  expect(["https://ror.org/05dxps055", "03YRM5C26", "05dxps056"].map(rorOf)).toEqual([
    "05dxps055",
    "03yrm5c26",
    undefined,
  ]);
});

test("a name's shape tells a person from a body, unless somebody has said", () => {
  const kinds = ["Press, Frank", "Quill, Ada", "Acme Hydro", "Ministry of Tides, Survey Division", "Acme, Inc."];
  expect(kinds.map((text) => kindOfAgent({ text }))).toEqual(["person", "person", "body", "body", "body"]);
  expect(kindOfAgent({ text: "Quill, Marsh & Reed", agent: { kind: "body" } })).toBe("body");
});

test("an identifier's shape tells its scheme, unless somebody has said", () => {
  const texts = ["10.1000/182", "ISBN 978-0-306-40615-7", "https://hdl.handle.net/1721.1/5", "2018/3", "1234-5678"];
  expect(texts.map((text) => identifierOf({ text }))).toEqual([
    { scheme: "doi", bare: "10.1000/182" },
    { scheme: "isbn", bare: "978-0-306-40615-7" },
    { scheme: "handle", bare: "1721.1/5" },
    { scheme: "report", bare: "2018/3" },
    { scheme: "report", bare: "1234-5678" },
  ]);
  expect(identifierOf({ text: "2018/3", scheme: "handle" }).scheme).toBe("handle");
  expect([inScheme("0378-5955", "issn"), inScheme("0378-5956", "issn")]).toEqual(["ISSN 0378-5955", undefined]);
  expect(inScheme("9780306406158", "isbn")).toBeUndefined();
});

test("no two languages have one name", () => {
  expect(new Set(LANGUAGES.map(({ label }) => label)).size).toBe(LANGUAGES.length);
  expect(["Akan", "Twi"].map(languageTag)).toEqual(["ak", "tw"]);
});
