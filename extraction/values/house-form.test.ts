import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { joinLines } from "../words/english.ts";
import { dateOrderIn } from "./dates/dates.ts";
import { houseForm, readValues } from "./house-form.ts";
import { findIdentifiers } from "./identifiers/identifiers.ts";
import { FIELDS } from "./model.ts";
import { PLAUSIBLE, plausibility } from "./plausibility.ts";

const texts = (field: string, printed: string) => readValues(field, printed).map((value) => value.text);

describe("names", () => {
  test.each([
    ["Ada B. Quill", ["Quill, Ada B."]],
    ["by Ada Quill, Tom Okoro and Mei Tanaka", ["Quill, Ada", "Okoro, Tom", "Tanaka, Mei"]],
    ["Quill, Ada B.; Okoro, Tom", ["Quill, Ada B.", "Okoro, Tom"]],
    ["Quill, A. B., Okoro, T., and Tanaka, M.S.", ["Quill, A. B.", "Okoro, T.", "Tanaka, M. S."]],
    ["Quill AB, Okoro T", ["Quill, A. B.", "Okoro, T."]],
    ["Capt. Ada Quill, USAF", ["Quill, Ada"]],
    ["Prof. Dr.-Ing. Ada Quill, Ph.D.", ["Quill, Ada"]],
    ["TOM O'HARA-McKAY, JR.", ["O'Hara-McKay, Tom, Jr."]],
    ["ADA MCKAY", ["McKay, Ada"]],
    ["Joost van der Veen III", ["van der Veen, Joost, III"]],
    ["Ana María Gómez Quill and Tam Ortiz", ["Gómez Quill, Ana María", "Ortiz, Tam"]],
    ["Ana de Castro Brindle", ["de Castro Brindle, Ana"]],
    ["Phil Quill and Dr. phil. Ada Brindle", ["Quill, Phil", "Brindle, Ada"]],
    ["Rui Castro da Quill", ["da Quill, Rui Castro"]],
    ["Inés Ruiz y Soto y Pablo Vega", ["Ruiz y Soto, Inés", "Vega, Pablo"]],
    ["MARCHAND Élise", ["Marchand, Élise"]],
    ["J.-P. Marchand", ["Marchand, J.-P."]],
    ["Ada Quill1,2*, Tom Okoro†", ["Quill, Ada", "Okoro, Tom"]],
    ["Ada Quill (Harbour College) <aq@example.org>", ["Quill, Ada"]],
    ["A. Quill, University of Norhaven, Norhaven", ["Quill, A."]],
    ["A. Quill, Ed.", ["Quill, A."]],
    ["QUILL, Ada Beth, 1941-", ["Quill, Ada Beth"]],
    ["Ada Quill\nTom Okoro", ["Quill, Ada", "Okoro, Tom"]],
    ["Quill, Ada\nOkoro, Tom", ["Quill, Ada", "Okoro, Tom"]],
    ["Ada Quill, Mei Tanaka, Tom\nOkoro, and Pablo Vega", ["Quill, Ada", "Tanaka, Mei", "Okoro, Tom", "Vega, Pablo"]],
    ["Department of Tides and Harbours", ["Department of Tides and Harbours"]],
    ["王小明、李华", ["王小明", "李华"]],
  ])("%j", (printed, expected) => {
    expect(texts("creator", printed)).toEqual(expected);
    expect(expected.map((name) => houseForm("creator", name))).toEqual(expected);
  });

  test("a typed name with two family names stays one person", () => {
    expect(houseForm("creator", "Ruiz Soto, Inés María")).toBe("Ruiz Soto, Inés María");
  });
});

describe("dates", () => {
  test.each([
    ["March 1996", "1996-03"],
    ["Issued Sept. 4th, 1996", "1996-09-04"],
    ["le 1er août 2003", "2003-08-01"],
    ["3. März 2011", "2011-03-03"],
    ["12 de mayo de 2015", "2015-05-12"],
    ["5. toukokuuta 2020", "2020-05-05"],
    ["2016年12月", "2016-12"],
    ["2016-12-23", "2016-12-23"],
    ["1996-03", "1996-03"],
    ["03/04/1998", "1998"],
    ["25/04/1998", "1998-04-25"],
    ["04/25/1998", "1998-04-25"],
    ["03.04.1998", "1998-04-03"],
    ["14 JUN 85", "1985-06-14"],
    ["June 7-12, 1998", "1998-06"],
    ["30 February 1998", "1998-02"],
    ["May l97O", "1970-05"],
    ["Spring 2004", "2004"],
    ["ABC-1998-22", undefined],
  ])("%s", (printed, expected) => expect(houseForm("date", printed)).toBe(expected));

  test("another date of the document settles the order", () => {
    expect(houseForm("date", "03/04/1998", { dateOrder: dateOrderIn("from 01/31/1997") })).toBe("1998-03-04");
  });
});

describe("titles", () => {
  test.each([
    [
      "THE USE OF GPS AND NASA DATA IN OHIO: A SURVEY, PART II",
      "The Use of GPS and NASA Data in Ohio: A Survey, Part II",
    ],
    ["A PILOT'S GUIDE TO 3D X-RAY MAPS*", "A Pilot's Guide to 3D X-Ray Maps"],
    ["ÉTUDE DES MARÉES DANS LES PORTS", "Étude des marées dans les ports"],
    ["TIDE: a model of harbours.", "TIDE: a model of harbours"],
  ])("%s", (printed, expected) => expect(houseForm("title", printed)).toBe(expected));

  test("the document's prose shows how a word is spelt", () => {
    const prose = "We ran the SEAMAP model on pH data.";
    expect(houseForm("title", "SEAMAP AND PH LEVELS", { prose })).toBe("SEAMAP and pH Levels");
  });

  test("a broken word is mended, and a compound keeps its hyphen", () => {
    expect(joinLines(["Mea-", "suring low-", "level tides"])).toBe("Measuring low-level tides");
  });
});

describe("identifiers", () => {
  test.each([
    ["See https://doi.org/10.1234/tide.5(2)7.", ["10.1234/tide.5(2)7"]],
    ["(doi:10.1234/tide.57)", ["10.1234/tide.57"]],
    ["ISBN: 978-0-306-40615-7, ISSN 1234-5679", ["ISBN 978-0-306-40615-7", "ISSN 1234-5679"]],
    ["ISBN 978-0-306-40615-8", []],
    ["arXiv:2101.01234v2 [cs.DL]", ["arXiv:2101.01234"]],
    ["Harbour Working Paper No. 12", ["Harbour Working Paper No. 12"]],
    ["Technical Report HRL–TR–98–16", ["HRL-TR-98-16"]],
    ["Norhaven, MA 02139", []],
    ["Annual Report 2004", []],
    ["MAY 1998", []],
  ])("%s", (printed, expected) => expect(findIdentifiers(printed).map((found) => found.text)).toEqual(expected));
});

test.each([
  ["creator", "Ada B. Quill and Mark Hill", "Tidal Power Systems"],
  ["creator", "Quill, Ada", "Submitted in partial fulfilment"],
  ["title", "Tides of the northern harbours", "Table of Contents"],
  ["title", "Tides", "~~ |; ,.' e"],
  ["date", "1998-05", "Volume 12"],
  ["identifier", "HRL-TR-98-16", "May 1998"],
  [
    "affiliation",
    "Harbour Research Laboratory, Norhaven",
    "Norhaven May 1998 Tides of the Estuary Abstract ".repeat(6),
  ],
])("as a %s, %j is plausible and %j is not", (field, good, bad) => {
  expect(plausibility(field, good)).toBeGreaterThanOrEqual(PLAUSIBLE);
  expect(plausibility(field, bad)).toBeLessThan(PLAUSIBLE);
});

test("any text gives storable values and a plausibility from 0 to 1", () => {
  const piece = fc.constantFrom(
    ..."A. Quill van Jr , ; and ( ) 1998 May - \n \0 \ud800 Dr University 王 *".split(" "),
    " ",
  );
  const text = fc.oneof(fc.string({ unit: "binary" }), fc.string({ unit: piece }));
  fc.assert(
    fc.property(fc.constantFrom(...FIELDS), text, (field, printed) => {
      for (const value of readValues(field, printed)) expect(value.text).toMatch(/^[^\p{Cc}\p{Cs}]+$/u);
      expect(plausibility(field, printed)).toBeGreaterThanOrEqual(0);
      expect(plausibility(field, printed)).toBeLessThanOrEqual(1);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
