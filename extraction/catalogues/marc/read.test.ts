// The people, bodies and works are made up.
import { describe, expect, test } from "vitest";
import { entriesIn, textsOf } from "../../../e2e/testing/entries.ts";
import { decodeMarc8 } from "./marc8.ts";

const BOOK = "00000nam a2200000 a 4500";
const FIXED = "008 990102s1998    xx            000 0 eng d";

/** A line is a tag, a space, two indicators, and subfields that each begin with "$". */
function binary(lines: string[], { leader = BOOK, encoding = "utf8" as BufferEncoding } = {}): Buffer {
  const fields = lines.map((line) => `${line.slice(4).replaceAll("$", "\x1f").replaceAll("¤", "$")}\x1e`);
  let start = 0;
  // Counted in characters, as careless systems do.
  const directory = lines.map((line, at) => {
    start += fields[at].length;
    return line.slice(0, 3) + `${fields[at].length}`.padStart(4, "0") + `${start - fields[at].length}`.padStart(5, "0");
  });
  return Buffer.from(`${leader}${directory.join("")}\x1e${fields.join("")}\x1d`, encoding);
}
const read = async (lines, options?) => (await entriesIn("marc", binary(lines, options)))[0];

test.each([
  ["Dvo\xe9r\xe2ak, Vi\xf2\xe3et \xa1\xb2\xc7", "Dvořák, Việt Łøß"],
  ["\xebT\xecsar", "T͡sar"],
  ["H\x1bb2\x1bsO, m\x1bp2\x1bs, \x1bga\x1bs", "H₂O, m², α"],
  ["\x1b(NrEKA \x1b)Q\xc0\x1b(B.", "Река ґ."],
  ["\x1b)N\xf2\xc5\xcb\xc1\x1b)!E\xe2e", "Рекаé"],
  ["\x1b(2pdx\x1b(B \x1b(3fgQ\x1b(B", "נהר نهر"],
  ["\x1b$1!04 !0a\x1b(B!", "中 京!"],
  ["it&#x2019;s \xff", "it’s \uFFFD"],
])("MARC-8 gives %#", (bytes, text) => expect(decodeMarc8(Buffer.from(bytes, "latin1")).normalize()).toBe(text));

test.each([
  ["UTF-8 that says MARC-8", "Préface à l'été", " ", "utf8"],
  ["MARC-8 that says UTF-8", "Pr\xe2eface \xe1a l'\xe2et\xe2e", "a", "latin1"],
  ["Latin-1 that says MARC-8", "Préface à l'été", " ", "latin1"],
])("the bytes outweigh the leader: %s", async (_, title, coding, encoding) => {
  const leader = BOOK.replace("m a", `m ${coding}`);
  expect(textsOf(await read([`245 00$a${title}`, "260   $c1998"], { leader, encoding }))).toMatchObject({
    title: ["Préface à l'été"],
    date: ["1998"],
  });
});

test("a bad record fails alone, and holdings join their work", async () => {
  const good = binary(["001 7", "245 00$aWeirs"]);
  const holdings = binary(["004 7", "852   $bStacks$hTC 5"], { leader: BOOK.replace("nam", "nx ") });
  const cyrillic = binary(["245 00$a\xcf\xeb\xee\xf2\xe8\xed\xfb"], { encoding: "latin1" });
  const parts = [good, holdings, good.subarray(7), Buffer.from("\r\n"), good, cyrillic, good.subarray(0, -4)];
  expect(await entriesIn("marc", Buffer.concat(parts))).toMatchObject([
    { place: { number: 1 }, leftovers: { "holdings 852": ["Stacks TC 5"] } },
    { place: { number: 3 }, failure: { code: "MALFORMED_ENTRY" } },
    { place: { number: 4 }, values: { title: [{ text: "Weirs" }] } },
    { place: { number: 5 }, failure: { code: "UNKNOWN_ENCODING" } },
    { place: { number: 6 }, failure: { message: "The file ends in the middle of this record." } },
  ]);
});

test("a catalogued thesis loses its punctuation and nothing else", async () => {
  const entry = await read([
    "001 42",
    "003 MaRw",
    FIXED,
    "020   $a0306406152 (pbk.)",
    "041 0 $aengrus",
    "100 1 $6880-02$aQuill, Ada B.,$d1950-$eauthor.$0https://orcid.org/0000-0002-1825-0097",
    "245 14$6880-01$aThe weirs$h[microform] :$ba survey.$nPart 2,$pSilt /$cby Ada B. Quill ; translated by T. Brindle.",
    "260   $aMarrow :$bAcme Hydro Co.,$c[c1998]",
    "490 1 $aField notes,$x0378-5955 ;$vno. 16",
    "502   $aThesis (Ph. D.)--University of Marrow, 1998.",
    "536   $aSponsored by the Marrow Science Fund.$cMSF-12",
    "540   $aCC BY 4.0$uhttps://creativecommons.org/licenses/by/4.0/",
    "541 0 $aGift of a private donor.",
    "650  0$aWeirs$zMarrow Valley.",
    "700 1 $aBrindle, Tam,$cJr.",
    "700 1 $aReed, Ona,$ebinder.",
    "830  0$aField notes (Marrow) ;$v16.",
    "856 40$uhttps://old.example.org/xmlui/handle/1234/56",
    "856 42$3Table of contents$uhttps://example.org/toc.pdf",
    "880 10$6245-01/(N$aПлотины.",
    "880 1 $6100-02/(N$aКвилл, Ада.",
  ]);
  expect(textsOf(entry)).toEqual({
    title: ["The weirs: a survey. Part 2, Silt"],
    alternative: ["Плотины"],
    creator: ["Quill, Ada B."],
    contributor: ["Brindle, Tam, Jr.", "Reed, Ona"],
    date: ["1998"],
    publisher: ["Acme Hydro Co."],
    type: ["doctoral thesis"],
    degree: ["Ph. D."],
    institution: ["University of Marrow"],
    identifier: ["ISBN 0306406152", "ISSN 0378-5955", "https://old.example.org/xmlui/handle/1234/56"],
    language: ["en", "ru"],
    series: ["Field notes"],
    seriesNumber: ["no. 16"],
    funder: ["Marrow Science Fund"],
    grant: ["MSF-12"],
    licence: ["CC-BY-4.0"],
    subject: ["Weirs -- Marrow Valley"],
    relation: ["Table of contents: https://example.org/toc.pdf"],
  });
  expect(entry).toMatchObject({
    keys: ["marc:(MaRw)42"],
    files: [],
    addresses: ["https://old.example.org/xmlui/handle/1234/56"],
    values: { creator: [{ agent: { orcid: "0000-0002-1825-0097" } }], contributor: [{ role: "translator" }, {}] },
    leftovers: {
      "100$d": ["1950-"],
      "260$a": ["Marrow"],
      541: ["Gift of a private donor."],
      "700 role": ["Reed, Ona: binder"],
      830: ["Field notes (Marrow) ; 16."],
      "880 (100)": ["Квилл, Ада."],
    },
  });
});

test("an article has its place in its host", async () => {
  const entry = await read([
    "245 00$aSilt =$bLimon.",
    "773 0 $tRivers.$gVol. 12, no. 3 (Mar. 1990), p. 45-67$x0378-5955",
  ]);
  expect(textsOf(entry)).toMatchObject({ alternative: ["Limon"], volume: ["12"], issue: ["3"], pages: ["45-67"] });
  expect(entry.values.source).toMatchObject([{ text: "Rivers", scheme: "journal" }]);
});

test.each([
  ["1380 [2001]", "2001"],
  ["l983.", "1983"],
  ["1984 [i.e. 1985]", "1985"],
  ["1901-02.", "1901"],
  ["5758", "1998"],
  ["March 1998.", "1998-03"],
])("the date %s is %s", async (printed, date) => {
  expect(textsOf(await read([FIXED, "245 00$aSilt", `260   $c${printed}`])).date).toEqual([date]);
});

describe("what was closed stays closed", () => {
  const members = { access: "members" };
  test.each([
    ["506 1 $aAsk at the desk.", members],
    ["506   $aZugang nur im Lesesaal.", members],
    ["506 1 $aEmbargoed.$g20990131", { access: "embargoed", until: "2099-01-31" }],
    ["506   $aEmbargoed until June 2099.", { access: "embargoed", until: "2099-07-01" }],
    ["506   $aEmbargoed until 01/02/2099.", members],
    ["506   $aEmbargoed since 2001.", members],
    ["506   $aRestricted to the campus until 2001-01-01, and to members afterwards.", members],
    ["540   $ainfo:eu-repo/semantics/restrictedAccess", members],
    ["856 40$uhttps://example.org/7$zCampus access only", members],
    ["506 0 $fUnrestricted online access", { access: "open" }],
    ["506   $aNo restrictions on access.", { access: "open" }],
  ])("%s", async (line, access) => expect((await read(["245 00$aSilt", line])).access).toEqual(access));

  test("a file, a deleted record and a suppressed one", async () => {
    expect((await read(["245 00$aSilt", "856 40$uhttps://example.org/a.pdf$71"])).files).toMatchObject([
      { access: members },
    ]);
    expect((await read(["245 00$aSilt"], { leader: BOOK.replace("nam", "dam") })).hidden).toBe("withdrawn");
    expect((await read(["245 00$aSilt", "942   $n1"])).hidden).toBe("private");
  });
});

test("a number that any catalogue may give does not make two works one", async () => {
  for (const agency of [[], ["003 OSt"]]) {
    const [one, other] = [
      await read(["001 1", ...agency, FIXED, "245 00$aSilt"]),
      await read(["001 1", ...agency, FIXED, "245 00$aWeirs"]),
    ];
    expect(one.keys.filter((key) => other.keys.includes(key))).toEqual([]);
  }
});

test("UNIMARC's tags are not taken for MARC 21's", async () => {
  const entry = await read([
    "100   $a19990827d1993",
    "200 1 $aLimon$eétude",
    "210   $aMarrow$cAcme$d1993",
    "700  1$aQuill$bAda",
  ]);
  expect(textsOf(entry)).toMatchObject({
    title: ["Limon: étude"],
    creator: ["Quill, Ada"],
    publisher: ["Acme"],
    date: ["1993"],
  });
});
