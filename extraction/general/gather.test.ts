import { expect, test } from "vitest";
import { extract } from "../choosing/extract.ts";
import { block, layout, page } from "../layout/testing/pages.ts";

const read = (...pages) => {
  const { values } = extract({ layout: layout(pages.map((blocks) => page(blocks))) });
  return Object.fromEntries(Object.entries(values).map(([field, all]) => [field, all.map(({ text }) => text)]));
};
const byline = block("Ada Quill and Tam Brindle", { top: 300, size: 12 });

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
  expect(read([block("Tides of the Lower Estuary", { top: 200, size: 22 }), byline, others])).toMatchObject({
    creator: ["Quill, Ada", "Brindle, Tam"],
    contributor: ["Ångwall, Zoë", "Marsh, Ivo"],
  });
});

test("the holder of the copyright is named without the notice around it", () => {
  const notice = block("Copyright (C) The Estuary Society (2004). All Rights Reserved.", { top: 700 });
  const cover = [block("Tides of the Lower Estuary", { top: 200, size: 22 }), byline, notice];
  expect(read(cover).publisher).toEqual(["The Estuary Society"]);
});

test("a sentence on an approval sheet is not the title", () => {
  const cover = [block("Tides of the Lower Estuary", { top: 200, size: 12 }), byline];
  const approval = [block("The dissertation of Ada Quill is approved:", { top: 80, size: 12 })];
  expect(read(cover, approval).title).toEqual(["Tides of the Lower Estuary"]);
});
