// All of these works and people are made up.

import { expect, test } from "vitest";
import { outcomesOf, readText } from "../testing/read-text.ts";

const ris = (...lines: string[]): string =>
  lines.map((line) => line.replace(/^([A-Z][A-Z\d]) /, "$1  - ")).join("\r\n");

test("RIS as EndNote writes it", async () => {
  const [{ texts, values, files, leftovers }] = await readText(
    "ris",
    ris(
      "TY JOUR",
      "AU Quill, A.B.",
      "AU Fish,, Inc.,",
      "TI CO<inf>2</inf> in",
      "<i>mud</i>",
      "T2 Upland Botany",
      "J2 Upl. Bot.",
      "PY 2004",
      "DA Mar 5",
      "KW tides",
      "salt, sea",
      "SN 03178471 (Print)",
      "1932-8494",
      "ET 2003/12/01",
      "SP 7",
      "EP 9",
      "L1 internal-pdf://12/a.pdf",
      "N1 Dull.",
      "ER ",
    ),
  );
  expect(texts).toEqual({
    type: ["journal article"],
    creator: ["Quill, A. B.", "Fish, Inc."],
    title: ["CO₂ in mud"],
    source: ["Upland Botany"],
    date: ["2004-03-05"],
    subject: ["tides", "salt, sea"],
    identifier: ["ISSN 0317-8471", "ISSN 1932-8494"],
    pages: ["7-9"],
  });
  expect(values.creator[1].agent).toEqual({ kind: "body" });
  expect(files).toEqual([{ location: "12/a.pdf" }]);
  expect(leftovers).toEqual({ J2: ["Upl. Bot."], ET: ["2003/12/01"], N1: ["Dull."] });
});

test.each([
  [
    ["TY JOUR", "AU Quill AB", "AU van Meer J", "AB Mud in the", " UK - and abroad"],
    { creator: ["Quill, A. B.", "van Meer, J."], abstract: ["Mud in the UK - and abroad"] },
  ],
  [["TY\t- RPRT", "AU\t- Acme AB"], { type: ["report"], creator: ["Acme AB"] }],
  [
    ["TY BOOK", "T2 Shore Studies", "SP 212", "Y1 1996///spring"],
    { series: ["Shore Studies"], extent: ["212 pages"], date: ["1996"] },
  ],
  [["TY RPRT", "SN 2004-0012", "M3 Working paper"], { identifier: ["2004-0012"], type: ["working paper"] }],
  [["TY THES", "M3 Ph.D.", "PB Eastmere", "A3 Brindle, Tam"], { type: ["doctoral thesis"], institution: ["Eastmere"] }],
  [["TY JOUR", "JO Upland Botany", "PY 2004", "DA 2020/01/02"], { source: ["Upland Botany"], date: ["2004"] }],
  [["TY CHAP", "T1 Marshes", "BT Coasts", "M3 doi:10.1234/m"], { source: ["Coasts"], identifier: ["10.1234/m"] }],
])("what a tag of RIS means depends on the type: %j", async (lines, texts) => {
  expect((await readText("ris", ris(...lines, "ER ")))[0].texts).toMatchObject(texts);
});

test("in RIS a missing end costs nothing, and a missing type one entry", async () => {
  const text = ris(
    "Provider: A database",
    "",
    "TY GEN",
    "TI One",
    "TY GEN",
    "TI\u00A0\u00A0– Two",
    "ER ",
    "TI Typeless",
    "ER ",
    "TY GEN",
    "TI Three",
  );
  expect(outcomesOf(await readText("ris", text))).toEqual(["One", "Two", expect.stringMatching(/^8: .*TY/), "Three"]);
});

test("CSL-JSON's names, dates and markup", async () => {
  const item = {
    id: "http://zotero.org/users/1/items/ABCD2345",
    type: "chapter",
    title: 'H<sub>2</sub>O <span class="nocase">in</span> <i>mud</i>, if a < b',
    author: [
      {
        family: "Meer",
        given: "Jan",
        "non-dropping-particle": "van der",
        ORCID: "https://orcid.org/0000-0002-1825-0097",
      },
      { family: "Aubry", given: "Élise", "non-dropping-particle": "d'", suffix: "II" },
      { literal: "Rose Hill" },
    ],
    director: [{ family: "Okoro", given: "Ife" }],
    issued: { "date-parts": [["1996", 5], [1997]] },
    volume: 3,
    custom: { shelf: 4 },
  };
  const [{ texts, values, leftovers, keys }] = await readText("csl-json", JSON.stringify([item]));
  expect(texts).toEqual({
    type: ["book part"],
    title: ["H₂O in mud, if a < b"],
    creator: ["van der Meer, Jan", "d'Aubry, Élise, II", "Rose Hill"],
    date: ["1996-05"],
    volume: ["3"],
  });
  expect(values.creator[0].agent).toEqual({ kind: "person", orcid: "0000-0002-1825-0097" });
  expect(leftovers).toEqual({ director: ["Okoro, Ife"], issued: ["1996-05/1997"], custom: ['{"shelf":4}'] });
  expect(keys).toEqual(["zotero:ABCD2345"]);
});

test.each(['{"title":"a}\\"{"}\n{"title":"b"}', '{ "items": [{"title":"a}\\"{"},{"title":"b"}]}'])(
  "items need not stand in a bare list: %s",
  async (text) => {
    expect(outcomesOf(await readText("csl-json", text))).toEqual(['a}"{', "b"]);
  },
);

test("an item that is no JSON, or has values of the wrong shape, costs only itself", async () => {
  const lines = [
    '[{"title": "One", "author": "Ada Quill", "issued": 1996, "editor": [null, 7, []], "page": {}},',
    '{"title": "A stray " mark",\n"type": "book"},',
    '{"title": "Two"},',
    '{"title": "Never closed",',
    '{"title": "Three"},',
    '{"title": "Cut sh',
  ];
  const failed = (line: number): unknown => expect.stringMatching(`^${line}: It is not valid JSON`);
  expect(outcomesOf(await readText("csl-json", lines.join("\n")))).toEqual([
    "One",
    failed(2),
    "Two",
    failed(5),
    "Three",
    failed(7),
  ]);
});
