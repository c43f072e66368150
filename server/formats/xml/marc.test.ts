import { execFileSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { ARTICLE, BARE, REPORT, THESIS, written } from "../../../e2e/testing/made-up/works.ts";
import { newFolder } from "../../../e2e/testing/recto.ts";
import { needing } from "../../../e2e/testing/suites.ts";
import { marc } from "./marc.ts";
import { nonFilingLength } from "./non-filing.ts";

/** The record's lines, after YAZ has made binary MARC of it and read that. */
function linesOf(item): string[] {
  const file = join(newFolder(), "record");
  writeFileSync(file, written(marc, item));
  writeFileSync(file, execFileSync("yaz-marcdump", ["-i", "marcxml", "-o", "marc", file]));
  return execFileSync("yaz-marcdump", [file], { encoding: "utf8" }).trim().split("\n");
}

const tagged = (lines: string[], ...tags: string[]): string[] =>
  lines.filter((line) => tags.includes(line.slice(0, 3)));
const withValues = (item, values, qualifiers = {}) => ({ ...item, values: { ...item.values, ...values }, qualifiers });

needing(["yaz-marcdump"], "MARC 21, read by YAZ", () => {
  test("a thesis", () => {
    const [leader, ...lines] = linesOf(THESIS);
    expect(leader).toMatch(/^\d{5}nam a22\d{5}3c 4500$/);
    expect(lines).toEqual([
      `001 ${THESIS.id}`,
      "008 240219s2021    xx |||||om   |0|| ||fre d",
      "020    $a 9780306406157",
      "024 7  $a 10.5555/a#1<b> $2 doi",
      "024 7  $a 1234/56 $2 hdl",
      "040    $a Marrow Library $b eng $c Marrow Library",
      "041    $a fre $b eng",
      "100 1  $a Quill, Ada $e author $u Marrow River Station $4 aut $1 https://orcid.org/0000-0002-1825-0097",
      "245 12 $a L'érosion des berges $b une étude de terrain",
      "246 31 $a The Erosion of Banks $b A Field Study",
      "264  1 $c 2021-06-14",
      "300    $a 1 online resource (xii, 210 pages)",
      "336    $a text $b txt $2 rdacontent",
      "337    $a computer $b c $2 rdamedia",
      "338    $a online resource $b cr $2 rdacarrier",
      "500    $a With two folded maps.",
      "502    $b PhD $c University of Marrow $d 2021",
      "506 1  $a embargoed access $g 20990131 $u http://purl.org/coar/access_right/c_f1cf",
      "520 3  $a Les berges s'érodent. On mesure combien.",
      "520 3  $a Banks erode, and this thesis measures by how much they do.",
      "536    $a Marrow Science Fund $c MSF-12 $c MSF-13",
      "540    $a CC BY 4.0 $u https://creativecommons.org/licenses/by/4.0/",
      "653    $a érosion",
      "653    $a Rivers, lowland",
      "655  4 $a doctoral thesis",
      "700 1  $a Brindle, Tam $c Jr. $e thesis advisor $4 ths",
      "700 1  $a Dvořák, Jiří $e translator $4 trl",
      "710 2  $a University of Marrow $b Department of Geography $e degree granting institution $4 dgg",
      `780 02 $o https://example.org/records/${REPORT.id} $w ${REPORT.id}`,
      `856 42 $u https://example.org/records/${THESIS.id}`,
      "856 42 $3 Measurements $q text/csv $u https://example.org/files/APPENDIX",
    ]);
  });

  test("a report in a series has persons and bodies as its record says", () => {
    expect(tagged(linesOf(REPORT), "022", "088", "100", "110", "245", "250", "490", "700", "710")).toEqual([
      "088    $a MU-TR-98-16",
      "110 2  $a Acme Hydro $e author $4 aut",
      "245 14 $a The Weirs of the Marrow & <Its> Streams",
      "250    $a 2nd, revised",
      "490 0  $a Field Notes $x 0378-5955 $v 16",
      "700 1  $a Press, Frank $e author $4 aut",
      "710 2  $a Ada Marrow $e author $4 aut",
    ]);
  });

  test("an article is a part of its journal, which has the ISSN", () => {
    const lines = linesOf(ARTICLE);
    expect(lines[0].slice(5, 8)).toBe("naa");
    expect(tagged(lines, "022", "773")[0]).toBe(
      "773 0  $7 nnas $t Rivers, Lakes and Ponds $g vol. 12, no. 3, pp. 101-118 $x 0378-5955",
    );
  });

  test("a book that has only an editor is entered under its title", () => {
    const edited = withValues(
      REPORT,
      { creator: ["Plato"] },
      { creator: [{ role: "editor", agent: { kind: "person" } }] },
    );
    expect(tagged(linesOf(edited), "100", "245", "700").map((line) => line.slice(0, 15))).toEqual([
      "245 04 $a The W",
      "700 0  $a Plato",
    ]);
  });

  test.each([
    [undefined, "nam", "nuuuuuuuuxx |||||||||||0|| ||und d"],
    ["dataset", "nmm", "nuuuuuuuuxx |||||||||||||||||und d"],
    ["map", "nem", "nuuuuuuuuxx |||||||||||||||||und d"],
    ["journal", "nas", "uuuuuuuuuxx |||||||||||||||||und d"],
  ])("an empty record of the type %s has a leader, an 008 and a 245", (type, leader, fixed) => {
    const lines = linesOf(withValues(BARE, type && { type: [type] }));
    expect([lines[0].slice(5, 8), ...tagged(lines, "008", "245")]).toEqual([
      leader,
      `008 240219${fixed}`,
      "245 00 $a [Untitled]",
    ]);
  });

  test("an abstract that no field can hold arrives whole in several", () => {
    const abstract = "Река размывает берег. ".repeat(800).trim();
    const pieces = tagged(linesOf(withValues(REPORT, { abstract: [abstract] })), "520");
    expect(pieces.map((line) => line.slice("520 3  $a ".length)).join(" ")).toBe(abstract);
  });
});

test.each([
  ["An Atlas", undefined, 3],
  ['The "Marrow" Papers', "en", 5],
  ["Theory of Weirs", "en", 0],
  ["A Priori Bounds", "en", 0],
  ["Die Casting", "en", 0],
  ["Die Wehre", "de", 4],
  ["L’eau", "fr", 2],
  ["A travers champs", "fr", 0],
  ["The", "en", 0],
])("%s in %s has %i characters that are not filed", (title, language, length) => {
  expect(nonFilingLength(title, language)).toBe(length);
});
