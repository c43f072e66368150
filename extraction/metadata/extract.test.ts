import { describe, expect, test } from "vitest";
import { block, layout, page } from "../layout/testing/pages.ts";
import { extract } from "./extract.ts";
import { isPlace } from "./roles.ts";

const textsOf = (values) =>
  Object.fromEntries(Object.entries(values).map(([field, all]) => [field, all.map(({ text }) => text)]));
const extracted = (pages) =>
  extract({ layout: layout(pages.map((each) => (Array.isArray(each) ? page(each) : each))) });
const read = (...pages) => textsOf(extracted(pages).values);
/** The best guesses, be they published or only offered. */
const guess = (...pages) => textsOf({ ...extracted(pages).offered, ...extracted(pages).values });
const byline = block("Ada Quill and Tam Brindle", { top: 300, size: 12 });
const title = block("Tides of the Lower Estuary", { top: 200, size: 22 });
const scan = (blocks) => page(blocks, { readFrom: "ocr" });
const prose = (top) =>
  block(Array(13).fill("the gauges were read at every tide and the readings agree.").join("\n"), { top });

test("a manual's title is no person's name, and its version line gives the date", () => {
  const cover = [
    block("TIDEGAUGE User's Guide", { top: 150, size: 22 }),
    block("Version 1.0.2, July 14, 2020", { top: 190, size: 14 }),
    byline,
  ];
  expect(read(cover)).toMatchObject({ title: ["TIDEGAUGE User's Guide"], date: ["2020-07-14"] });
});

test("the page numbers of a list of contents are no identifiers", () => {
  const contents = [10, 13, 21].flatMap((number, at) => [
    block(`${at + 1} The Gauges of the Estuary`, { top: 120 + 40 * at, left: 70 }),
    block(String(number), { top: 120 + 40 * at, right: 540 }),
  ]);
  const cover = [block("Tides of the Lower Estuary", { top: 150, size: 22 }), byline];
  expect(read(cover, [block("Contents", { top: 70, size: 16 }), ...contents]).identifier).toBeUndefined();
});

test("those who are named as contributors are not creators", () => {
  const others = block("Major contributors:\nZoë Ångwall, Ivo Marsh", { top: 330, size: 12 });
  expect(guess([title, byline, others])).toMatchObject({
    creator: ["Quill, Ada", "Brindle, Tam"],
    contributor: ["Ångwall, Zoë", "Marsh, Ivo"],
  });
});

test("the holder of the copyright is named without the notice around it", () => {
  const notice = block("Copyright (C) The Estuary Society (2004). All Rights Reserved.", { top: 700 });
  const cover = [title, byline, notice];
  expect(guess(cover).publisher).toEqual(["The Estuary Society"]);
});

test("a sentence on an approval sheet is not the title", () => {
  const cover = [block("Tides of the Lower Estuary", { top: 200, size: 12 }), byline];
  const approval = [block("The dissertation of Ada Quill is approved:", { top: 80, size: 12 })];
  expect(read(cover, approval).title).toEqual(["Tides of the Lower Estuary"]);
});

describe("the title", () => {
  test("may be in capitals with blank lines between them", () => {
    const lines = ["TIDES OF THE LOWER ESTUARY", "MEASURED OVER TEN WINTERS"];
    const cover = lines.map((text, at) => block(text, { top: 160 + 40 * at, size: 12 }));
    expect(read([...cover, byline]).title).toEqual(["Tides of the Lower Estuary Measured Over Ten Winters"]);
  });

  test("is no section's heading when a heading stands off to the side under it", () => {
    const head = [
      block("A. Quill\nTidewatch", { top: 90, right: 540 }),
      block("Remote Gauge Reading", { top: 160 }),
      block("Abstract", { top: 185, left: 70 }),
    ];
    expect(read([...head, prose(210)])).toMatchObject({ title: ["Remote Gauge Reading"], creator: ["Quill, A."] });
  });

  test("is not the halves of lines that a wide space has cut", () => {
    const cut = [
      block("Measuring Winter\nCurrents Beneath", { top: 160, left: 70, size: 18 }),
      block("Tides and\nthe Estuary", { top: 160, left: 230, size: 18 }),
    ];
    const whole = "Measuring Winter Tides and Currents Beneath the Estuary";
    const inner = [block(whole, { top: 160, size: 14 }), block("Ada Quill", { top: 200 })];
    expect(read(scan([...cut, block("Ada Quill", { top: 240, left: 70 })]), scan(inner)).title).toEqual([whole]);
  });

  test("does not open with a person's initials and name", () => {
    const head = block("A. Oswin\nof Tidewatch Marine Surveys", { top: 90, right: 540 });
    expect(read([head, block("Remote Gauge Reading", { top: 160 })]).title).toEqual(["Remote Gauge Reading"]);
  });
});

describe("the creators", () => {
  test("may be a body that the work is by", () => {
    const by = [block("by", { top: 280 }), block("Tidewatch Inc.", { top: 310 })];
    expect(read([title, ...by]).creator).toEqual(["Tidewatch Inc."]);
    expect(read([title, block("Tam Brindle", { top: 250 }), ...by]).creator).toEqual(["Brindle, Tam"]);
  });

  test.each([
    ["Ada Quill, Ivo Marsh, and Tam\nOswin Brindle", ["Quill, Ada", "Marsh, Ivo", "Brindle, Tam Oswin"]],
    ["Ada B. Quill Tam O. Brindle", ["Quill, Ada B.", "Brindle, Tam O."]],
    ["A. B. Quill and T. Brindle I", ["Quill, A. B.", "Brindle, T."]],
  ])("are told apart in %j", (printed, names) => {
    expect(read([title, block(printed, { top: 260, size: 12 })]).creator).toEqual(names);
  });

  test("are doubted when OCR changes case within a name", () => {
    const { values } = extract({ layout: layout([scan([title, block("TAM O. BRINDtE", { top: 260 })])]) });
    expect(values.creator[0].doubts).toContainEqual({ code: "misread-word", text: "BRINDtE" });
  });
});

describe("the date", () => {
  test("of a thesis is that of its degree, not of its copyright", () => {
    const lines = [block("University of Norhaven, Ph.D., 1970", { top: 340 }), block("© 1971", { top: 500 })];
    expect(read([title, byline, ...lines])).toMatchObject({ date: ["1970"], publisher: ["University of Norhaven"] });
  });

  test("may be on the second line of an article's citation", () => {
    const citation = block("Proceedings of the Coastal Conference,\nNorhaven, Canada, 2004", { top: 600, size: 9 });
    expect(read([title, byline, prose(340), citation]).date).toEqual(["2004"]);
  });

  test("does not borrow its day from a number before it", () => {
    expect(read([title, byline, block("HRL·89·4 January 1989", { top: 400 })]).date).toEqual(["1989-01"]);
  });

  test("is not taken from a list of references", () => {
    const references = block("References\nMarsh, I., Harbour Press, Norhaven, 1979\nHRL-TR-78-170", { top: 80 });
    const { date, identifier } = read([title, byline], [references]);
    expect([date, identifier]).toEqual([undefined, undefined]);
  });
});

describe("the identifier", () => {
  test("is not a contract's number that wraps to a line of its own", () => {
    const note = block("The work was paid for under contract number\nHRL-78-A-3836", { top: 640 });
    const { identifier, relation } = read([title, byline, note]);
    expect([identifier, relation]).toEqual([undefined, ["Contract HRL-78-A-3836"]]);
  });

  test("is not a journal's name and volume in capitals", () => {
    expect(read([block("COASTAL ENGINEERING NEWS 8", { top: 50 }), title, byline]).identifier).toBeUndefined();
  });

  test("may be on an inner title page that goes on with the text", () => {
    const inner = [block("HRL-TR-89-12", { top: 100 }), title, byline, prose(340)];
    expect(read([title, byline], inner).identifier).toEqual(["HRL-TR-89-12"]);
  });
});

test.each([
  ["Norhaven Insttute ofTechnology", "Norhaven Institute of Technology"],
  ["Instituto TideWatch", "Instituto TideWatch"],
  ["NATIONAL TIDAL COMMITTEE\nFOR HARBOURS", "National Tidal Committee for Harbours"],
  ["Norhaven University; Harbour Press", "Harbour Press"],
])("the publisher in a scan's %j is %s", (printed, name) => {
  expect(guess(scan([title, byline, block(printed, { top: 660 })])).publisher).toEqual([name]);
});

test.each(["Estuary Board Working Paper No. 96-12", "Norhaven University Report Number 7", "Estuary Institute Nr. 3"])(
  "the numbered series %j is not the name of a publisher",
  (printed) => {
    expect(guess([title, byline, block(printed, { top: 660 })]).publisher).toBeUndefined();
  },
);

test("an affiliation in an article's footnote is not its publisher", () => {
  expect(read([title, byline, prose(340), block("* Norhaven University", { top: 700 })]).publisher).toBeUndefined();
});

test("an address may end in a postcode with letters", () => {
  expect(["Norhaven, Nova Scotia B3H 4R2", "Tides, and the B3H Gauge"].map((text) => isPlace(text))).toEqual([
    true,
    false,
  ]);
});

test("the publisher may be labelled as the institution", () => {
  const { values, offered } = extracted([[title, byline, block("Institution:\nNorhaven College", { top: 400 })]]);
  expect(values.publisher ?? offered.publisher).toMatchObject([
    { text: "Norhaven College", origin: { rule: "labelled as the institution" } },
  ]);
});

test("of two bodies that could each be the publisher, neither is published, and both are shown", () => {
  const bodies = [block("Institution:\nNorhaven College", { top: 400 }), block("Tidal Society", { top: 700 })];
  const { values, alternatives } = extracted([[title, byline, ...bodies]]);
  expect(values.publisher).toBeUndefined();
  expect(textsOf(alternatives).publisher.toSorted()).toEqual(["Norhaven College", "Tidal Society"]);
});

test("neither a minister nor the name of an office is a contributor", () => {
  const holder = (name, office, top) => [block(name, { top, size: 12 }), block(office, { top: top + 15, size: 9 })];
  const others = [
    ...holder("Honoria Blackwood", "Minister", 500),
    ...holder("Casimir Thorne", "Chief Agronomist", 560),
    block("Supervisor: Dean Harris", { top: 650, size: 12 }),
  ];
  // An officer below a minister may have had a part in the work, and may be offered.
  const offered = guess([title, byline, ...others]).contributor.filter((name) => name !== "Thorne, Casimir");
  expect([offered, read([title, byline, ...others]).contributor]).toEqual([["Harris, Dean"], undefined]);
});
