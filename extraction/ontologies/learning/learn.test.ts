import { describe, expect, test } from "vitest";
import { readListing } from "../../listings/read-listing.ts";
import { fieldsOf } from "../../listings/testing/read.ts";
import { compileOntology } from "../language/compile.ts";
import { shippedOntologies } from "../shipped.ts";
import { parseExampleLines } from "./examples-file.ts";
import { learnOntology } from "./learn.ts";

// Every shop, person and offer here is made up.
const teas = (names, from) => names.map((name, at) => ({ name, id: from + at, price: `${from + 3 * at}.25` }));
const FIRST = teas(["Smoky Harbour", "First Flush Hill", "Jade Needle Green", "Rose Congou", "Iron Lantern"], 11);
const SECOND = teas(["Night Ferry Blend", "White Heron", "Old Kiln Oolong, Roasted", "Lemon Verbena"], 40);

const pageOf = (html, url = "https://tea.example/") => ({ url, bytes: Buffer.from(html) });
const shop = (list) =>
  pageOf(`<title>Quill's Tea Merchants</title><ul id="menu"><li><a href="/about">Our story</a><li><a href="/post">Postage rates</a></ul>
    ${list}<p>Packed by hand in Eastmere</p>`);
const given = (record) =>
  Object.fromEntries(Object.entries(record).map(([name, texts]) => [name, [texts].flat().map((text) => ({ text }))]));
const exampleOf = ({ name, id, price }) => ({ Title: name, Price: price, Link: `/tea/${id}` });
const wanted = (tea) => ({ ...exampleOf(tea), Link: `https://tea.example/tea/${tea.id}` });
const learn = (page, records, more = {}) =>
  learnOntology({ name: "teas", pages: [{ page, records: records.map(given) }], ...more });
const listing = ({ source }, page, more = {}) =>
  readListing({ page, ontologies: [{ name: "teas", source }], chosen: true, ...more });
const read = (learned, page) => listing(learned, page).records.map(fieldsOf);

const link = ({ name, id }) => `<a href="/tea/${id}">${name}</a>`;
const each =
  (entry, before = "", after = "") =>
  (all) =>
    before + all.map(entry).join("\n") + after;
const cards = each(
  (tea) => `<div class="tea"><h3>${link(tea)}</h3><p>Loose leaf <b class="cost">£${tea.price}</b></div>`,
);
const rows = each(
  (tea) => `<tr><td>${tea.id}<td>${link(tea)}<td>£9.00<td>£${tea.price}`,
  "<table><tr><td>No.<td>Tea<td>Caddy<td>Cost",
  "</table>",
);

describe("three records teach a site's other pages", () => {
  test.each(
    Object.entries({
      cards,
      "a table with headings in plain cells": rows,
      "terms and definitions": each(
        (tea) => `<dt>${link(tea)}<dd>Loose leaf<dd>Was £99.00, now £${tea.price}`,
        "<dl>",
        "</dl>",
      ),
      "two rows for each": each(
        (tea) => `<tr><td>${link(tea)}<tr><td><i>£${tea.price}</i> a pound`,
        "<table>",
        "</table>",
      ),
      "a price on the line above": each((tea) => `£${tea.price}<br>${link(tea)}<br><br>`),
      "preformatted text": each((tea) => `${link(tea)}     ${tea.price}`, "<pre>\n", "</pre>"),
      "titles that are cut short": each(
        (tea) => `<li><a href="/tea/${tea.id}" title="${tea.name}">${tea.name.slice(0, 5)}…</a> £${tea.price}`,
        "<ol>",
        "</ol>",
      ),
    }),
  )("%s", async (_, list) => {
    const learned = await learn(shop(list(FIRST)), FIRST.slice(0, 3).map(exampleOf));
    expect(learned).toMatchObject({ counts: [5], unplaced: [] });
    expect(read(learned, shop(list(SECOND)))).toEqual(SECOND.map(wanted));
  });
});

test("a label keeps its value where another field is missing, and the averages are the whole page's", async () => {
  const list = each(
    ({ name, id }) => `<p><b>${name}</b><br>${id % 2 ? `Garden: Plot ${id}<br>` : ""}Picked: 3 May 20${id}</p>`,
  );
  const learned = await learn(shop(list(FIRST)), [
    { name: "Smoky Harbour", garden: "Plot 11", "date picked": "2011-05-03" },
    { name: "First Flush Hill", "date picked": "3 May 2012" },
  ]);
  expect(read(learned, shop(list(SECOND))).slice(0, 2)).toEqual([
    { Name: "Night Ferry Blend", DatePicked: "2040-05-03" },
    { Name: "White Heron", Garden: "Plot 41", DatePicked: "2041-05-03" },
  ]);
  expect(learned.source).toContain("Record [0:0.6:1] has Garden [1:*];");
  expect(learned.source).toContain('title "{Name}"');
});

test("a heading's value is distributed to the records under it", async () => {
  const list = (all) => `<h2>Black</h2>${cards(all.slice(0, 3))}<h2>Green</h2>${cards(all.slice(3))}`;
  const learned = await learn(
    shop(list(FIRST)),
    FIRST.slice(0, 2).map(({ name }) => ({ Title: name, Kind: "Black" })),
  );
  const { records } = listing(learned, shop(list(SECOND)));
  expect(records.map((record) => fieldsOf(record).Kind)).toEqual(["Black", "Black", "Black", "Green"]);
  expect(records[3].repairs).toMatchObject([{ kind: "distributed" }]);
});

test("values that are pointed at need not be sorted into records, and a chunk can be refused", async () => {
  const page = shop(cards([...FIRST, { name: "Gift Voucher", id: 99, price: "20.00" }]));
  const records = [
    { Title: [{ text: "Smoky Harbour", at: "1/1/0/0" }] },
    { Title: [{ text: "Jade Needle Green", at: "1/3/0" }] },
    { Price: [{ text: "£14.25", at: "1/2/1/0" }] },
    { Price: [{ text: "£17.25", at: "1/3/1/0" }] },
  ];
  const learned = await learnOntology({ name: "teas", pages: [{ page, records, notRecords: ["1/6/0"] }] });
  const { records: found, discarded } = listing(learned, page, { withPlaces: true });
  expect(found.map(fieldsOf)).toEqual(FIRST.map(({ name, price }) => ({ Title: name, Price: price })));
  expect(found[4].places).toEqual({
    own: [{ path: "1/5" }],
    values: { Title: [{ path: "1/5/0/0" }], Price: [{ path: "1/5/1/0" }] },
  });
  expect(discarded).toMatchObject([{ places: [{ path: "1/6" }] }]);
});

test("a title before its year is not read as a citation", async () => {
  const list = each((name, at) => `<div><h2>${name} (200${at})</h2><p>Loose leaf</div>`);
  const first = ["Drinking for Beginners", "The Leaf and Its Trade", "Notes on Brewing"];
  const learned = await learn(shop(list(first)), [{ Title: first[0] }, { Title: first[1] }]);
  const second = ["Inside Darjeeling TGF", "Ada Quill", "Water for Tea"];
  expect(read(learned, shop(list(second))).map(({ Title }) => Title)).toEqual(second);
});

describe("authors under a label, among prose", () => {
  const bylines = ["Author: Ada Quill", "Author: Tom Marsh", "Authors: Priya Raman and Wei Zhou", "Author: Ann Roe"];
  const books = (all) =>
    shop(
      each(
        (byline, at) => `<div><h2>${FIRST[at].name}</h2><p>${byline}<br>Publisher: Eastmere Press
          <p>This book tells of the leaf and of its trade, with maps, and shows how it is dried.</div>`,
      )(all),
    );
  const records = [0, 1].flatMap((at) => [
    { Title: [{ text: FIRST[at].name, at: `1/${at + 1}/0` }] },
    { Author: [{ text: bylines[at], at: `1/${at + 1}/1` }] },
  ]);
  const page = books([...bylines, "Author: Eve Stone"]);
  const learning = () => learnOntology({ name: "teas", pages: [{ page, records }] });

  test("are learned from two clicks, with the label in either number", async () => {
    expect(read(await learning(), page).map(({ Author }) => Author)).toEqual([
      "Quill, Ada",
      "Marsh, Tom",
      "Raman, Priya; Zhou, Wei",
      "Roe, Ann",
      "Stone, Eve",
    ]);
  });

  test("a record with other words in their place is doubted", async () => {
    const { records: found } = listing(await learning(), books([...bylines, "Author: to be announced"]));
    expect(found.map(({ extraction }) => extraction.confidence > 0.7)).toEqual([true, true, true, true, false]);
    expect(found[4].extraction.doubts).toEqual([{ code: "listing-loose-field", field: "Author" }]);
  });
});

describe("which pages fit", () => {
  const other = (list) =>
    pageOf(`<title>Marsh and Daughters</title><h1>Loose teas</h1>${list}`, "https://marsh.example/");
  const chosenFor = (page, { source }) =>
    readListing({ page, ontologies: [...shippedOntologies(), { name: "teas", source }] }).ontology;

  test("an ontology of one site takes that site's pages, and no other's", async () => {
    const learned = await learn(shop(cards(FIRST)), FIRST.slice(0, 3).map(exampleOf));
    expect(
      [shop(cards(SECOND)), other(cards(SECOND)), shop("<p>Closed")].map((page) => chosenFor(page, learned)),
    ).toEqual(["teas", null, null]);
  });

  test("examples from two sites give one ontology, which reads a third", async () => {
    const records = FIRST.slice(0, 3).map(exampleOf).map(given);
    const second = each((tea) => `<li>${link(tea)}, loose leaf: £${tea.price}`, "<ul>", "</ul>");
    const pages = [shop(cards(FIRST)), shop(cards(FIRST.toReversed())), other(second(FIRST))].map((page) => ({
      page,
      records,
    }));
    const learned = await learnOntology({ name: "teas", pages });
    expect(compileOntology({ name: "teas", source: learned.source }).sites.map(({ name }) => name)).toEqual([
      "tea.example",
      "marsh.example",
    ]);
    const third = each((tea) => `<section><h2>${link(tea)}</h2>Loose leaf, from £${tea.price}</section>`);
    const page = pageOf(`<title>Loose leaf</title>${third(SECOND)}`);
    expect(read(learned, page)).toEqual(SECOND.map(wanted));
    expect(chosenFor(page, learned)).toBe("teas");
  });
});

describe("improving", () => {
  test("a correction changes its field's rule, and the rest of the text stays", async () => {
    const page = shop(rows(FIRST));
    const first = await learn(
      page,
      FIRST.slice(0, 2).map((tea) => ({ Title: tea.name, Price: "9.00" })),
    );
    const improving = { name: "teas", source: `-- Mine.\n${first.source}` };
    const learned = await learn(page, [{ Title: "Rose Congou", Price: "20.25", Number: "14" }], { improving });
    expect(learned.source).toMatch(/^-- Mine\./);
    expect(learned.source.match(/^site /gm)).toHaveLength(1);
    expect(read(learned, shop(rows(SECOND)))[1]).toEqual({ Title: "White Heron", Price: "43.25", Number: "41" });
  });

  test("a shipped ontology gains a site, and reads its other fields as before", async () => {
    const cars = ["1998 Honda Accord", "2001 Ford Taurus", "1994 Saab 900"];
    const page = shop(
      `<ul>${cars.map((car, at) => `<li>${car}, deposit $500, then <b>$${at + 3},200</b>`).join("")}</ul>`,
    );
    const improving = shippedOntologies().find(({ name }) => name === "car-ads");
    const learned = await learn(page, [{ Make: "Honda", Price: "3200" }], { improving });
    expect(read(learned, page)[1]).toEqual({ Year: "2001", Make: "Ford", Model: "Taurus", Price: "4200" });
  });
});

describe("bad examples", () => {
  test("a value that is not on the page is named, and the others still teach", async () => {
    const examples = FIRST.slice(0, 3)
      .map(exampleOf)
      .with(1, { ...exampleOf(FIRST[1]), Price: "77.70" });
    const learned = await learn(shop(cards(FIRST)), examples);
    expect(learned.unplaced).toEqual([{ page: 0, record: 1, field: "Price", text: "77.70", code: "not-on-page" }]);
    expect(read(learned, shop(cards(SECOND)))).toEqual(SECOND.map(wanted));
  });

  test.each([
    [[{ Title: "Nowhere" }], {}, "None of the examples' values is on its page."],
    [[{ Title: [] }], {}, "The examples have no values."],
    [[{ "?": "Rose Congou" }], {}, "A field's name needs a letter"],
    [[{ Name: "Rose Congou" }], { dublinCore: { title: "Nme" } }, 'The title is to be "Nme", but no example has it.'],
  ])("%j is refused", async (records, more, message) => {
    await expect(learn(shop(cards(FIRST)), records, more)).rejects.toThrow(message);
  });

  test.each([
    ['{"records":[{}]}', 'line 1: An example needs a "file"'],
    ['\n{"file":"a.html"}', 'line 2: An example needs some "records"'],
    ['{"file":"a.html","records":["Rose"]}', "A record must name its fields"],
    ['{"file":"a.html","records":[{"Price":{"a":1}}]}', '"Price" must be text, a number, or a list of those.'],
  ])("the file %s is refused", (text, message) => {
    expect(() => parseExampleLines(text, "teas.jsonl")).toThrow(message);
  });
});

test.each([
  ['each "li >> [";', "This is not a CSS selector."],
  ["", 'A site takes one "each" or "from".'],
  ['each "li"; Titel { line 1; };', "There is no field Titel."],
  ['each "li"; Title { line 0; };', "This must be a whole number, from 1 up."],
])("a site with %j is refused", (clauses, message) => {
  const source = `Tea [-> object]; Tea [0:1] has Title [1:*]; site "Shop" ${clauses} end;`;
  expect(() => compileOntology({ name: "teas", source })).toThrow(message);
});
