import { describe, expect, test } from "vitest";
import { block, layout, page } from "../layout/testing/pages.ts";
import { wordDoubt } from "../values/doubts/doubts.ts";
import { FIELDS } from "../values/model.ts";
import { extract } from "./extract.ts";

// All names and works here are made up.

const extracted = (...pages) => extract({ layout: layout(pages.map((blocks) => page(blocks))) });
const textsOf = (values) =>
  Object.fromEntries(Object.entries(values).map(([field, all]) => [field, all.map(({ text }) => text)]));
const read = (...pages) => textsOf(extracted(...pages).values);

const TITLE = "Tides of the Lower Estuary in Winter";
const AUTHORS = ["Quill, Ada", "Brindle, Tam"];
const title = block(TITLE, { top: 150, size: 20, bold: true });
const byline = block("Ada Quill and Tam Brindle", { top: 200, size: 12 });
const SENTENCE = "We read the gauges of the estuary at every tide, and found that the winter readings agree.";
const prose = (top, count = 13) => block(Array(count).fill(SENTENCE).join("\n"), { top, left: 80 });
const heading = (text, top) => block(text, { top, left: 80, size: 12, bold: true });
const body = [heading("Abstract", 290), prose(310, 5), heading("1 Introduction", 390), prose(410)];

describe("no person is made of", () => {
  test.each([
    ["a town", "Santa Clara, California"],
    ["a degree", "B. Arch., Norhaven College"],
    ["a label", "Telephone, Fax: 555 0100"],
    ["a supervisor", "Supervisor: Prof. Ivo Marsh"],
  ])("%s under the author", (_, text) => {
    const cover = [
      title,
      block("by", { top: 200 }),
      block("Ada Quill", { top: 224, size: 12 }),
      block(text, { top: 242, size: 12 }),
    ];
    expect(read(cover).creator).toEqual(["Quill, Ada"]);
  });

  test("the company under each author", () => {
    const columns = [
      ["Ada Quill", "Brightwater Labs"],
      ["Tam Brindle", "Harbour Metrics"],
    ].flatMap(([name, company], at) => [
      block(name, { top: 200, left: 140 + 220 * at, size: 12 }),
      block(company, { top: 215, left: 140 + 220 * at, italic: true }),
    ]);
    expect(read([title, ...columns, ...body]).creator).toEqual(AUTHORS);
  });
});

test.each([
  ["Ada van der Quill ^1 , Tam De Brindle ^2,a", ["van der Quill, Ada", "De Brindle, Tam"]],
  [
    "Claire Rochefort de la Tour, Juan Carlos de la Fuente",
    ["Rochefort de la Tour, Claire", "de la Fuente, Juan Carlos"],
  ],
  ["Quill, A., Brindle, T. C., Marsh, I.", ["Quill, A.", "Brindle, T. C.", "Marsh, I."]],
])("the names in %j are whole", (printed, names) => {
  expect(read([title, block(printed, { top: 200, size: 12 }), ...body]).creator).toEqual(names);
});

test("a list of authors that runs off its page is given, and never accepted", () => {
  const families = ["Quill", "Brindle", "Marsh", "Oswin", "Thorne", "Blackwood", "Holloway"];
  const rows = Array.from({ length: 44 }, (_, row) =>
    families
      .map((family, at) => `${"ABCDEFG"[(row + at) % 7]}. ${family}${"aeiou"[row % 5]}${"klmnprstv"[row % 9]},`)
      .join(" "),
  );
  const { values, confidence, doubts } = extracted([title, block(rows.join("\n"), { top: 200 })]);
  expect([values.creator.length, confidence < 0.6]).toEqual([308, true]);
  expect(doubts.map(wordDoubt)).toContain("The creators: The list of names seems to go on.");
});

describe("the title", () => {
  test("is not the larger name of its journal", () => {
    const masthead = [
      block("Journal of Coastal Studies", { top: 40, size: 28, bold: true }),
      block("Volume 12, March 2004", { top: 78 }),
    ];
    expect(read([...masthead, title, byline, ...body]).title).toEqual([TITLE]);
  });

  test("may stand in a labelled row", () => {
    const rows = [
      ["To:", "Ivo Marsh"],
      ["From:", "Ada Quill"],
      ["Subject:", TITLE],
      ["Date:", "4 May 1998"],
    ].flatMap(([label, value], at) => [
      block(label, { top: 130 + 22 * at, left: 80, bold: true }),
      block(value, { top: 130 + 22 * at, left: 170 }),
    ]);
    expect(read([block("MEMORANDUM", { top: 70, size: 22 }), ...rows, prose(250)])).toMatchObject({
      title: [TITLE],
      creator: ["Quill, Ada"],
      date: ["1998-05-04"],
    });
  });

  test("is parted from its translation", () => {
    const translation = "Les marées de la basse vallée en hiver";
    const { values, offered } = extracted([
      title,
      block(translation, { top: 176, size: 16, italic: true }),
      block("Ada Quill", { top: 220, size: 12 }),
      ...body,
    ]);
    expect(textsOf({ ...offered, ...values })).toMatchObject({ title: [TITLE], alternative: [translation] });
  });

  test("keeps its volume's subtitle", () => {
    const cover = [
      title,
      block("Volume 2: The Northern Gauges", { top: 178, size: 15, bold: true }),
      block("Ada Quill", { top: 260, size: 12 }),
    ];
    expect(read(cover).title).toEqual([`${TITLE}: Volume 2: The Northern Gauges`]);
  });
});

describe("a number", () => {
  test.each(["Working Paper 2018/3", "Discussion Paper 2022-05", "Tech Report 2013-02-001"])(
    "such as %j is no date",
    (number) => {
      const cover = [
        block(number, { top: 70, size: 14 }),
        title,
        byline,
        block("November 2023", { top: 300, size: 12 }),
      ];
      expect(read(cover)).toMatchObject({ identifier: [number], date: ["2023-11"] });
    },
  );

  test("keeps its revision", () => {
    const cover = [block("Special Publication 90-12\nRevision 1", { top: 60, right: 540, size: 16 }), title, byline];
    expect(read(cover).identifier).toEqual(["Special Publication 90-12 Revision 1"]);
  });

  test("that is a DOI goes on in the next line", () => {
    const foot = block("DOI: 10.5555/tides-2004-\n031187", { top: 700, left: 80, size: 8 });
    expect(read([title, byline, ...body, foot]).identifier).toEqual(["10.5555/tides-2004-031187"]);
  });
});

describe("side fields", () => {
  test("a list of contents is no abstract", () => {
    const entries = [
      "Executive Summary",
      ...Array.from({ length: 9 }, (_, at) => `2.${at} How the gauges were read in the winter ${at + 3}`),
    ];
    expect(
      read([title, byline], [heading("Contents", 70), block(entries.join("\n"), { top: 100, left: 80 })]).abstract,
    ).toBeUndefined();
  });

  test("of two abstracts, that in the title's language is taken", () => {
    const french = block(
      Array(5)
        .fill("Nous avons relevé les marégraphes de la vallée à chaque marée, et les mesures sont en accord.")
        .join("\n"),
      { top: 260, left: 80 },
    );
    const { values, offered } = extracted([
      title,
      byline,
      heading("Résumé", 240),
      french,
      heading("Abstract", 340),
      prose(360, 5),
      heading("1 Introduction", 440),
      prose(460),
    ]);
    expect((values.abstract ?? offered.abstract)[0].text).toBe(Array(5).fill(SENTENCE).join(" "));
  });

  test("an abstract keeps both halves of a line that a formula has cut, and the hyphens of a compound", () => {
    const halves = [
      block("We then give a model, the Q", { top: 346, left: 80 }),
      block("model, of a network that is peer-", { top: 346, left: 300 }),
    ];
    const end = block(`to-peer and so needs no harbour master to keep it going. We tried it.\n${SENTENCE}`, {
      top: 358,
      left: 80,
    });
    const { values, offered } = extracted([
      title,
      byline,
      heading("Abstract", 290),
      prose(310, 3),
      ...halves,
      end,
      heading("1 Introduction", 400),
      prose(420),
    ]);
    expect((values.abstract ?? offered.abstract)[0].text).toContain(
      "the Q model, of a network that is peer-to-peer and",
    );
  });

  test("an affiliation is named without the sentence around it", () => {
    const note = block("* A. Quill is with the Tidal Laboratory, Norhaven University", { top: 700, left: 80, size: 8 });
    const { values, offered } = extracted([title, byline, ...body, note]);
    expect(textsOf({ ...offered, ...values }).affiliation).toEqual(["Tidal Laboratory, Norhaven University"]);
  });

  test("an author's laboratory is not the publisher of an article", () => {
    const { publisher, affiliation } = read([
      title,
      byline,
      block("Tidal Laboratory, Norhaven University", { top: 218 }),
      ...body,
    ]);
    expect([publisher, affiliation]).toEqual([undefined, ["Tidal Laboratory, Norhaven University"]]);
  });

  test("a notice of copyright is not cut at the line's end", () => {
    const foot = block("© 2004 The Estuary Society and the\nHarbour Trust. All rights reserved.", {
      top: 700,
      left: 80,
      size: 8,
    });
    const { values, offered } = extracted([title, byline, ...body, foot]);
    expect((values.rights ?? offered.rights)[0].text).toBe("© 2004 The Estuary Society and the Harbour Trust.");
  });

  test("keywords in a file's properties that repeat the title are no subjects", () => {
    const { values } = extract({
      layout: layout([page([title, byline, ...body])], { properties: { keywords: TITLE } }),
    });
    expect(values.subject).toBeUndefined();
  });

  test("one that is not likely right is offered with its doubt and its place, and is not published", () => {
    const { values, offered, confidences } = extracted([
      title,
      byline,
      block("Prepared for\nNorhaven Harbour Authority", { top: 400, size: 12 }),
    ]);
    expect(values.publisher).toBeUndefined();
    expect(offered.publisher).toMatchObject([{ text: "Norhaven Harbour Authority", origin: { page: 1 } }]);
    expect(offered.publisher[0].doubts).toContainEqual({ code: "may-be-a-sponsor" });
    expect(Object.keys(confidences)).toEqual([...FIELDS]);
  });
});

test("the header of an RFC is read by its shipped template", () => {
  const left = block("Coastal Working Group\nRequest for Comments: 99001\nCategory: Informational", {
    top: 90,
    left: 80,
  });
  const right = block("A. Quill\nBright Water\nT. Brindle\nNorhaven University\nMarch 2009", { top: 90, right: 530 });
  expect(
    read([left, right, block(TITLE, { top: 180 }), block("Abstract", { top: 206, left: 80 }), prose(230)]),
  ).toMatchObject({
    title: [TITLE],
    creator: ["Quill, A.", "Brindle, T."],
    date: ["2009-03"],
    identifier: ["RFC 99001"],
  });
});
