import { describe, expect, test } from "vitest";
import { fieldsOf, read } from "../testing/read.ts";

// Made-up classifieds. Each part is some ads as printed, and the records that they should give.
const PARTS = {
  regular: {
    ads: [
      "1996 Ford Taurus, 62,000 miles, automatic, $5,400. Call 555-0101",
      "'94 Honda Civic, 5 speed, sunroof, $3,900 obo. 555-0102",
      "1991 Volvo 740 wagon, 140,000 miles, $2,200. 555-0103",
    ],
    records: ["1996 Ford Taurus 5400 555-0101", "1994 Honda Civic 3900 555-0102", "1991 Volvo 740 2200 555-0103"],
  },
  factored: {
    ads: [
      "<b>1999</b>",
      "Mazda Protege, 21,000 miles, $9,100. 555-0104",
      "Dodge Neon, cruise, $7,250. 555-0105",
      "<b>1998</b>",
      "Buick Regal, leather, $8,800. 555-0106",
    ],
    records: ["1999 Mazda Protege 9100 555-0104", "1999 Dodge Neon 7250 555-0105", "1998 Buick Regal 8800 555-0106"],
  },
  nested: {
    ads: [
      "<b>1997</b>",
      "<b>Toyota</b>",
      "Camry, 48,000 miles, $9,900. 555-0107",
      "Corolla, automatic, $7,700. 555-0108",
      "<b>Nissan</b>",
      "Altima, 51,000 miles, $8,200. 555-0109",
    ],
    records: [
      "1997 Toyota Camry 9900 555-0107",
      "1997 Toyota Corolla 7700 555-0108",
      "1997 Nissan Altima 8200 555-0109",
    ],
  },
  joined: {
    ads: ["1995 Jeep Cherokee, $6,500; 1993 Ford Ranger, 4x4, $4,100; 1992 Saab 900, $3,300. Harbour Motors, 555-0110"],
    records: ["1995 Jeep Cherokee 6500 555-0110", "1993 Ford Ranger 4100 555-0110", "1992 Saab 900 3300 555-0110"],
  },
  joinedUnderYear: {
    ads: ["1997 Chevy Malibu $7,900, Pontiac Sunfire $5,600, Ford Escort $4,950. Call 555-0111"],
    records: [
      "1997 Chevrolet Malibu 7900 555-0111",
      "1997 Pontiac Sunfire 5600 555-0111",
      "1997 Ford Escort 4950 555-0111",
    ],
  },
  repeatedNumber: {
    ads: [
      "1990 Audi 100 $1,900; 1989 BMW 325 $2,400; 555-0112; 1994 Kia Sportage $3,100; 1988 Subaru Legacy $950; 555-0112",
    ],
    records: [
      "1990 Audi 100 1900 555-0112",
      "1989 BMW 325 2400 555-0112",
      "1994 Kia Sportage 3100 555-0112",
      "1988 Subaru Legacy 950 555-0112",
    ],
  },
  split: {
    ads: ["1995 Subaru Impreza, one owner,", "88,000 miles, $4,700. Call 555-0113"],
    records: ["1995 Subaru Impreza 4700 555-0113"],
  },
  offPage: {
    ads: ['<a href="miata.html">1993 Mazda Miata</a>, see the details'],
    records: ["1993 Mazda Miata 6100 555-0114"],
  },
  twoLinksDeep: {
    ads: ['<a href="golf.html">1996 VW Golf</a>'],
    records: ["1996 Volkswagen Golf 5200 555-0115"],
  },
  interspersed: { ads: ["Washer and dryer, like new, $250. 555-0116"], records: [] },
  snowmobiles: {
    ads: [
      "1997 Arctic Cat ZR 580, 1,200 miles, $3,200. 555-0117",
      "1995 snowmobile, 900 miles, new tires on trailer, $1,800. 555-0118",
    ],
    records: [],
  },
};

const LINKED = {
  "miata.html": "<h1>1993 Mazda Miata</h1><p>Convertible, 71,000 miles, $6,100. Call 555-0114.</p>",
  "golf.html": '<div><h1>1996 VW Golf</h1><p>Sunroof, 64,000 miles.</p><a href="golf-2.html">More</a></div>',
  "golf-2.html": "<p>Asking $5,200. Call 555-0115.</p>",
};

const MARKUPS = {
  rules: (ads) => ads.join("<hr>"),
  paragraphs: (ads) => ads.map((ad) => `<p>${ad}`).join(""),
  rows: (ads) => `<table>${ads.map((ad) => `<tr><td>${ad}</td></tr>`).join("")}</table>`,
};

const pageOf = (names, markup = MARKUPS.rules) =>
  `<title>Cars for sale</title><h1>Classifieds</h1><div>${markup(names.flatMap((name) => PARTS[name].ads))}</div><p>© 2000 The Made-Up Courier</p>`;

const summary = (record) =>
  ["Year", "Make", "Model", "Price", "PhoneNr"].map((name) => fieldsOf(record)[name]).join(" ");

const KINDS = [
  ["regular"],
  ["regular", "factored"],
  ["regular", "nested"],
  ["regular", "joined"],
  ["joinedUnderYear", "regular"],
  ["regular", "repeatedNumber"],
  ["split", "regular"],
  ["regular", "offPage"],
  ["twoLinksDeep", "regular"],
  ["regular", "interspersed", "joined", "snowmobiles"],
  ["factored", "interspersed", "offPage", "split"],
  Object.keys(PARTS),
];

describe.each(Object.keys(MARKUPS))("classifieds set in %s", (markup) => {
  test.each(KINDS.map((names) => [names.join(", "), names]))(
    "gives every record of a page with: %s",
    async (_, names) => {
      const { records } = await read(pageOf(names, MARKUPS[markup]), { ontology: "car-ads", linked: LINKED });
      expect(records.map(summary)).toEqual(names.flatMap((name) => PARTS[name].records));
    },
  );
});

test("a record keeps its repairs, with the measure before and after, and the spans that it came from", async () => {
  const { records } = await read(pageOf(["regular", "joined", "offPage"]), { ontology: "car-ads", linked: LINKED });
  const [jeep, miata] = [records[3], records.at(-1)];
  expect(jeep.repairs.map(({ kind }) => kind)).toEqual(["divided", "distributed"]);
  for (const { before, after } of [...jeep.repairs, ...miata.repairs]) expect(after).toBeGreaterThan(before);
  expect(miata.spans.map(({ url }) => url)).toEqual(["https://ads.example/", "https://ads.example/miata.html"]);
  const { start, end } = miata.extraction.values.Price[0].origin.span;
  expect(miata.text.slice(start, end)).toBe("$6,100");
});

test("a dead link costs only its own text", async () => {
  const { records } = await read(pageOf(["regular", "offPage"]), { ontology: "car-ads" });
  expect(fieldsOf(records[3])).toEqual({ Year: "1993", Make: "Mazda", Model: "Miata" });
});

test("each discarded chunk keeps its reason, and an admin's decision overrules it", async () => {
  const html = pageOf(["regular", "interspersed", "snowmobiles", "joined"]);
  const { discarded } = await read(html, { ontology: "car-ads" });
  expect(discarded.map(({ reason }) => reason)).toEqual([
    expect.stringMatching(/below the threshold/),
    'It says "Arctic Cat".',
    'It says "snowmobile".',
  ]);
  const decisions = [
    { text: PARTS.snowmobiles.ads[0], keep: true },
    { text: PARTS.regular.ads[0], keep: false },
  ];
  const { records } = await read(html, { ontology: "car-ads", decisions });
  expect(records.map((record) => fieldsOf(record).Year)).toEqual(["1994", "1991", "1997", "1995", "1993", "1992"]);
});

test("decisions move the threshold for other chunks too", async () => {
  const html = pageOf(["regular"]);
  const thin = ["1980 Fiat, $100", "Lada, $200", "1975 Datsun", "Opel Astra", "Saab, $300", "Kia Rio"].map((text) => ({
    text,
    keep: false,
  }));
  const [before, after] = [
    await read(html, { ontology: "car-ads" }),
    await read(html, { ontology: "car-ads", decisions: thin }),
  ];
  expect(after.threshold).toBeGreaterThan(before.threshold);
});
